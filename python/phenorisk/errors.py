"""The error that users are meant to read."""

from collections.abc import Iterator
from contextlib import contextmanager

import yaml


class InputError(Exception):
    """A fault in a user's input. The message reaches logs, so it never quotes patient data."""


@contextmanager
def blaming(subject: object) -> Iterator[None]:
    """Name `subject` at the start of any input error raised inside."""
    try:
        yield
    except InputError as error:
        raise InputError(f"{subject}: {error}") from None
    except yaml.YAMLError as error:
        raise InputError(f"{subject}: not valid YAML: {' '.join(str(error).split())}") from None
    except OSError as error:
        raise InputError(f"{subject}: {error.strerror or error}") from None
