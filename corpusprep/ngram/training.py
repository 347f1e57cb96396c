"""Estimate the model, as Chen and Goodman (1999) describe it."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import chain, count
from typing import NamedTuple

import numpy as np

from corpusprep.compiled import Floats, Ints, offsets
from corpusprep.ngram.model import END, START, START_NUMBER, UNKNOWN, NgramModel, Trie

_USUAL_DISCOUNTS = np.array([0.5, 1.0, 1.5])  # where there is too little text to estimate them


class _Order(NamedTuple):
    """The distinct n-grams of one length. `parent` and `suffix` are indices among those one word shorter."""

    parent: Ints
    word: Ints
    suffix: Ints
    times: Ints
    opens_sentence: Ints


def train_ngrams(sentences: Iterable[Sequence[str]], order: int = 5, vocabulary: Iterable[str] = ()) -> NgramModel:
    """A model of tokenized sentences. The words of `vocabulary` are in it even if no sentence has them.

    >>> model = train_ngrams([["snow", "ends"], ["rain", "ends"], ["snow", "falls"]])
    >>> bool(model.scores(["snow", "ends"]).sum() > model.scores(["ends", "snow"]).sum())
    True
    """
    numbers: dict[str, int] = defaultdict(count().__next__)
    for word in (UNKNOWN, START, END, *vocabulary):
        numbers[word]
    text = chain.from_iterable((START, *sentence, END) for sentence in sentences)
    numbered = np.fromiter(map(numbers.__getitem__, text), np.int64)
    return NgramModel(list(numbers), train_trie(numbered, len(numbers), order))


def train_trie(text: Ints, words: int, order: int = 5) -> Trie:
    """The same from numbered words, with the numbers of `START` and `END` around each sentence."""
    orders = _count(text.astype(np.int64), words, order)
    starts = offsets(np.array([1, *(len(level.word) for level in orders)]))
    probabilities, backoffs = [np.array([1 / (words - 1)])], []
    for level, longer in zip(orders, [*orders[1:], None], strict=True):
        counts = level.times
        if longer is not None:  # a shorter n-gram counts the different words before it, where there can be any
            counts = np.where(level.opens_sentence, counts, np.bincount(longer.suffix, minlength=len(counts)))
        counts = counts * (level.word != START_NUMBER)
        discounts = np.append(0, _discounts(counts))[np.minimum(counts, 3)]
        totals = np.bincount(level.parent, counts, len(probabilities[-1]))
        backoff = np.where(totals > 0, np.bincount(level.parent, discounts, len(totals)) / np.maximum(totals, 1), 1)
        own = (counts - discounts) / np.maximum(totals, 1)[level.parent]
        probabilities.append(own + backoff[level.parent] * probabilities[-1][level.suffix])
        backoffs.append(backoff)
    probabilities[1][START_NUMBER] = 1e-40
    parents = np.concatenate([level.parent + start for level, start in zip(orders, starts, strict=False)])
    return Trie(
        (1 + offsets(np.bincount(parents, minlength=starts[-1]))).astype(np.int32),
        np.concatenate([[0], *(level.word for level in orders)]).astype(np.int32),
        np.concatenate([[0], *(level.suffix + start for level, start in zip(orders, starts, strict=False))]).astype(
            np.int32
        ),
        np.log(np.concatenate(probabilities)).astype(np.float32),
        np.log(np.concatenate([*backoffs, np.ones(len(orders[-1].word))])).astype(np.float32),
    )


def _count(text: Ints, words: int, order: int) -> list[_Order]:
    zeros, every = np.zeros(words, np.int64), np.arange(words)
    orders = [_Order(zeros, every, zeros, np.bincount(text, minlength=words), zeros)]
    ending = text  # the n-gram that ends at each position, or -1 if the sentence is too short there
    for length in range(2, order + 1):
        at = 1 + np.flatnonzero((ending[:-1] >= 0) & (text[1:] != START_NUMBER))
        keys, first, index, counts = np.unique(ending[at - 1] * words + text[at], True, True, True)
        parent, word = np.divmod(keys, words)
        orders.append(_Order(parent, word, ending[at[first]], counts, text[at[first] - length + 1] == START_NUMBER))
        ending = np.full(len(text), -1)
        ending[at] = index
    return orders


def _discounts(counts: Ints) -> Floats:
    """For n-grams seen once, twice, and more often."""
    seen, times = np.bincount(np.minimum(counts, 5), minlength=6)[1:5], np.arange(1, 4)
    if not seen.all():
        return _USUAL_DISCOUNTS
    discounts = times - (times + 1) * seen[0] / (seen[0] + 2 * seen[1]) * seen[1:] / seen[:-1]
    return discounts if (discounts > 0).all() else _USUAL_DISCOUNTS
