"""Telling, from its name or its values, that a column of a flat table identifies people.

The patterns and the list of common names are model-written.
"""

import csv
import re
from collections.abc import Collection
from functools import cache
from pathlib import Path

NAME_PATTERNS = Path(__file__).with_name("identifying_names.csv")
COMMON_NAMES = Path(__file__).with_name("common_names.txt")
SOURCES = (Path(__file__), NAME_PATTERNS, COMMON_NAMES)
KEEP_SUFFIX = "_keep"
NUMBER_LIKE = "^[-+<>= ]*[.,]?[0-9][-+0-9., eE%]*$"

_PATIENT_ID = (
    r"(patient|pat|pt|person|subject|subj|usubj|member|participant|client)_?(id|no|nr|num|number)"
    r"|id|pid|eid|seqn|mrn|ssn|nhs_?(no|number)|patient|subject|participant"
)
_FLAG = r"[01]([.,]0+)?|true|false|t|f|yes|no|y|n"
_WHOLE = r"\d+([.,]0+)?"
_MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_DAY = r"\d\d?(st|nd|rd|th)?"
_DATE = (
    r"((mon|tue|wed|thu|fri|sat|sun)[a-z]*,? )?("
    r"\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](\d\d|\d{4})"
    r"|(19|20)\d\d[-/](0[1-9]|1[0-2])|(0?[1-9]|1[0-2])/(19|20)\d\d"
    r"|(19|20)\d\d(0[1-9]|1[0-2])(0[1-9]|[12]\d|3[01])(\d{6}|[.,]0+)?"
    rf"|({_DAY}[-/ .]*{_MONTH}|{_MONTH}[-/ ]*{_DAY},?)[-/ ,]*(\d\d|\d{{4}})"
    rf"|\d{{4}}[-/ ]{_MONTH}[-/ ]\d\d?"
    r")([ t,:].*)?"
)
# A decimal is no phone number, nor is a count in thousands.
_PHONE = r"(?=(\D*\d){9,15}\D*$)(\+?[-\d ()/]+|\d+(\.\d{2,4}){2,})(?<!000)"
_ADDRESS = (
    r"[a-z]{1,2}\d[a-z\d]? ?\d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{5}-\d{4}|0\d{4}"
    r"|\d+[a-z]?,? .+ (street|st|road|rd|avenue|ave|lane|ln|drive|way|close|court|blvd)\b.*"
)
_WORD = r"[^\W\d_][^\W\d_]+([-'][^\W\d_]+)*"
_TITLED = (
    r"(dr|doctor|prof|professor|mr|mrs|ms|miss|nurse|sister)(\. ?| )"
    r"(?!(mild|moderate|severe|visit|only|led|practitioner|or|and|office|with)\b)[^\W\d_].*"
    r"|.+[ ,](m\.?d|d\.o|r\.?n|n\.?p|pa-c|ph\.?d|mbbs|jr)\.?|.+, ?(do|pa)"
)
_INITIALS = rf"(?-i:([A-Z]\. ?)+[A-Z]){_WORD}|{_WORD},? ([a-z]\. ?)+|([a-z]\. ?){{2,3}}"
_ANSWER = r"yes|no|non|not|other|white|black|asian|hispanic|mixed|married|current|former|never"
_SURNAME_FIRST = rf"(?!.*\b({_ANSWER})\b){_WORD}( {_WORD})?, ?{_WORD}( [^\W\d_]+\.?)?"
# What the values are, their pattern, and the share of the different values that must have it.
_SHAPES = (
    ("dates", _DATE, 0.3),
    ("e-mail addresses", r".*\w@[-\w]+\.\w.*", 0.3),
    ("postcodes or addresses", _ADDRESS, 0.3),
    ("phone or record numbers", _PHONE, 0.5),
    ("people's names", f"{_TITLED}|{_INITIALS}", 0.3),
    ("people's names", _SURNAME_FIRST, 0.8),
)
_SHARE_COMMON_NAMES = 0.3
_MAX_JUDGED = 300
# The fewest values to judge by, and the share that differ. Measurements repeat sooner than this.
_DISTINCT_NUMBERS, _DISTINCT_TEXTS = (50, 0.97), (20, 0.8)


def why_identifying(name: str, values: list[str]) -> str | None:
    """`values` are a fair sample of those that are not blank."""
    distinct = list(dict.fromkeys(values))
    judged = distinct[:_MAX_JUDGED]
    if name.endswith(KEEP_SUFFIX) or _share(_FLAG, judged) == 1:
        return None
    words = _words(name)
    if any(re.search(pattern, words) for pattern in _name_patterns()):
        return "it identifies people: its name says so"
    kind = _kind_of_values(judged, len(distinct), len(values))
    return kind and f"it identifies people: its values are {kind}"


def names_the_patient(name: str) -> bool:
    return bool(re.fullmatch(_PATIENT_ID, _words(name)))


def _words(name: str) -> str:
    return re.sub(r"[\W_]+", "_", name.replace("#", "_no")).strip("_")


def _kind_of_values(judged: list[str], n_distinct: int, n_values: int) -> str | None:
    for kind, pattern, share in _SHAPES:
        if _share(pattern, judged) >= share:
            return kind
    if sum(map(_has_common_name, judged)) >= max(2, _SHARE_COMMON_NAMES * len(judged)):
        return "people's names"
    is_whole = _share(_WHOLE, judged) == 1
    # Signs within digits, as in 12-3456, are no measurement's.
    is_text = _share(rf"(?!.*\d[- ]\d){NUMBER_LIKE}", judged) <= 0.5
    fewest, share = _DISTINCT_TEXTS if is_text else _DISTINCT_NUMBERS
    if (is_whole or is_text) and n_values >= fewest and n_distinct >= share * n_values:
        return "nearly all different"
    # An amount would end in 0 more often, or have another length now and then.
    if len(judged) >= 5 and _share(r"\d{5}(\.0)?", judged) == 1 and _share(r".*0", judged) < 0.5:
        return "five-digit codes, such as postcodes or a spreadsheet's dates"
    return None


def _share(pattern: str, values: Collection[str]) -> float:
    matches = re.compile(pattern, re.IGNORECASE | re.DOTALL).fullmatch
    return sum(bool(matches(each[:200])) for each in values) / max(len(values), 1)


def _has_common_name(value: str) -> bool:
    words = re.findall(r"[^\W\d_]+", value.lower())
    return len(words) <= 4 and not _common_names().isdisjoint(words)


@cache
def _name_patterns() -> list[str]:
    with NAME_PATTERNS.open(encoding="utf-8") as file:
        return [row["pattern"] for row in csv.DictReader(file)]


@cache
def _common_names() -> frozenset[str]:
    return frozenset(COMMON_NAMES.read_text(encoding="utf-8").split())
