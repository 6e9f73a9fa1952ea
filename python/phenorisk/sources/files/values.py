"""Strict conversion of values. DuckDB's own casts round `1.5` to an id and read `01-02-03`."""

from dataclasses import dataclass

from phenorisk.sql import literal

BLANKS = ("", "NA", "N/A", "n/a", "#N/A", "NULL", "null", "Null", "NaN", "nan", r"\N")
_BLANKS = f"({', '.join(map(literal, BLANKS))})"
_SMALL_INTEGERS = {"TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT"}
_SAFE_SOURCES = {
    "integer": _SMALL_INTEGERS,
    "bigint": _SMALL_INTEGERS | {"BIGINT", "UINTEGER"},
    "double": _SMALL_INTEGERS | {"BIGINT", "DOUBLE"},
    "date": {"DATE", "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS"},
}
_EXPECTED = {
    "integer": "a whole number",
    "bigint": "a whole number of at most 64 bits, with all its digits",
    "double": "a number with a decimal point and no thousands separator",
    "date": "a date written year first, as in 2020-01-31 or 20200131",
    "boolean": "true or false",
}


# 1,234 is no evidence, since its comma could be either kind.
DECIMAL_COMMA = r"\s*[-+]?(\d+,(\d{1,2}|\d{4,})|(0|\d{4,}),\d+)([eE][-+]?\d+)?\s*"


@dataclass(frozen=True)
class Conversion:
    """SQL for one column. `value` is null where `text` is blank or does not parse."""

    value: str
    text: str
    expected: str | None = None  # What a value must be, if the conversion can fail.
    shortcut: str = ""  # A `when` clause that gives `value` sooner for most rows.

    @property
    def fails(self) -> str:
        return f"({self.text} is not null and {self.value} is null)"


def convert(column: str, source_type: str, target_type: str, decimal_mark: str = ".") -> Conversion:
    """How to turn the SQL expression `column` into `target_type`."""
    if source_type == "TIMESTAMP WITH TIME ZONE" and target_type == "date":
        # An instant has lost its zone, so only one at midnight UTC surely names a day.
        day = f"(case when epoch_us({column}) % 86400000000 = 0 then make_timestamp(epoch_us({column}))::date end)"
        return Conversion(
            day, f"epoch_us({column})::varchar", "a date; store dates, or timestamps with no zone"
        )
    if source_type in _SAFE_SOURCES.get(target_type, ()):
        value = f"{column}::{target_type}"
        if source_type == "DOUBLE":
            value = f"nullif({value}, 'nan'::double)"
        return Conversion(value, value)
    trimmed = f"trim({column}::varchar)"
    text = f"(case when {trimmed} not in {_BLANKS} then {trimmed} end)"
    if target_type == "varchar":
        return Conversion(text, text)
    if target_type == "double" and decimal_mark == ",":
        value = f"(case when not contains({text}, '.') then try_cast(replace({text}, ',', '.') as double) end)"
        return Conversion(
            value,
            text,
            "a number with a decimal comma, like others in the file, and no thousands separator",
        )
    value = _parse(text, target_type)
    if source_type in ("FLOAT", "DOUBLE") and target_type in ("integer", "bigint"):
        bits = 24 if source_type == "FLOAT" else 53
        value = f"(case when abs({column}) < {2**bits} then {value} end)"
    shortcut = _shortcut(column, target_type) if source_type == "VARCHAR" else ""
    return Conversion(value, text, _EXPECTED[target_type], shortcut)


def _shortcut(column: str, target_type: str) -> str:
    """Text that DuckDB would write back unchanged needs no trimming and no pattern."""
    cast = f"try_cast({column} as {target_type})"
    if target_type in ("integer", "bigint"):
        return f"when {cast}::varchar = {column} then {cast}"
    if target_type == "date":
        # The length rules out `infinity` and years of five digits.
        return f"when {cast}::varchar = {column} and strlen({column}) = 10 then {cast}"
    return ""


def _parse(text: str, target_type: str) -> str:
    if target_type == "boolean":
        return rf"try_cast(regexp_replace({text}, '^([01])[.,]0+$', '\1') as boolean)"
    if target_type == "date":
        return rf"""(case
            when regexp_full_match({text}, '\d{{4}}-\d\d-\d\d([ T].*)?')
                then try_cast(left({text}, 10) as date)
            when regexp_full_match({text}, '\d{{4}}[-/.]\d\d?[-/.]\d\d?([ T].*)?')
                then try_cast(translate(regexp_extract({text}, '^[^ T]+'), '/.', '--') as date)
            when regexp_full_match({text}, '[12]\d{{7}}(\.0)?')
                then try_strptime(left({text}, 8), '%Y%m%d')::date
        end)"""
    if target_type == "double":
        return (
            f"(case when isfinite(try_cast({text} as double)) then try_cast({text} as double) end)"
        )
    # R writes 100000 as 1e+05, exactly; a spreadsheet's 1.23457E+11 has lost digits.
    return rf"""(case
        when regexp_full_match({text}, '[-+]?\d+(\.0|\.00|\.0{{4,}})?')
            then try_cast({text} as {target_type})
        when regexp_full_match({text}, '-?\d(\.\d\d?)?e\+(0[5-9]|1[0-4])')
            then try_cast({text} as {target_type})
    end)"""
