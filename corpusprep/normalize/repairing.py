"""Undo a blind replacement, such as FIN→END in the weather archives (Gotti et al. 2014, 4.3.2)."""

import re
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from itertools import product

from corpusprep.errors import CorpusprepError
from corpusprep.normalize.folding import any_of, plain, unaccented
from corpusprep.normalize.memo import per_language
from corpusprep.normalize.splicing import spliced
from corpusprep.profiles import Profile, ProfileLike, Repair

# Frequencies are on the Zipf scale: the base-10 logarithm of a word's count in a billion words.
_NAME_FREQUENCY = 4.5
_FOREIGN_DISCOUNT = 2.0
_MOST_OCCURRENCES = 4


@lru_cache(maxsize=16)
def general_lexicon(lang: str, fragments: tuple[str, ...]) -> dict[str, float]:
    """The Zipf frequency of each word of a language that holds one of the fragments, all in `plain` form."""
    import wordfreq

    if lang not in wordfreq.available_languages():
        return {}
    lexicon: dict[str, float] = {}
    holds_fragment = re.compile(rf"\b(?=[^\n]*?{any_of(fragments)})[^\W\d_]++")
    for centibels, words in enumerate(wordfreq.get_frequency_list(lang)):
        for word in holds_fragment.findall(unaccented("\n".join(words))):
            lexicon.setdefault(word, 9 - centibels / 100)
    return lexicon


def damaged_words(text: str, damage: Repair) -> Iterator[tuple[int, int]]:
    """The span of each word that holds what the damage leaves behind, and so may be damaged."""
    position = 0
    while (hit := text.find(damage.damaged, position)) >= 0:
        start = hit
        while start > position and text[start - 1].isalpha():
            start -= 1
        position = hit + len(damage.damaged)
        while text[position : position + 1].isalpha():
            position += 1
        yield start, position


def apply_repairs(
    text: str, damage: Repair, restored: Callable[[str], str | None]
) -> tuple[str, list[tuple[str, str]]]:
    """Replace the words for which `restored` has an answer, outside the phrases to keep. Also list the changes."""
    edits = [
        (start, end, right)
        for start, end in damaged_words(text, damage)
        if (right := restored(text[start:end])) and not is_kept(text, start, end, damage)
    ]
    return spliced(text, edits), [(text[start:end], right) for start, end, right in edits]


def is_kept(text: str, start: int, end: int, damage: Repair) -> bool:
    """Whether the word from `start` to `end` stands in one of the phrases that are right as they are."""
    left = max(0, start - 40)
    return any(
        phrase.start() <= start - left < phrase.end()
        for phrase in _kept_phrases(damage.keep).finditer(plain(text[left : end + 40]))
    )


@lru_cache(maxsize=16)
def _kept_phrases(phrases: tuple[str, ...]) -> re.Pattern[str]:
    spellings = [r"[ -]+".join(map(re.escape, re.split("[ -]", plain(phrase)))) for phrase in phrases]
    return re.compile(rf"\b(?:{'|'.join(spellings) or '(?!)'})\b")


class Repairer:
    """Restores each word to the likeliest of the spellings that the damage could have turned into it.

    >>> Repairer(Repair("FIN", "END"), {"finally": 5.0, "weekend": 5.0})("ENDALLY A WEEKEND")
    'FINALLY A WEEKEND'
    """

    def __init__(self, damage: Repair, lexicon: Mapping[str, float]) -> None:
        self._damage = damage
        self._lexicon = lexicon

    def __call__(self, text: str) -> str:
        return apply_repairs(text, self._damage, lambda word: self.restore(word)[0])[0]

    def restore(self, word: str) -> tuple[str | None, float]:
        """The word before the damage, if it is another, and by how many powers of ten it is likelier."""
        parts = word.split(self._damage.damaged)
        if len(parts) > _MOST_OCCURRENCES + 1:
            return None, 0.0
        spellings = [
            parts[0] + "".join(map(str.__add__, joints, parts[1:]))
            for joints in product((self._damage.damaged, self._damage.original), repeat=len(parts) - 1)
        ]
        best = max(spellings, key=self._frequency)
        return (None, 0.0) if best == word else (best, self._frequency(best) - self._frequency(word))

    def _frequency(self, word: str) -> float:
        return self._lexicon.get(plain(word), 0.0)


def _repairer(lang: str, profile: Profile) -> Repairer:
    damage = profile.repair
    if not damage.damaged:
        raise CorpusprepError(f"the profile {profile.name} has no [repair] table to say what damage to undo")
    fragments = (damage.original, damage.damaged)
    # Names cross the language border, so the other official language's words count too, for less.
    lexicon = {
        word: frequency - _FOREIGN_DISCOUNT
        for word, frequency in general_lexicon("fr" if lang == "en" else "en", fragments).items()
        if frequency > _FOREIGN_DISCOUNT
    }
    lexicon |= general_lexicon(lang, fragments)
    for word in re.findall(r"[^\W\d_]+", plain(" ".join(damage.words))):
        lexicon[word] = max(lexicon.get(word, 0.0), _NAME_FREQUENCY)
    return Repairer(damage, lexicon)


repairer = per_language(_repairer)


def repair(text: str, lang: str, profile: ProfileLike = "weather") -> str:
    """Undo the profile's damage in a text that is known to have it.

    >>> repair("LA NEIGE PRENDRA END VENDREDI SUR BAFEND, AVANT LE WEEK-END.", "fr")
    'LA NEIGE PRENDRA FIN VENDREDI SUR BAFFIN, AVANT LE WEEK-END.'
    """
    return repairer(lang, profile)(text)
