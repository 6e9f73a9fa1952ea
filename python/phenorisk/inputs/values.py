"""Strict conversion of values. DuckDB's own casts round `1.5` to an id and read `01-02-03`."""

from dataclasses import dataclass

_BLANKS = r"('', 'NA', 'NULL', 'null', 'Null', 'NaN', 'nan', '\N')"
_SMALL_INTEGERS = {"TINYINT", "SMALLINT", "INTEGER", "UTINYINT", "USMALLINT"}
_SAFE_SOURCES = {
    "integer": _SMALL_INTEGERS,
    "bigint": _SMALL_INTEGERS | {"BIGINT", "UINTEGER"},
    "double": _SMALL_INTEGERS | {"BIGINT", "DOUBLE"},
    "date": {"DATE", "TIMESTAMP", "TIMESTAMP_S", "TIMESTAMP_MS", "TIMESTAMP_NS"},
}
EXPECTED = {
    "integer": "a whole number",
    "bigint": "a whole number of at most 64 bits, with all its digits",
    "double": "a number with a decimal point and no thousands separator",
    "date": "a date written year first, as in 2020-01-31 or 20200131",
    "boolean": "true or false",
}


@dataclass(frozen=True)
class Conversion:
    """SQL for one column. `value` is null where `text` is blank or does not parse."""

    value: str
    text: str
    can_fail: bool

    @property
    def fails(self) -> str:
        return f"({self.text} is not null and {self.value} is null)"


def convert(column: str, source_type: str, target_type: str) -> Conversion:
    """How to turn the SQL expression `column` into `target_type`."""
    if source_type == "TIMESTAMP WITH TIME ZONE":
        # Such a column holds instants; this machine's zone must not move their dates.
        column, source_type = f"make_timestamp(epoch_us({column}))", "TIMESTAMP"
    if source_type in _SAFE_SOURCES.get(target_type, ()):
        value = f"{column}::{target_type}"
        if source_type == "DOUBLE":
            value = f"nullif({value}, 'nan'::double)"
        return Conversion(value, value, can_fail=False)
    trimmed = f"trim({column}::varchar)"
    text = f"(case when {trimmed} not in {_BLANKS} then {trimmed} end)"
    if target_type == "varchar":
        return Conversion(text, text, can_fail=False)
    value = _parse(text, target_type)
    if source_type in ("FLOAT", "DOUBLE") and target_type in ("integer", "bigint"):
        bits = 24 if source_type == "FLOAT" else 53
        value = f"(case when abs({column}) < {2**bits} then {value} end)"
    return Conversion(value, text, can_fail=True)


def _parse(text: str, target_type: str) -> str:
    if target_type == "boolean":
        return f"try_cast({text} as boolean)"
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
        # 1,234 is left to fail: its comma could be either kind.
        return rf"""(case
            when not contains({text}, ',') then try_cast({text} as double)
            when not regexp_full_match({text}, '-?[1-9]\d{{0,2}},\d{{3}}')
                then try_cast(replace({text}, ',', '.') as double)
        end)"""
    # R writes 100000 as 1e+05, exactly; a spreadsheet's 1.23457E+11 has lost digits.
    return rf"""(case
        when regexp_full_match({text}, '[-+]?\d+(\.0|\.00|\.0{{4,}})?')
            then try_cast({text} as {target_type})
        when regexp_full_match({text}, '-?\d(\.\d{{1,5}})?e\+(0[5-9]|1[0-4])')
            then try_cast({text} as {target_type})
    end)"""
