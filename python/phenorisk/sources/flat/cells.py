"""One column's cells as numbers, flags, levels or outcomes. Each different text is judged once."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from phenorisk.errors import InputError
from phenorisk.numerics.arrays import Booleans, Floats
from phenorisk.sources.files.values import BLANKS, DECIMAL_COMMA

MAX_LEVELS = 50
# SAS and Stata write a missing value as a dot, with or without a letter.
_BLANKS = pa.array([*BLANKS, ".", "._", *(f".{c}" for c in "abcdefghijklmnopqrstuvwxyz")])
_NO_RESULT = (
    r"-+|\?+|\.[a-z]|n[./]?[ad]\.?|unk(nown)?|missing|null|nan|refused|declined|pending"
    r"|not (done|known|available|applicable|measured|recorded|tested|taken|performed)"
)
_NUMBER = r"[-+]?(\d+{0}?\d*|{0}\d+)(e[-+]?\d+)?"
_LIMIT = r"[<>≤≥]=? ?[-+]?[\d.,]+.*"
_INFINITY = r"[-+]?inf(inity)?"
# Not 1st or 2b, which are levels.
_WITH_UNIT = r"[-+]?[\d.,]+ ?([%°µμ].*|[gmlsy]|[a-z/][a-z/].*)|[$€£] ?[\d.,]+k?"
_ORDINAL = r"\d+(st|nd|rd|th)\b.*"
_DIGITS = r"[-+]?\d[\d.,' ]*"
_BAND = r".*\d ?[a-z]* ?(\p{Pd}|to) ?[$€£<]?\d.*|.*\d ?(\+|(or|and) [a-z]+).*"
_MOST_NUMBERED_LEVELS = 5
_FLAGS = dict.fromkeys(("1", "true", "t", "yes", "y"), 1) | dict.fromkeys(
    ("0", "false", "f", "no", "n"), 0
)
_EVENTS = "positive pos tested_positive present case event dead died deceased"
_NO_EVENTS = "negative neg tested_negative absent control censor censored alive"
_OUTCOMES = _FLAGS | dict.fromkeys(_EVENTS.split(), 1) | dict.fromkeys(_NO_EVENTS.split(), 0)
COMPETING = 2


@dataclass(frozen=True)
class Column:
    """`values` are NaN where unknown. A category's are positions in `levels`."""

    kind: str
    values: Floats
    levels: Any = None


class Cells:
    """A column as its different `texts`, and each row's position in them, which is -1 for a blank."""

    def __init__(self, name: str, stored: pa.ChunkedArray) -> None:
        self.name, self.is_stored_as_text = name, pa.types.is_string(stored.type)
        trimmed = pc.utf8_trim_whitespace(stored.cast(pa.string()))
        self.written = pc.if_else(pc.is_in(trimmed, _BLANKS), None, trimmed)
        encoded = pc.utf8_lower(self.written).combine_chunks().dictionary_encode()
        self.texts = encoded.dictionary
        self.at = encoded.indices.fill_null(-1).to_numpy()

    def _match(self, pattern: str) -> Booleans:
        found = pc.match_substring_regex(self.texts, f"^({pattern})$")
        return np.asarray(found.to_numpy(zero_copy_only=False))

    def _by_row(self, by_text: Any) -> Floats:
        return np.asarray(np.append(by_text, np.nan)[self.at])

    def _looked_up(self, meanings: Mapping[str, int]) -> Floats:
        plain = pc.replace_substring_regex(self.texts, r"^(\d+)[.,]0+$", r"\1")
        at = pc.index_in(plain, pa.array(list(meanings))).fill_null(-1).to_numpy()
        return np.asarray(np.array([*meanings.values(), np.nan])[at])

    def _fault(self, is_faulty: Booleans, cause: str) -> InputError:
        """A value is shown only by its shape."""
        row = int(np.argmax(self._by_row(is_faulty) == 1))
        text = self.texts[self.at[row]].as_py()[:30]
        shape = "".join("9" if c.isdigit() else "x" if c.isalpha() else c for c in text)
        return InputError(
            f"column {self.name}, data row {row + 1}: a value shaped like {shape!r} {cause}"
        )

    @property
    def has_decimal_comma(self) -> bool:
        return bool(self._match(DECIMAL_COMMA).any() and self._match(r"[-+]?[\d,]+").mean() > 0.5)

    def outcomes(self, competing: str | None) -> Floats:
        """1 for the event, 0 for none, or `COMPETING`."""
        if competing in _FLAGS:
            raise InputError("`competing` cannot be the value for the event, or for none")
        meanings = self._looked_up(_OUTCOMES | ({competing: COMPETING} if competing else {}))
        if np.isnan(meanings).any():
            raise self._fault(
                np.isnan(meanings),
                "does not say whether the event happened; write 1 or 0, yes or no, or positive "
                "or negative, and name a competing event's value in `competing`",
            )
        if competing and COMPETING not in meanings and len(meanings):
            raise InputError(f"column {self.name} never has the value of `competing`")
        return self._by_row(meanings)

    def _is_number(self, mark: str) -> Booleans:
        return self._match(_NUMBER.format(f"[{mark if self.is_stored_as_text else '.'}]"))

    def numbers(self, mark: str) -> Floats:
        is_number = self._is_number(mark)
        if (is_other := ~is_number & ~self._match(_NO_RESULT)).any():
            raise self._not_a_number(is_other, mark)
        texts = pc.replace_substring(pc.if_else(is_number, self.texts, None), ",", ".")
        values = pc.utf8_ltrim(texts, "+").cast(pa.float64()).to_numpy(zero_copy_only=False)
        # The trees work in single precision.
        if (is_huge := np.abs(values) > 1e30).any():
            raise self._fault(is_huge, "is too large to be a measurement; leave it blank")
        return self._by_row(values)

    def _not_a_number(self, is_other: Booleans, mark: str) -> InputError:
        written = "comma, like others in the file," if mark == "," else "point"
        for pattern, cause in (
            (_INFINITY, "is infinite; leave it blank"),
            (_LIMIT, "is a limit among numbers; write the number to use for it, or leave it blank"),
            (_BAND, "is a range among numbers; write the number to use for it"),
            (_WITH_UNIT, "has a unit; write numbers alone, in one unit"),
            (_DIGITS, f"is not a number with a decimal {written} and no thousands separator"),
        ):
            if (found := is_other & self._match(pattern)).any():
                return self._fault(found, cause)
        return self._fault(is_other, "is a word among numbers; write a number, or leave it blank")

    def predictor(self, mark: str, saved_kind: str | None = None) -> Column:
        if saved_kind == "category":
            return self.category()
        if not np.isnan(flags := self._looked_up(_FLAGS)).any():
            return Column("flag", self._by_row(flags))
        if saved_kind == "flag":
            if (is_other := np.isnan(flags) & ~self._match(_NO_RESULT)).any():
                raise self._fault(is_other, "is not 0 or 1, or yes or no, as the saved models need")
            return Column("flag", self._by_row(flags))
        if not saved_kind and not self._holds_amounts(mark):
            return self.category()
        values = self.numbers(mark)
        is_flag = np.isin(values[~np.isnan(values)], (0, 1)).all()
        return Column("flag" if is_flag else "number", values)

    def _holds_amounts(self, mark: str) -> bool:
        """Then a text that is no number is a fault, and never a level."""
        is_number, is_result = self._is_number(mark), ~self._match(_NO_RESULT)
        if (is_number | ~is_result).all():
            return True
        is_band = self._match(_BAND) & ~is_number
        is_amount = self._match(f"{_WITH_UNIT}|{_DIGITS}|{_INFINITY}") & ~self._match(_ORDINAL)
        n_amounts = (is_number | is_amount & ~is_band).sum()
        if n_amounts > _MOST_NUMBERED_LEVELS:
            return True
        n_limits = self._match(_LIMIT).sum()
        return bool(
            n_amounts and not is_band.any() and 2 * (n_amounts + n_limits) >= is_result.sum()
        )

    def category(self) -> Column:
        if len(self.texts) > MAX_LEVELS:
            raise InputError(
                f"column {self.name} has over {MAX_LEVELS} different texts; group them, or leave it out"
            )
        return Column("category", self._by_row(np.arange(len(self.texts))), self.texts)
