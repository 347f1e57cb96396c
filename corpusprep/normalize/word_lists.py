"""What a general word list knows: each word's spellings and frequency, and whether it is ordinary or a name.

Frequencies are on the Zipf scale: the base-10 logarithm of a word's count in a billion words.
"""

from collections import defaultdict
from functools import cache
from itertools import filterfalse, repeat
from typing import NamedTuple

from corpusprep.normalize.folding import plain

_ENDINGS = {"en": ("s", "es", "ed", "d", "ing", "ly", "er"), "fr": ("s", "x", "e", "r", "nt", "ment")}
_RELATIVES_GAP = 1.9  # a word's other forms are at most this much rarer
_HOME_LEAD = 1.7  # an ordinary word is this much rarer abroad, while a name travels
_RAREST_ABROAD = 2.9


class _Band(NamedTuple):
    """The words of one frequency: those in ASCII and the others, each also as `plain` words."""

    zipf: float
    ascii: list[str]
    plain_ascii: list[str]
    others: list[str]
    plain_others: list[str]


@cache
def _bands(lang: str, size: str) -> list[_Band]:
    """From the rarest. ASCII words stay apart because `plain` is far quicker on them."""
    import wordfreq

    bands = []
    for rank, words in enumerate(
        wordfreq.get_frequency_list(lang, size) if lang in wordfreq.available_languages(size) else ()
    ):
        ascii_words, others = list(filter(str.isascii, words)), list(filterfalse(str.isascii, words))
        bands.append(_Band(9 - rank / 100, ascii_words, _plain_all(ascii_words), others, _plain_all(others)))
    return bands[::-1]


def _plain_all(words: list[str]) -> list[str]:
    joined = "|".join(words)
    return words if (flat := plain(joined)) == joined else flat.split("|")


@cache
def frequencies(lang: str, size: str = "best") -> dict[str, float]:
    """The frequency of each `plain` word, by its commonest spelling. A `small` list stops at 3, and loads faster."""
    known: dict[str, float] = {}
    for band in _bands(lang, size):
        known.update(zip(band.plain_ascii + band.plain_others, repeat(band.zipf)))
    return known


@cache
def accented_spellings(lang: str) -> dict[str, dict[str, float]]:
    """For each `plain` word that can have accents, the frequency of each of its spellings."""
    spellings: dict[str, dict[str, float]] = defaultdict(dict)
    bands = _bands(lang, "best")[::-1]
    for band in bands:
        for word, bare in zip(band.others, band.plain_others, strict=True):
            spellings[bare][word] = band.zipf
    for band in bands:
        for word in filter(spellings.__contains__, band.ascii):
            spellings[word][word] = band.zipf
    return dict(spellings)


def _abroad(lang: str) -> dict[str, float]:
    return frequencies("es" if lang != "es" else "de", "small")


def travels(word: str, lang: str) -> bool:
    """Whether a `plain` word is nearly as frequent in another language, as well-known names are."""
    return _abroad(lang).get(word, 0) > frequencies(lang).get(word, 0) - 0.9 > 0


def is_ordinary(word: str, lang: str) -> bool:
    """Whether a `plain` word is a word of the language and not just a name. The list has no capitals to tell by, but
    an ordinary word has other forms, or is far rarer in other languages.

    >>> [is_ordinary(word, "en") for word in ("hope", "level", "the", "toronto", "kamloops")]
    [True, True, True, False, False]
    """
    own = frequencies(lang).get(word, 0)
    return own - _abroad(lang).get(word, _RAREST_ABROAD) >= _HOME_LEAD or is_surely_ordinary(word, lang)


def is_surely_ordinary(word: str, lang: str) -> bool:
    """Whether a `plain` word is very common or has other forms. A local name, such as Québec, is rare abroad too."""
    known = frequencies(lang)
    if not 2.5 <= (own := known.get(word, 0)) <= 5.5:
        return own > 5.5
    endings = _ENDINGS.get(lang, ())
    stems = [word.removesuffix(ending) for ending in endings if word.endswith(ending) and len(word) > len(ending) + 3]
    relatives = [*(word + ending for ending in endings), *stems]
    return any(known.get(relative, 0) >= max(own - _RELATIVES_GAP, 2.5) for relative in relatives)
