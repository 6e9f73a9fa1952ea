"""Which databases the published outputs came from."""

from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from phenorisk.sharing.folder import published_files

Origin = tuple[str, bool]  # A database's id, and whether it is synthetic.


def published_origins(output: Path) -> list[Origin]:
    # A model's path names only its database, which is enough where the results are gone.
    origins = [(name.split("/")[0], True) for name in published_files(output / "models")]
    try:
        with pq.ParquetFile(output / "results/build_inputs.parquet") as file:
            rows = file.read().to_pylist()
    except OSError, pa.ArrowException:
        return origins
    return origins + [(row["database_id"], row["is_synthetic"]) for row in rows]
