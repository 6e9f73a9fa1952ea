"""Running on Spark. Only the `spark` target imports this, so pyspark stays optional."""
