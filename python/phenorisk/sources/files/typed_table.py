"""A user's file or table as a query with the columns and types that the project expects."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import duckdb

from phenorisk.errors import InputError
from phenorisk.sources.files.delimited import column_key, csv_query, describe_fault, read_header
from phenorisk.sources.files.values import DECIMAL_COMMA, Conversion, convert
from phenorisk.sql import identifier, literal, parquet

_UNREADABLE = "phenorisk: unreadable value"


@dataclass(frozen=True)
class RawTable:
    """Rows as stored. `columns` holds each one's name, SQL expression and type."""

    relation: str
    columns: list[tuple[str, str, str]]
    is_text: bool = False

    @property
    def names(self) -> list[str]:
        return [name for name, _, _ in self.columns]


def query_rows(connection: duckdb.DuckDBPyConnection, query: str) -> list[Any]:
    """For a query that reads a user's rows."""
    with explained():
        return connection.execute(query).fetchall()


def open_relation(connection: duckdb.DuckDBPyConnection, relation: str) -> RawTable:
    described = query_rows(connection, f"describe select * from {relation}")
    return RawTable(
        relation, [(column_key(name), identifier(name), type_) for name, type_, *_ in described]
    )


def open_file(
    connection: duckdb.DuckDBPyConnection,
    path: Path,
    known: Collection[str],
    layouts: Sequence[list[str]] = (),
) -> RawTable | None:
    """A Parquet or delimited file, or None if it is blank. Its header has some `known` column."""
    if path.suffix.lower() == ".parquet":
        return open_relation(connection, parquet(path))
    header = read_header(path, known, layouts)
    return text_table(csv_query(path, header), header.names) if header else None


def text_table(relation: str, names: list[str]) -> RawTable:
    columns = [(name, f"c{position}", "VARCHAR") for position, name in enumerate(names)]
    return RawTable(relation, columns, is_text=True)


@contextmanager
def explained() -> Iterator[None]:
    """Turn DuckDB's errors, which may quote whole rows, into short ones that do not."""
    try:
        yield
    except duckdb.Error as error:
        message = str(error)
        if isinstance(error, duckdb.ConversionException):
            message = "a value cannot be converted to its column's type"
        raise InputError(describe_fault(message) or message.splitlines()[0]) from None


class TypedTable:
    """`raw` with the columns of `types`. Absent ones are null, and blank rows are dropped."""

    def __init__(
        self,
        connection: duckdb.DuckDBPyConnection,
        raw: RawTable,
        types: Mapping[str, str],
        decimal_mark: str | None = None,
    ) -> None:
        self.connection = connection
        self.raw = raw
        self.types = types
        self.conversions: dict[str, Conversion] = {}
        mark = decimal_mark or self._decimal_mark()
        for name, expression, source_type in raw.columns:
            if name in self.conversions:
                raise InputError(f"column {name} occurs twice")
            if name in types:
                self.conversions[name] = convert(expression, source_type, types[name], mark)

    def _decimal_mark(self) -> str:
        """One for the whole table, so that 1.250 is never read beside 1,25."""
        tests = [
            f"regexp_full_match({expression}, {literal(DECIMAL_COMMA)})"
            for name, expression, source_type in self.raw.columns
            if source_type == "VARCHAR" and self.types.get(name) == "double"
        ]
        query = f"from (from {self.raw.relation} limit 20000) where {' or '.join(tests)} limit 1"
        return "," if tests and query_rows(self.connection, query) else "."

    @property
    def needs_parsing(self) -> bool:
        return self.raw.is_text or any(each.expected for each in self.conversions.values())

    @property
    def query(self) -> str:
        columns = ", ".join(f"{self._value(name)} as {identifier(name)}" for name in self.types)
        query = f"select {columns} from {self.raw.relation}"
        if not self.raw.is_text:
            return query
        filled = " or ".join(f"{each.text} is not null" for each in self.conversions.values())
        return f"{query} where {filled}"

    def _value(self, name: str) -> str:
        conversion = self.conversions.get(name)
        if conversion is None:
            return f"null::{self.types[name]}"
        if not conversion.expected:
            return conversion.value
        return (
            f"case {conversion.shortcut} when {conversion.text} is not null "
            f"then coalesce({conversion.value}, error({literal(_UNREADABLE)})) end"
        )

    @contextmanager
    def reading(self, *, private: bool, numbered: bool = True) -> Iterator[None]:
        """Explain what goes wrong in `query`. A `private` table's values stay out of the message."""
        with explained():
            try:
                yield
            except duckdb.Error as error:
                if _UNREADABLE not in str(error):
                    raise
                raise InputError(self._first_unreadable(private, numbered)) from None

    def save(self, path: Path, *, private: bool) -> None:
        with self.reading(private=private):
            self.connection.execute(f"copy ({self.query}) to {literal(path)} (format parquet)")

    def _first_unreadable(self, private: bool, numbered: bool) -> str:
        cases = " ".join(
            f"when {each.fails} then [{literal(name)}, {each.text}]"
            for name, each in self.conversions.items()
            if each.expected
        )
        [(row, (name, text))] = self.connection.execute(f"""
            select phenorisk_row, case {cases} end as fault
            from (select row_number() over () as phenorisk_row, * from {self.raw.relation})
            where fault is not null
            limit 1
        """).fetchall()
        shape = "".join("9" if c.isdigit() else "x" if c.isalpha() else c for c in text[:30])
        shown = f"a value shaped like {shape!r}" if private else repr(text[:60])
        place = f"column {name}, data row {row}" if numbered else f"column {name}"
        return f"{place}: {shown} is not {self.conversions[name].expected}"
