"""Reading ATLAS JSON so that no rule can be dropped unnoticed."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from phenorisk.errors import InputError


class Unsupported(InputError):
    def __init__(self, feature: str) -> None:
        super().__init__(f"unsupported feature: {feature}")


@contextmanager
def consumed(node: dict[str, Any], where: str, *ignored: str) -> Iterator[dict[str, Any]]:
    """Yield the node's set keys to be popped, and refuse the definition if any is left."""
    keys = {
        key: value
        for key, value in node.items()
        if key not in ignored and value is not None and value is not False and value != []
    }
    yield keys
    if left := [key for key, value in keys.items() if value != {}]:
        raise Unsupported(f"{where}.{left[0]}")


def whole(value: Any) -> int:
    """ATLAS writes some numbers as text."""
    number = int(value)
    if number != float(value) or abs(number) > 10**6:
        raise InputError(f"{value!r} is not a whole number of at most a million")
    return number
