"""A name as a source gives it, and the key that its spellings share."""

import re
from enum import IntEnum
from typing import NamedTuple

from corpusprep.normalize.folding import plain

WORD = re.compile(r"[^\W_]+")


class Rank(IntEnum):
    """A spelling from a higher rank wins, whatever its capitals and accents."""

    ALTERNATE = 0  # of unknown language, so its accents may be any language's
    LISTED = 1
    ADDED = 2
    REMOVED = 3


class Name(NamedTuple):
    """Names in different languages with the same `place` are twins."""

    text: str
    lang: str | None = None
    place: str | None = None
    rank: Rank = Rank.LISTED


def key_of(name: str) -> str:
    """The name's words, without case, accents or punctuation.

    >>> key_of("Val-d'Or"), key_of("VAL D OR")
    ('val d or', 'val d or')
    """
    return " ".join(WORD.findall(plain(name)))
