"""The words around a position in `plain` text, which decide what a value is."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from corpusprep.normalize.folding import plain_set
from corpusprep.normalize.values import Value

#: Where a word ends. Chinese, Japanese and Korean put letters right after their numbers.
END = r"(?![^\W\u2e80-\ud7af])"
START = r"(?<![^\W\u2e80-\ud7af])"

_REACH = 32


class Found(NamedTuple):
    """A value in a text. What lies from `end` to `stop` is its unit, which is spelt `symbol` from now on."""

    start: int
    end: int
    value: Value
    stop: int
    symbol: str | None = None


class Cues:
    """Phrases that tell something about what comes next.

    >>> Cues(["au moins"]).before("il y a au moins 15", 16)
    True
    """

    def __init__(self, phrases: Iterable[str]) -> None:
        self._endings = tuple(f" {phrase} " for phrase in plain_set(phrases))

    def before(self, text: str, position: int) -> bool:
        """Whether one of the phrases, then a space or a hyphen, comes right before the position."""
        words = " " + text[max(0, position - _REACH) : position]
        return words.replace("-", " ").replace("..", " ").replace("(", " ").endswith(self._endings)


def word_before(text: str, position: int) -> str:
    """What stands between the last two spaces before a position.

    >>> word_before("on 5 may", 5)
    '5'
    """
    return text[max(0, position - _REACH) : position].rstrip().rpartition(" ")[2]


def opens_sentence(text: str, position: int) -> bool:
    """Whether a capital at this position may be there only because a sentence starts."""
    return not re.search(r"[\w,;]$", word_before(text, position))
