"""Tell the capitals that belong to a word from those that only its place, or an accident, gave it."""

from collections import Counter
from itertools import pairwise

from corpusprep.gazetteer import Gazetteer
from corpusprep.normalize.word_lists import frequencies, is_ordinary, travels
from corpusprep.restore.words import bare

_RARE = 3  # uses with a capital
_WORD = 2.5  # the Zipf frequency from which the word list vouches for a word
_COMMONEST, _STRAY_RATE = 6.3, 0.001
_MARKS = (":", "•", '"', "«", "“", "(")  # after which a text may or may not start afresh


class TrueCasing:
    """What the cased sentences of one language show."""

    def __init__(self, tokenized: list[list[str]], lang: str, gazetteer: Gazetteer | None) -> None:
        self._lang, self._gazetteer, self._has_strays = lang, gazetteer, _has_stray_capitals(tokenized, lang)
        self._inner = inner = Counter(
            token for tokens in tokenized for before, token in pairwise(tokens) if before[0].isalnum() or before == ","
        )
        after = Counter(
            (before, token[0].isupper())
            for tokens in tokenized
            for before, token in pairwise(tokens)
            if before in _MARKS and inner[token.lower()] > inner[token.capitalize()]
        )
        #: The marks after which the text starts afresh with a capital.
        self.openers = [mark for mark in _MARKS if after[mark, True] > after[mark, False]]

    def lower_needless_capitals(self, tokens: list[str]) -> None:
        """In place."""
        opens = True
        for index, token in enumerate(tokens):
            if token.isalpha() and (self._is_small(token) if opens else self._is_stray(tokens, index)):
                tokens[index] = token.lower()
            opens = token in ("..", ":", *self.openers) or (opens and not token[0].isalnum())

    def _is_small(self, token: str) -> bool:
        """Whether a word that opens a sentence would be in small letters within one."""
        if self._inner[token.lower()] or self._inner[token]:
            return self._inner[token.lower()] * 3 >= self._inner[token]
        return token[1:] == token[1:].lower() and (is_ordinary(bare(token), self._lang) or not self._is_name(token))

    def _is_stray(self, tokens: list[str], index: int) -> bool:
        """Whether a word has a capital by accident."""
        token, around, inner = tokens[index], tokens[max(index - 1, 0) : index + 2], self._inner
        is_alone = token.istitle() and sum(word[0].isupper() or word[0].isdigit() for word in around) == 1
        if not (self._has_strays and is_alone) or self._is_name(token):
            return False
        is_word = frequencies(self._lang).get(bare(token), 0) >= _WORD and not travels(bare(token), self._lang)
        return inner[token] * 2 < inner[token.lower()] or (is_word and inner[token] < _RARE)

    def _is_name(self, token: str) -> bool:
        return bool(self._gazetteer and self._gazetteer.lookup(token))


def _has_stray_capitals(tokenized: list[list[str]], lang: str) -> bool:
    """Whether even the commonest words take capitals amid small ones, as where each line once opened with one."""
    zipfs = frequencies(lang)
    capitalized = Counter(
        word.istitle()
        for tokens in tokenized
        for before, word, after in zip(tokens, tokens[1:], tokens[2:], strict=False)
        if before.islower() and after.islower() and len(word) > 1 and zipfs.get(word.lower(), 0) > _COMMONEST
    )
    return capitalized[True] > _STRAY_RATE * capitalized.total()
