"""How the restorer sees a sentence: tokens with the gaps between them, and classes for the rare ones."""

import re
from functools import lru_cache

from corpusprep.gazetteer import Entry, Gazetteer
from corpusprep.normalize.folding import unaccented

NUMBER, NAME, CAPITALS, ADDRESS = "<0>", "<Name>", "<CAPS>", "<address>"
_ENDINGS = ("ées", "és", "ée", "é", "es", "e", "s")
CLASSES = [NUMBER, NAME, CAPITALS, ADDRESS, "<->", *(f"<-{ending}>" for ending in _ENDINGS)]

#: A `bare` letter, Canadian station or Roman numeral.
CODE = re.compile(r".|c[wyz][a-z]{2}|x{0,3}(?:ix|iv|v?i{0,3})")

_AT, _HASH = r"(?:@|\(AT\))", r"(?:#|\(HASH\))"
_TOKEN = re.compile(
    r"((?:https?://|www\d?\.)\S{0,2000}[\w/]|\b(?:[\w-]{2,63}+\.){1,5}(?:ca|com|org|net|gov)\b(?:/\S{0,2000}[\w/])?"
    rf"|\w(?:[\w.+-]{{0,63}}+{_AT}[\w.-]{{0,200}}\w|(?<=\d)\d*+(?:[.,:]\d++)*+|(?<!\w\w)(?:\.-?[^\W\d_]){{1,6}}\.(?!\w)|[^\W\d_]*+)"
    rf"|{_HASH}\w++|\.\.++|[^\s'’])",
    re.IGNORECASE,
)


def split_tokens(sentence: str) -> tuple[list[str], list[str]]:
    """The tokens, and the gap before each and after the last. An apostrophe is a gap, as teletype text has a space.

    >>> split_tokens("L'air, à 16H30")
    (['L', 'air', ',', 'à', '16', 'H', '30'], ['', "'", '', ' ', ' ', '', '', ''])
    """
    parts = _TOKEN.split(sentence)
    return parts[1::2], parts[::2]


def names_among(tokens: list[str], gazetteer: Gazetteer, lang: str) -> list[tuple[int, int, Entry]]:
    """The start and end of each name of several words, whatever marks stand between them."""
    at = [index for index, token in enumerate(tokens) if token[0].isalnum()]
    found = gazetteer.phrases([bare(tokens[index]) for index in at], lang)
    return [(at[first], at[first + length - 1] + 1, entry) for first, length, entry in found]


def class_of(token: str) -> str:
    """What stands for a rare token in the language model. French endings tell a participle from a verb or a noun.

    >>> [class_of(token) for token in ("touchés", "Gander", "UV", "2,5", ",")]
    ['<-és>', '<Name>', '<CAPS>', '<0>', ',']
    """
    if token[0].isdigit() and not token[-1].isalpha():
        return NUMBER
    if not token.isalpha():
        return (
            token if not any(map(str.isalpha, token)) else CAPITALS if token.isupper() and token[-1] == "." else ADDRESS
        )
    if not token.islower():
        return CAPITALS if token.isupper() else NAME
    return next((f"<-{ending}>" for ending in _ENDINGS if token.endswith(ending)), "<->")


@lru_cache(maxsize=1 << 17)
def bare(token: str) -> str:
    """The key that a token's spellings share."""
    return unaccented(token.lower())
