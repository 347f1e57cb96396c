"""Numbers in English and French words, read and written."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache

from corpusprep.normalize.folding import any_of, plain

_ENGLISH = """zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen
    seventeen eighteen nineteen""".split()  # noqa: SIM905
_ENGLISH_TENS = ["twenty", "thirty", "forty", "fifty", "sixty", "seventy", "eighty", "ninety"]
_FRENCH = """zéro un deux trois quatre cinq six sept huit neuf dix onze douze treize quatorze quinze seize dix-sept
    dix-huit dix-neuf""".split()  # noqa: SIM905
_FRENCH_TENS = ["vingt", "trente", "quarante", "cinquante", "soixante"]


def _english(number: int) -> str:
    """
    >>> _english(2145)
    'two thousand one hundred forty-five'
    """
    if number < 20:
        return _ENGLISH[number]
    if number < 100:
        return _ENGLISH_TENS[number // 10 - 2] + (f"-{_ENGLISH[number % 10]}" if number % 10 else "")
    size, name = (100, "hundred") if number < 1000 else (1000, "thousand")
    count, rest = divmod(number, size)
    return f"{_english(count)} {name}" + (f" {_english(rest)}" if rest else "")


def _french(number: int, *, last: bool = True) -> str:
    """ "Vingt" and "cent" take an s only as the `last` word.

    >>> _french(71), _french(80), _french(280_200)
    ('soixante et onze', 'quatre-vingts', 'deux cent quatre-vingt mille deux cents')
    """
    plural = "s" if last else ""
    if number < 20:
        return _FRENCH[number]
    if number < 80:
        tens = min(number // 10, 6)
        rest = number - tens * 10
        return _FRENCH_TENS[tens - 2] + ((" et " if rest in (1, 11) else "-") + _FRENCH[rest] if rest else "")
    if number < 100:
        return "quatre-vingt" + (f"-{_FRENCH[number - 80]}" if number > 80 else plural)
    size, name = (100, "cent") if number < 1000 else (1000, "mille")
    count, rest = divmod(number, size)
    head = name if count == 1 else f"{_french(count, last=False)} {name}"
    if rest:
        return f"{head} {_french(rest, last=last)}"
    return head + (plural if count > 1 and size == 100 else "")


def _english_ordinal(number: int) -> str:
    return "th" if 11 <= number % 100 <= 13 else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")


@dataclass(frozen=True)
class NumberWords:
    """The number words of one language, for whole numbers below a million."""

    lang: str
    spell: Callable[[int], str]
    ordinal_suffix: Callable[[int], str]
    #: The words that can start a number, in `plain` form.
    starts: tuple[str, ...]
    #: A run of words that may be one number.
    run: re.Pattern[str]
    #: Words for 1 that are more often an article or a pronoun.
    articles: tuple[str, ...]
    #: Words that are only sometimes a number: "neuf" is also "new".
    homonyms: tuple[str, ...]
    #: The ordinal that is read as the day of a month.
    first: str

    def read(self, text: str, start: int) -> tuple[int, int] | None:
        """The longest number at a position of `plain` text, and where it ends.

        >>> NUMBER_WORDS["fr"].read("quatre-vingt-dix trois", 0)
        (90, 16)
        """
        run = self.run.match(text, start)
        found = run and _longest_number(run[0], self.lang)
        return (found[0], start + found[1]) if found else None


@lru_cache(maxsize=4096)
def _longest_number(words: str, lang: str) -> tuple[int, int] | None:
    from text_to_num import text2num

    for end in reversed([word.end() for word in re.finditer("[a-z]+", words)]):
        try:
            return text2num(words[:end].replace("zero", "zéro") if lang == "fr" else words[:end], lang), end
        except ValueError:
            continue
    return None


def _run(starts: tuple[str, ...], inner: list[str], joiner: str) -> re.Pattern[str]:
    word = any_of([*starts, *inner]) + r"\b"
    return re.compile(rf"{word}(?:[ -](?:{joiner})?{word}){{0,12}}")


_ENGLISH_STARTS = (*_ENGLISH, *_ENGLISH_TENS, "hundred", "thousand")
_FRENCH_STARTS = (*map(plain, _FRENCH[:17]), *_FRENCH_TENS, "une", "cent", "mille", "septante", "huitante", "nonante")

NUMBER_WORDS = {
    "en": NumberWords(
        "en",
        _english,
        _english_ordinal,
        _ENGLISH_STARTS,
        _run(_ENGLISH_STARTS, [], "(?:(?<=hundred )|(?<=thousand ))and "),
        articles=("one",),
        homonyms=(),
        first="first",
    ),
    "fr": NumberWords(
        "fr",
        _french,
        lambda number: "er" if number == 1 else "e",
        _FRENCH_STARTS,
        _run(_FRENCH_STARTS, ["vingts", "cents"], r"et[ -](?=une?\b|onze)"),
        articles=("un", "une"),
        homonyms=("neuf", "cent", "mille"),
        first="premier",
    ),
}
