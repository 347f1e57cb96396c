"""The spellings that a token may have had, and how likely each is within its class."""

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from corpusprep.gazetteer import Gazetteer
from corpusprep.ngram import NgramModel
from corpusprep.normalize.folding import plain_set
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.word_lists import accented_spellings, frequencies, is_ordinary, is_surely_ordinary, travels
from corpusprep.profiles import Profile
from corpusprep.restore.words import CAPITALS, CODE, NAME, NUMBER, bare, class_of

# How much of a language's running text each class of word makes up, roughly.
_SHARES = {NAME: 0.05, CAPITALS: 0.005, "<->": 0.1, "<-e>": 0.08, "<-es>": 0.03, "<-s>": 0.05}
_OTHER_SHARE = 0.008
_UNLISTED = 1.0  # the Zipf frequency of a word that the list lacks
_LISTED_NAME = 3.0  # and the least of a name in the gazetteer
_FEWEST_NAMES = 4
_EXTENDED = 0.3  # how often a name goes on with a generic word
_LEFT_OFF = 0.7  # people leave accents off, so a bare spelling is a word of its own only if it is nearly as frequent


class Form(NamedTuple):
    """A spelling, its number in the language model, and its log probability if that is a class."""

    text: str
    word: int
    score: float


class Forms:
    """What the training text, the word list and the gazetteer say about the tokens of one language."""

    def __init__(
        self, lang: str, profile: Profile, model: NgramModel, counts: Mapping[str, int], gazetteer: Gazetteer | None
    ) -> None:
        self._lang, self._numbers, self._counts = lang, model.numbers, counts
        self._seen: dict[str, list[str]] = defaultdict(list)
        self._rare: Counter[str] = Counter()
        for token, count in counts.items():
            self._seen[bare(token)].append(token)
            if token not in self._numbers:
                self._rare[NAME if " " in token else class_of(token)] += count
        self._gazetteer = gazetteer
        self._name_words = _by_key(word for word in gazetteer.words() if not word.islower()) if gazetteer else {}
        self.compounds = _by_key(gazetteer.compounds()) if gazetteer else {}
        #: Words that end many names, such as Lake, with the log of their share of all names.
        self.generics = _generics(gazetteer, lang) if gazetteer else {}
        language = language_data(lang, profile)
        self._small = plain_set([*language.common, *language.elisions, *language.clitics])
        dates = [
            names[0] for names in language.days + language.months if bare(names[0]) not in language.ambiguous_dates
        ]
        zones = [zone for zone in language.zones if zone.isupper() and bare(zone) not in self._small]
        self._fixed = {bare(word): word for word in [*dates, *zones]}
        self._listed = {bare(word): word for word in (*language.titles, *language.abbreviations, *language.closers)}

    def of(self, token: str) -> list[Form]:
        """The spellings of a token in capitals. Accents that it already has are kept."""
        key, kind = bare(token), class_of(token)
        if kind in (NUMBER, token):
            return [Form(token, self._numbers.get(kind, 0), 0.0)]
        if key in self._fixed and token.isascii():
            return [self.form(self._fixed[key], 1e-4)]
        priors = self._priors(token, key)
        texts = [
            text
            for text in dict.fromkeys([*self._seen.get(key, ()), *priors])
            if (bare(text) == key if token.isascii() else text.upper() == token)
        ]
        return [self.form(text, priors.get(text, 0.0)) for text in texts] or [self.form(token.lower(), 1e-8)]

    def form(self, text: str, frequency: float, kind: str | None = None) -> Form:
        """A spelling that has this frequency in the language at large."""
        if text in self._numbers and not kind:
            return Form(text, self._numbers[text], 0.0)
        kind = kind or class_of(text)
        rare = self._rare[kind] + 20
        within = (self._counts.get(text, 0) / rare + min(frequency / _SHARES.get(kind, _OTHER_SHARE), 1)) / 2
        return Form(text, self._numbers[kind], math.log(within + 1e-12))

    def extended(self, form: Form, generic: str, score: float) -> Form:
        """A name of one word with a generic word after it."""
        own = form.score if form.word == self._numbers[NAME] else self.form(form.text, 0.0, NAME).score
        return Form(f"{form.text} {generic}", self._numbers[NAME], own + score + math.log(_EXTENDED))

    def _priors(self, token: str, key: str) -> dict[str, float]:
        """Each likely spelling, with its frequency in the language at large."""
        if not token.isalpha():  # an address, or letters with periods
            return {self._listed.get(key) or (token if token[-1] == "." else token.lower()): 1e-6}
        own = frequencies(self._lang).get(key, _UNLISTED)
        if len(key) > 2 and own < 3.7 and CODE.fullmatch(key):
            return {token: 1e-6}
        small = accented_spellings(self._lang).get(key) or {token.lower(): own}
        small = {
            text: 10 ** (zipf - 9) * (0.02 if text == key and zipf < own - _LEFT_OFF else 1)
            for text, zipf in small.items()
            if zipf > own - 2.5
        }
        if key in self._small:
            return small
        listed = self._gazetteer.lookup(key) if self._gazetteer else []
        name = next(
            (entry.name for entry in listed if entry.lang == self._lang),
            listed[0].name if listed else self._name_words.get(key),
        )
        if (is_surely_ordinary if listed else is_ordinary)(key, self._lang) or any(
            text.islower() for text in self._seen.get(key, ())
        ):
            share = 0.01 if name else 0.002
        elif listed or own < (3 if name else 1.5):
            share = 0.97 if name else 0.7
        else:
            share = (0.8 if name else 0.3) if travels(key, self._lang) else 0.01 if name else 0.003
        priors = {text: frequency * (1 - share) for text, frequency in small.items()}
        name_frequency = share * 10 ** (max(own, _LISTED_NAME if name else 0) - 9)
        has_vowel = not set(key).isdisjoint("aeiouy")
        if len(key) == 1 or not (has_vowel or name):
            priors[token] = 10 ** (own - 9) * (0.1 if share < 0.1 and len(key) > 1 else 1)
        else:
            priors[name if name and name.isalpha() else max(small, key=small.__getitem__).capitalize()] = name_frequency
        return priors


def _generics(gazetteer: Gazetteer, lang: str) -> dict[str, tuple[str, float]]:
    last_words = gazetteer.last_words(lang)
    return {
        word.upper(): (word, math.log(count / last_words.total()))
        for word, count in last_words.items()
        if count >= _FEWEST_NAMES and word.istitle() and is_ordinary(bare(word), lang)
    }


def _by_key(words: Iterable[str]) -> dict[str, str]:
    """Of rival spellings the one that sorts last, which has small letters and accents if any has."""
    return {bare(word): word for word in sorted(words, key=lambda word: (not word.isupper(), word))}
