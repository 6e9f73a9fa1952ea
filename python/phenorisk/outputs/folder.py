from pathlib import Path

import duckdb


def output_folder(session: duckdb.DuckDBPyConnection) -> Path:
    """The folder of the database that dbt has open."""
    query = "select path from duckdb_databases() where database_name = current_database()"
    [(path,)] = session.sql(query).fetchall()
    return Path(path).parent
