"""Where the Python models run: beside DuckDB, or on Spark's executors."""
