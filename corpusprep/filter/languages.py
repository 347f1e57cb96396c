"""Is a text in its language? Word lists screen every row cheaply, and py3langid judges the few that look foreign."""

import re
from functools import cache

from corpusprep.normalize.folding import plain
from corpusprep.normalize.language import language_scores
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.word_lists import frequencies

_WORD = re.compile(r"[^\W\d_\u2e80-\ud7af]+|[\u3040-\u30ff\u3400-\ud7af]")
_CODE = re.compile(r"[_=/\\@<>{}\d]|\w\.\w|[a-z][A-Z]")
_FEWEST_CHARACTERS = 12
_FEWEST_WORDS = 3
_MARGIN = 5.0  # the log of how much likelier py3langid must find the other language
_MARGIN_WITHOUT_LIST = 25.0
# Frequencies are on the Zipf scale, where 3 is once in a million words.
_RARE = 2.5
_FAR_MORE_FREQUENT = 1.0
_SURE_LEAD = 3.0
_TRANSLATABLE_LEAD = 0.5


def _frequencies(lang: str) -> dict[str, float]:
    return frequencies(lang, "small")


def _lead(word: str, lang: str, other: str) -> float:
    """How much more frequent a `plain` word is in one language than in the other."""
    return _frequencies(lang).get(word, _RARE) - _frequencies(other).get(word, _RARE)


def _prose(text: str) -> list[str]:
    """The words of a text that are not part of a code, a path or an address."""
    chunks = text[:1000].replace("..", " ").split()
    return _WORD.findall(" ".join(chunk for chunk in chunks if not _CODE.search(chunk) or max(chunk) >= "\u3040"))


@cache
def votes(lang: str, other: str) -> Memo[str, int]:
    """For each chunk, 1 if it is a word of the language, and -2 if it is unknown or belongs to the other one."""

    def is_own(word: str) -> bool:
        return word in _frequencies(lang) and _lead(word, other, lang) < _FAR_MORE_FREQUENT

    def vote(chunk: str) -> int:
        words = _prose(plain(chunk)) if not chunk.isalpha() or chunk >= "\u3040" else [plain(chunk)]
        return sum(1 if is_own(word) else -2 for word in words)

    return Memo(vote)


def foreign_language(text: str, twin: str, lang: str, other: str) -> str | None:
    """The language of a text that is long enough to tell, and surely not in `lang`.

    Names have no language, so the capitalized words that a text shares with its twin do not count.
    """
    if text == twin or (len(text) < _FEWEST_CHARACTERS and text < "\u3040"):
        return None
    shared = set(_prose(plain(twin)))
    words = [word for word in _prose(text) if word.islower() or plain(word) not in shared]
    if len(words) < _FEWEST_WORDS or sum(map(votes(lang, other).__getitem__, words)) > 0:
        return None
    scores = language_scores(" ".join(words))
    for found in list(scores)[:2] if lang in scores else ():  # the best guess may be a close cousin without a word list
        margin = scores[found] - scores[lang]
        if margin > _MARGIN and _frequencies(found) and _frequencies(lang):
            if sum(_lead(plain(word), found, lang) for word in words) >= _SURE_LEAD:
                return found
        elif margin > _MARGIN_WITHOUT_LIST and len(words) >= 2 * _FEWEST_WORDS:
            return found
    return None


def is_in_one_language(text: str, languages: tuple[str, str]) -> bool:
    """Whether a text has words that a translator would have changed: not a name, a code, or a word of both languages.

    >>> [is_in_one_language(text, ("en", "fr")) for text in ("Close the door", "Configuration", "Prince George")]
    [True, False, False]
    """
    words = _prose(text)
    is_name = not any(map(str.islower, words)) and not text.isupper()
    if sum(len(word) > 2 or word >= "\u3040" for word in words) > 1 and any(map(str.islower, words)):
        return True
    leads = [_lead(plain(word), *languages) for word in words if len(word) > 1 or word >= "\u3040"]
    lead = sum(leads) if is_name else abs(sum(leads))  # a name may well be in the target's language
    return lead >= _TRANSLATABLE_LEAD * len(leads) ** 0.5 > 0 or (len(words) > 8 and not is_name)
