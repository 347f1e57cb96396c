"""Turn a serialized sentence into what the search takes."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from corpusprep.compiled import Flags
from corpusprep.gazetteer import Gazetteer
from corpusprep.mt.direction import Direction
from corpusprep.mt.memory import NearMatch
from corpusprep.mt.phrase.model import Input, PhraseModel
from corpusprep.mt.phrase.tokens import Tokens
from corpusprep.normalize import Serialized
from corpusprep.normalize.memo import Memo


class Prepared(NamedTuple):
    """The search's input, and for each of its tokens the text that it is copied as, and which value it is, if any."""

    input: Input
    copies: list[str]
    slots: dict[int, int]
    #: The places of the names that are copied as their twins, and of the tokens that are plain words.
    names: set[int]
    words: set[int]


class Inputs:
    """Numbers the words of sentences for one model."""

    def __init__(self, model: PhraseModel, direction: Direction, gazetteer: Gazetteer | None) -> None:
        self._model, self._direction, self._gazetteer = model, direction, gazetteer
        self._src, self.target_tokens = Tokens(direction.src, direction), Tokens(direction.tgt, direction)
        self._guards = Memo(self._src.guard)
        self._src_numbers, self._tgt_numbers = _Numbers(model.src_words), _Numbers(model.language.words)

    def __call__(self, source: Serialized, near: NearMatch | None) -> Prepared:
        tokens = self._src(source.text)
        numbers, copies = self._src_numbers(tokens), list(tokens)
        for start, end, twin in reversed(list(self._unknown_names(tokens, numbers))):
            tokens[start:end], numbers[start:end], copies[start:end] = [""], [0], [twin]
        slots: dict[int, int] = {}
        for at, token in enumerate(tokens):
            if (guard := self._guards[token]) and guard[0] == "_":
                copies[at] = self.target_tokens.spelt(guard, source.values[len(slots)].meaning == "1")
                slots[at] = len(slots)
        guide = self._tgt_numbers(self.target_tokens(self._direction.target(near.translation).text)) if near else []
        sentence = Input(
            np.array(numbers, np.int32),
            np.array([self._tgt_numbers.exact.get(copy, 0) for copy in copies], np.int32),
            _ties(source, slots, len(tokens)),
            np.array(guide, np.int32),
            near.similarity**2 if near else 0.0,
        )
        words = {at for at, token in enumerate(tokens) if not self._guards[token] and any(map(str.isalpha, token))}
        return Prepared(sentence, copies, slots, {at for at, token in enumerate(tokens) if not token}, words)

    def _unknown_names(self, tokens: list[str], numbers: list[int]) -> Iterator[tuple[int, int, str]]:
        """The names that the gazetteer can translate and the corpus cannot: their first token, their end, and twin."""
        if not self._gazetteer:
            return
        text, place, edges = " ".join(tokens), 0, {}
        for index, token in enumerate(tokens):
            edges[place], edges[place := place + len(token)] = index, index + 1
            place += 1
        for start, end, entry in self._gazetteer.find(text, self._direction.src):
            is_name = not entry.ordinary or (text[start].isupper() and start and not text.isupper())
            has_twin = entry.twin and entry.lang == self._direction.src and "__" not in text[start:end]
            if is_name and has_twin and start in edges and end in edges:
                first, last = edges[start], edges[end]
                if not self._model.has_phrase(np.array(numbers[first:last], np.int32)):
                    yield first, last, entry.twin or ""


class _Numbers:
    """A vocabulary, most frequent word first. A first word, and one that it lacks, take its commonest case."""

    def __init__(self, words: list[str]) -> None:
        self.exact = {word: number for number, word in enumerate(words)}
        self._any_case = {word.lower(): number for word, number in reversed(self.exact.items())}

    def __call__(self, tokens: list[str]) -> list[int]:
        numbers = [self.exact.get(token) or self._any_case.get(token.lower(), 0) for token in tokens]
        return [self._any_case.get(token.lower(), 0) for token in tokens[:1]] + numbers[1:]


def _ties(source: Serialized, slots: dict[int, int], size: int) -> Flags:
    """Two values of a kind with one word between them, as in a range, keep their order and stay together."""
    tied = np.zeros(size + 1, np.bool_)
    for at, slot in slots.items():
        if at + 2 in slots and at + 1 not in slots and source.values[slot].kind is source.values[slot + 1].kind:
            tied[at + 1 : at + 3] = True
    return tied
