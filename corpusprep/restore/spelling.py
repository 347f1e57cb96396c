"""Find misspelt words, and rank what they may have been: the writing aid that Gotti et al. (2014) ask for."""

import math
import os
import re
from collections import Counter
from collections.abc import Iterable
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

from rapidfuzz import process
from rapidfuzz.distance import OSA

from corpusprep.errors import CorpusprepError
from corpusprep.gazetteer import Gazetteer
from corpusprep.gazetteer.lookup import opened
from corpusprep.ngram import END, UNKNOWN, train_ngrams
from corpusprep.normalize.folding import plain
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.splicing import spliced
from corpusprep.normalize.tokens import opaque_pattern
from corpusprep.normalize.word_lists import accented_spellings, frequencies
from corpusprep.profiles import base_language
from corpusprep.restore.texts import Texts, distinct_sentences
from corpusprep.restore.words import CODE

if TYPE_CHECKING:
    from symspellpy import SymSpell

_TOKEN = re.compile(r"\w*\d\w*|[^\W\d_]+|[.,:;!?]")
_FREQUENT = 3  # sentences of the corpus
_UNLISTED = -1.0  # the Zipf frequency of a word that no list has
_NAME = 3.0  # and the least of a word in the gazetteer
_LIKELY_A_WORD, _SURELY_A_WORD = 2.0, 3.0
# Natural logarithms: of the chance of one particular slip, of a second, of one that only changes the ending,
# and of one that completes a name.
_SLIP, _SECOND_SLIP, _INFLECTED, _IN_A_NAME = -9.0, -5.0, -6.5, 9.0
_LEAST_UNSEEN = 0.03  # however formulaic the corpus, a new text has new words
_MOST_SUGGESTIONS = 5


class Suspect(NamedTuple):
    """A word at its place in a text, and what may have been meant, likeliest first."""

    start: int
    end: int
    word: str
    suggestions: list[str]


class Speller:
    """A checker for one language that knows a general word list, a corpus's frequent words and a gazetteer.

    `sentences` count as more of the corpus.

    >>> Speller("en").check("HEAVY SNWO AT 12Z")
    [Suspect(start=6, end=10, word='SNWO', suggestions=['SNOW'])]
    """

    def __init__(
        self,
        lang: str,
        corpus: Texts = (),
        gazetteer: str | os.PathLike[str] | Gazetteer | None = None,
        sentences: Iterable[str] = (),
    ) -> None:
        self.lang = base_language(lang)
        self._gazetteer = opened(gazetteer)
        self._names = {plain(word): word for word in self._gazetteer.words()} if self._gazetteer else {}
        self._general = frequencies(self.lang)
        if not self._general:
            raise CorpusprepError(f"there is no word list for {lang} to check spelling against")
        sentences = [*distinct_sentences(corpus, (self.lang, self.lang), "weather").get(self.lang, []), *sentences]
        tokenized = list(dict.fromkeys(tuple(key for _, key in _tokens(sentence)) for sentence in sentences))
        counts = Counter(key for keys in tokenized for key in set(keys))
        # A rare word of the corpus may itself be a slip, unless the word list vouches for it.
        self._known = {
            key for key, count in counts.items() if count >= _FREQUENT or self._general.get(key, 0) >= _SURELY_A_WORD
        }
        self._frequent = {key for key in self._known if counts[key] >= _FREQUENT}
        self._model = train_ngrams(([key if key in self._known else UNKNOWN for key in keys] for keys in tokenized), 3)
        once = sum(count == 1 for count in counts.values())
        self._unseen = math.log(max((once + 10) / (counts.total() + 10), _LEAST_UNSEEN))
        # All the neighbours that the corpus lacks are one word to the model.
        self._scores = Memo[tuple[tuple[str, ...], bool], list[float]](
            lambda asked: self._model.scores(asked[0], from_start=asked[1]).tolist(), 50_000
        )
        self._neighbours = Memo(self._neighbours_of)

    def check(self, text: str) -> list[Suspect]:
        """The words for which a slip is likelier than that they were meant. Numbers, codes and addresses are passed."""
        tokens, suspects = _tokens(text), []
        keys, in_capitals = [key for _, key in tokens], text.isupper()
        is_teletype = in_capitals and text.isascii()
        for index, (match, key) in enumerate(tokens):
            word = text[slice(*match.span())]
            is_code = not key.isalpha() or CODE.fullmatch(key) or (word[1:] != word[1:].lower() and not in_capitals)
            if is_code or key in self._frequent or self._is_name(key) or not (neighbours := self._neighbours[key]):
                continue
            own = self._likelihood(keys, index, key)
            scores = {other: slip + self._likelihood(keys, index, other) for other, slip in neighbours.items()}
            ranked = sorted(scores, key=lambda other: (-scores[other], other))[:_MOST_SUGGESTIONS]
            if scores[ranked[0]] > own:
                spelt = [other.upper() if is_teletype else self._spelt_like(other, word) for other in ranked]
                suspects.append(Suspect(*match.span(), word, spelt))
        return suspects

    def fix(self, text: str) -> tuple[str, list[Suspect]]:
        """The text with each suspect word replaced by its first suggestion, and those words."""
        suspects = self.check(text)
        return spliced(text, ((start, end, suggestions[0]) for start, end, _, suggestions in suspects)), suspects

    def _is_name(self, key: str) -> bool:
        if not self._gazetteer or key not in self._names:
            return False
        return key not in self._general or bool(self._gazetteer.lookup(key))

    def _likelihood(self, keys: list[str], index: int, key: str) -> float:
        """The log probability of the word and the next two, mixing the corpus's model with the word list."""
        before, after = keys[max(0, index - 2) : index], [*keys[index + 1 : index + 3], END][:2]
        zipf = max(self._general.get(key, _UNLISTED), _NAME if key in self._names else _UNLISTED)
        general = self._unseen + (zipf - 9) * math.log(10)
        words = tuple(word if word in self._known else UNKNOWN for word in (*before, key))
        scores = self._scores[(*words, *after), index < 3][len(before) :]
        score = max(scores[0], general) if key in self._known else general
        if self._gazetteer and key in self._names:
            window = [*keys[max(0, index - 3) : index], key, *keys[index + 1 : index + 4]]
            place = min(index, 3)
            score += _IN_A_NAME * any(
                first <= place < first + length for first, length, _ in self._gazetteer.phrases(window, self.lang)
            )
        return float(score + sum(scores[1:]))

    def _neighbours_of(self, key: str) -> dict[str, float]:
        """The words within one slip, or two if the word is long and unknown, with the log chance of that."""
        from symspellpy import Verbosity

        found = {item.term: _SLIP for item in self._index.lookup(key, Verbosity.ALL, 1) if item.term != key}
        if (zipf := self._general.get(key, 0)) >= _LIKELY_A_WORD:  # a corpus has only some of a word's inflections
            found = {other: slip + _INFLECTED * _same_stem(key, other) for other, slip in found.items()}
        if zipf < _SURELY_A_WORD and key not in self._names:
            for other, slips, _ in process.extract(
                key, self._own_words, scorer=OSA.distance, score_cutoff=1 + (len(key) > 7), limit=20
            ):
                if slips:
                    found.setdefault(other, _SLIP + _SECOND_SLIP * (slips - 1))
        return found

    @cached_property
    def _own_words(self) -> list[str]:
        return sorted(key for key in self._known | self._names.keys() if key.isalpha())

    @cached_property
    def _index(self) -> "SymSpell":
        from symspellpy import SymSpell

        index = SymSpell(max_dictionary_edit_distance=1)
        for key in filter(str.isalpha, self._known | frequencies(self.lang, "small").keys()):
            index.create_dictionary_entry(key, 1)
        return index

    def _spelt_like(self, key: str, word: str) -> str:
        spellings = accented_spellings(self.lang).get(key) or {key: 0.0}
        spelt = max(spellings, key=spellings.__getitem__)
        if word.isupper():
            return spelt.upper()
        return self._names.get(key, spelt.capitalize()) if word[0].isupper() else spelt


def _same_stem(word: str, other: str) -> bool:
    return word.rstrip("aersxyz") == other.rstrip("aersxyz")


def _tokens(text: str) -> list[tuple[re.Match[str], str]]:
    """Each token with its key. Addresses and anything with a digit are `0`."""
    flat = opaque_pattern().sub(lambda address: "0" * len(address[0]), plain(text))
    return [
        (match, match[0] if match[0].isalpha() or not match[0][0].isalnum() else "0") for match in _TOKEN.finditer(flat)
    ]


def tally(speller: Speller, sentences: Iterable[str]) -> list[tuple[Suspect, int, str]]:
    """Each suspect word of many sentences, with how many have it and one of them, the most frequent first."""
    counts: Counter[str] = Counter()
    first: dict[str, tuple[Suspect, str]] = {}
    for sentence in sentences:
        for suspect in speller.check(sentence):
            counts[suspect.word] += 1
            first.setdefault(suspect.word, (suspect, sentence))
    return [(first[word][0], count, first[word][1]) for word, count in counts.most_common()]
