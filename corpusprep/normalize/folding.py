"""Lossy views of text, for matching: without case, accents or typography."""

import re
import unicodedata
from collections.abc import Iterable

from corpusprep.normalize.memo import Memo

_APOSTROPHES = "'’‘ʼ´`"
_DASHES = "−–‐‑‒"
_LATIN_ACCENTS = re.compile("[\u0300-\u036f]")
_TELETYPE = str.maketrans(
    {"Œ": "OE", "Æ": "AE", "…": "...", "—": "-"}
    | dict.fromkeys("«»“”„", '"')
    | dict.fromkeys(_DASHES, "-")
    | dict.fromkeys(_APOSTROPHES, " ")
)


def unaccented(text: str) -> str:
    """
    >>> unaccented("Côte-Nord")
    'Cote-Nord'
    """
    if text.isascii():
        return text
    return unicodedata.normalize("NFC", _LATIN_ACCENTS.sub("", unicodedata.normalize("NFD", text)))


def teletype(text: str) -> str:
    """Text as the weather archives have it: capitals, no accents and no apostrophes.

    >>> teletype("Jusqu’à 30 nœuds")
    'JUSQU A 30 NOEUDS'
    """
    return unaccented(text.upper()).translate(_TELETYPE)


def _plain_character(code: int) -> str:
    character = chr(code)
    if character.isspace() or character in _APOSTROPHES:
        return " "
    if character in _DASHES:
        return "-"
    if character.isdecimal():
        return str(unicodedata.decimal(character))
    bare = unaccented(character.lower())
    return bare if len(bare) == 1 else character


_PLAIN = Memo(_plain_character)
_PLAIN_LATIN = "".join(map(_plain_character, range(256))).encode("latin-1")


def plain(text: str) -> str:
    """Lower case without accents, and spaces for apostrophes. Each character keeps its position.

    >>> plain("Jusqu’à −7")
    'jusqu a -7'
    """
    try:
        return text.replace("’", " ").encode("latin-1").translate(_PLAIN_LATIN).decode("latin-1")
    except UnicodeEncodeError:
        return text.translate(_PLAIN)


def plain_set(words: Iterable[str]) -> frozenset[str]:
    """The words, ready to be compared with `plain` text."""
    return frozenset(map(plain, words))


def any_of(words: Iterable[str]) -> str:
    """A pattern for the longest of the words, in `plain` text. With no words, it never matches.

    >>> any_of(["Km", "km/h"])
    '(?:km/h|km)'
    """
    ordered = sorted(plain_set(words), key=lambda word: (-len(word), word))
    return f"(?:{'|'.join(map(re.escape, ordered)) or '(?!)'})"
