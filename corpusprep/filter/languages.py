"""Is a text in its language? Word lists screen every row cheaply, and py3langid judges the few that look foreign."""

import re
from collections.abc import Iterator, Sequence
from functools import cache

from corpusprep.normalize.folding import plain
from corpusprep.normalize.language import language_scores
from corpusprep.normalize.memo import Memo

_WORD = re.compile(r"[^\W\d_]+")
_NOT_PROSE = re.compile(r"\S*[_=/\\@<>{}\d]\S*|\S*\w\.\w\S*|\S*[a-z][A-Z]\S*")
_FEWEST_LETTERS = 20
_FEWEST_WORDS = 4
_MARGIN = 12.0  # the log of how much likelier the other language must be
# Frequencies are on the Zipf scale, where 3 is once in a million words.
_RARE = 2.5
_FAR_MORE_FREQUENT = 1.0


@cache
def _frequencies(lang: str) -> dict[str, float]:
    import wordfreq

    if lang not in wordfreq.available_languages("small"):
        return {}
    bands = wordfreq.get_frequency_list(lang, "small")
    return {
        word: 9 - band / 100 for band in reversed(range(len(bands))) for word in plain("\n".join(bands[band])).split()
    }


def _lead(word: str, lang: str, other: str) -> float:
    """How much more frequent a `plain` word is in one language than in the other."""
    return _frequencies(lang).get(word, _RARE) - _frequencies(other).get(word, _RARE)


@cache
def _votes(lang: str, other: str) -> Memo[str, int]:
    """For each chunk, 1 if it is a word of the language, and -2 if it is unknown or belongs to the other one."""

    def vote(chunk: str) -> int:
        words = () if _NOT_PROSE.fullmatch(chunk[:100]) else _WORD.findall(plain(chunk))
        is_own = (word in _frequencies(lang) and _lead(word, other, lang) < _FAR_MORE_FREQUENT for word in words)
        return 0 if not words else 1 if all(is_own) else -2

    return Memo(vote)


def foreign_language(texts: Sequence[str], lang: str, other: str) -> Iterator[tuple[int, str]]:
    """The index and the language of each text that is long enough to tell, and surely not in `lang`."""
    vote = _votes(lang, other).__getitem__
    for index, text in enumerate(texts):
        if (len(text) >= _FEWEST_LETTERS or text >= "\u3000") and sum(map(vote, text.split())) < 0:
            prose = _NOT_PROSE.sub("", text[:1000])
            words = _WORD.findall(prose)
            ideographs = sum(character >= "\u3000" for character in prose)
            # Names have no language, so in cased text only the other words count.
            plain_words = words if prose.isupper() else [word for word in words[1:] if not word[0].isupper()]
            if len(plain_words) + 1 + ideographs // 2 >= _FEWEST_WORDS and lang in (scores := language_scores(prose)):
                best = next(iter(scores))
                if scores[best] - scores[lang] > _MARGIN:
                    yield index, best


def is_in_one_language(text: str, languages: tuple[str, str]) -> bool:
    """Whether a text has words that a translator would have changed: not a name, a code, or a word of both languages.

    >>> [is_in_one_language(text, ("en", "fr")) for text in ("Close the door", "Configuration", "Prince George")]
    [True, False, False]
    """
    words = _WORD.findall(prose := _NOT_PROSE.sub("", text[:1000]))
    if not all(map(_frequencies, languages)):
        return len(words) >= _FEWEST_WORDS or (len(words) > 1 and words[-1].islower())
    if len(words) < _FEWEST_WORDS + 1 and len(words) > 1 and not any(map(str.islower, words)) and not prose.isupper():
        return False
    leads = [_lead(plain(word), *languages) for word in words if len(word) > 1]
    return abs(sum(leads)) >= _FAR_MORE_FREQUENT * max(len(leads) / 2, 1) or len(words) > 2 * _FEWEST_WORDS
