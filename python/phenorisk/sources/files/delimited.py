"""Delimited text, read by DuckDB from the row that names the table's columns."""

import csv
import gzip
import re
import unicodedata
import zlib
from collections.abc import Collection, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from phenorisk.errors import InputError
from phenorisk.sql import file_literal, literal

_SEPARATORS = ",;\t|"
_MAX_TITLE_LINES = 20
_FAULTS = {
    "invalid unicode": "is not UTF-8 text; save the file as CSV UTF-8",
    "unterminated quote": "has a quote that is not closed",
    "expected number of columns": "does not have as many fields as the header",
}


@dataclass(frozen=True)
class Header:
    names: list[str]
    separator: str
    lines_before: int  # -1 if the file has no header row.
    is_quoted: bool


def column_key(name: str) -> str:
    """A column name without the letter case and spacing that people vary."""
    return re.sub(r"[\s_-]+", "_", name.strip().lower())


def read_header(
    path: Path, known: Collection[str], layouts: Sequence[list[str]] = ()
) -> Header | None:
    """The first line that names a known column, or None if the file is blank.

    A file that starts with data has whichever of `layouts` is as wide as its first row.
    """
    opener = gzip.open if path.suffix.lower() == ".gz" else open
    try:
        with opener(path, "rt", encoding="utf-8-sig", errors="replace") as file:
            lines = list(islice(file, _MAX_TITLE_LINES))
    except EOFError, zlib.error:
        raise InputError("the compressed file is damaged or cut short") from None
    if not "".join(lines).strip():
        return None
    for number, line in enumerate(lines):
        for separator in _SEPARATORS:
            try:
                fields = next(csv.reader([line], delimiter=separator, skipinitialspace=True))
            except csv.Error:  # One field is far too long to be a name.
                continue
            names = [column_key(field) for field in fields]
            if len(names) > 1 and any(name in known for name in names):
                return Header(names, separator, number, is_quoted='"' in line)
    first = next(line for line in lines if line.strip())
    for separator in _SEPARATORS if re.match(r'"?-?\d', first) else "":
        width = len(next(csv.reader([first[:65536]], delimiter=separator)))
        fitting = {tuple(each) for each in layouts if len(each) == width}
        if len(fitting) == 1:
            return Header(list(fitting.pop()), separator, -1, is_quoted=first.startswith('"'))
    raise InputError(
        f"no header row names a column such as {next(iter(known))}; "
        "save the file as CSV UTF-8 with its column names"
    )


def csv_query(path: Path, header: Header) -> str:
    """The file's rows as text columns `c0`, `c1` and so on."""
    columns = ", ".join(f"c{position}: 'varchar'" for position in range(len(header.names)))
    # Tab-separated exports, Athena's among them, write a quote as plain text.
    quote = literal('"' if header.is_quoted or header.separator != "\t" else "")
    compression = "gzip" if path.suffix.lower() == ".gz" else "none"
    return f"""read_csv(
        {file_literal(path)}, auto_detect = false, header = {header.lines_before >= 0},
        skip = {max(header.lines_before, 0)},
        delim = {literal(header.separator)}, quote = {quote}, escape = {quote},
        columns = {{{columns}}}, compression = '{compression}', hive_partitioning = false
    )"""


def describe_fault(message: str) -> str | None:
    """DuckDB's complaint about a line, without the line itself, which is a patient's row."""
    line = re.search(r"CSV Error on Line: (\d+)", message)
    if "state machine" in message:
        return "its lines end in more than one way, or a quote is misplaced; save it again as CSV"
    if not line:
        return None
    cause = next((text for key, text in _FAULTS.items() if key in message.lower()), None)
    return f"line {line[1]} {cause or 'is not valid CSV'}"


def read_typed_rows(path: Path, header: Header) -> list[list[str]]:
    """A small file that someone typed, whose rows may stop short and lines end in any way."""
    with path.open(encoding="utf-8-sig", newline="") as file:
        reader = csv.reader(
            islice(file, header.lines_before + 1, None),
            delimiter=header.separator,
            strict=True,
            skipinitialspace=True,
        )
        rows: list[list[str]] = []
        width = len(header.names)
        try:
            for row in reader:
                if any(cell.strip() for cell in row[width:]):
                    raise InputError(f"data row {len(rows) + 1} has more fields than the header")
                # Names that look alike must be alike, since they join rows.
                row = [unicodedata.normalize("NFC", cell).replace("\xa0", " ") for cell in row]
                rows.append(row[:width] + [""] * (width - len(row)))
        except csv.Error:
            raise InputError(f"data row {len(rows) + 1} {_FAULTS['unterminated quote']}") from None
        except UnicodeDecodeError:
            raise InputError(f"it {_FAULTS['invalid unicode']}") from None
    return rows
