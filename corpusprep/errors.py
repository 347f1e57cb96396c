"""The one error that a user's mistake raises."""

from collections.abc import Iterator
from contextlib import contextmanager


class CorpusprepError(ValueError):
    """A mistake in the input or the settings. Its message names the file and the cause."""


@contextmanager
def needs_extra(extra: str) -> Iterator[None]:
    """Around imports that only an extra provides: if one fails, the error says what to install."""
    try:
        yield
    except ModuleNotFoundError as error:
        advice = f'in a clone of corpusprep, run: pip install ".[{extra}]"'
        raise CorpusprepError(f"this needs the {extra} extra, since {error.name} is missing; {advice}") from None
