"""What a general word list knows: each word's spellings and frequency, and whether it is ordinary or a name.

Frequencies are on the Zipf scale: the base-10 logarithm of a word's count in a billion words.
"""

from collections import defaultdict
from functools import cache

from corpusprep.normalize.folding import plain

_ENDINGS = {"en": ("s", "es", "ed", "d", "ing", "ly", "er"), "fr": ("s", "x", "e", "r", "nt", "ment")}
_RELATIVES_GAP = 1.9  # a word's other forms are at most this much rarer
_HOME_LEAD = 1.7  # an ordinary word is this much rarer abroad, while a name travels
_RAREST_ABROAD = 2.9


@cache
def _bands(lang: str, size: str) -> list[tuple[float, list[str]]]:
    import wordfreq

    if lang not in wordfreq.available_languages(size):
        return []
    return [(9 - band / 100, words) for band, words in enumerate(wordfreq.get_frequency_list(lang, size)) if words]


def _plain_all(words: list[str]) -> list[str]:
    return plain("|".join(words)).split("|") if words else []


@cache
def frequencies(lang: str, size: str = "best") -> dict[str, float]:
    """The frequency of each `plain` word, by its commonest spelling. A `small` list stops at 3, and loads faster."""
    return {word: zipf for zipf, words in reversed(_bands(lang, size)) for word in _plain_all(words)}


@cache
def accented_spellings(lang: str) -> dict[str, dict[str, float]]:
    """For each `plain` word that can have accents, the frequency of each of its spellings."""
    spellings: dict[str, dict[str, float]] = defaultdict(dict)
    bands = _bands(lang, "best")
    for zipf, words in bands:
        accented = [word for word in words if not word.isascii()]
        for word, bare in zip(accented, _plain_all(accented), strict=True):
            spellings[bare][word] = zipf
    for zipf, words in bands:
        for word in spellings.keys() & words:
            spellings[word][word] = zipf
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
