"""The model as a trie in which each n-gram also points to its suffix, so that a state is one integer."""

import json
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

import numpy as np

from corpusprep.arrays import load_arrays, save_arrays
from corpusprep.compiled import Floats, Ints, inner_kernel, kernel

#: The first three words of every vocabulary.
UNKNOWN, START, END = "<unk>", "<s>", "</s>"
START_NUMBER, END_NUMBER = 1, 2


class Trie(NamedTuple):
    """Node 0 is the empty context, and node w + 1 the word w. Then come the longer n-grams, order by order."""

    children: Ints  # (nodes + 1,) where each node's children start; they are sorted by word
    word: Ints  # (nodes,) the last word
    suffix: Ints  # (nodes,) the n-gram without its first word
    log_probability: Floats  # (nodes,) of the last word after the others; natural logarithms
    log_backoff: Floats  # (nodes,)


START_STATE = 2


@inner_kernel
def step(trie: Trie, state: int, word: int) -> tuple[float, int]:
    """The log probability of a word in a state, and the next state: the longest suffix that has a continuation."""
    score, node = 0.0, word + 1
    while state:
        low, high = trie.children[state], trie.children[state + 1]
        while low < high:
            middle = (low + high) >> 1
            low, high = (middle + 1, high) if trie.word[middle] < word else (low, middle)
        if low < trie.children[state + 1] and trie.word[low] == word:
            node = low
            break
        score, state = score + trie.log_backoff[state], trie.suffix[state]
    score += trie.log_probability[node]
    while node and trie.children[node] == trie.children[node + 1]:
        node = trie.suffix[node]
    return score, node


@kernel
def _scores(trie: Trie, state: int, words: Ints) -> Floats:
    scores = np.empty(len(words))
    for index, word in enumerate(words):
        scores[index], state = step(trie, state, word)
    return scores


@dataclass(frozen=True)
class NgramModel:
    """A vocabulary, and the trie over its numbers. It takes 20 bytes for each n-gram."""

    words: list[str]
    trie: Trie

    @cached_property
    def numbers(self) -> dict[str, int]:
        """Each word's number. An unknown word counts as 0."""
        return {word: number for number, word in enumerate(self.words)}

    def scores(self, words: Iterable[str], *, from_start: bool = True) -> Floats:
        """The log probability of each word after those before it. End the words with `END` for a whole sentence."""
        numbers = np.array([self.numbers.get(word, 0) for word in words], np.int32)
        return _scores(self.trie, START_STATE if from_start else 0, numbers)

    def save(self, folder: Path) -> None:
        """Write the vocabulary as JSON, and each array as NumPy."""
        save_arrays(folder, self.trie._asdict())
        (folder / "words.json").write_text(json.dumps(self.words), encoding="ascii")

    @classmethod
    def load(cls, folder: Path) -> "NgramModel":
        """Open a saved model. Its arrays are mapped, not read."""
        return cls(json.loads((folder / "words.json").read_bytes()), load_arrays(folder, Trie))
