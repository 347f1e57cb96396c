"""Tune the weights: translate the tune set, add a sample of each lattice to the lists, run MIRA, and again."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import count

import numpy as np

from corpusprep.compiled import Floats, Ints, offsets
from corpusprep.mt.phrase.features import COPIED
from corpusprep.mt.phrase.inputs import Prepared
from corpusprep.mt.phrase.mira import STATISTICS, bleu_of, bleu_statistics, mira
from corpusprep.mt.phrase.model import PhraseModel
from corpusprep.mt.phrase.paths import COPY

ROUNDS = 4
_SAMPLES = 100
_EPOCHS = 15
_LONGEST_STEP = 0.003


def tune_weights(
    model: PhraseModel,
    sentences: Sequence[Prepared],
    references: Sequence[list[str]],
    seed: int,
    after_round: Callable[[], None],
) -> tuple[Floats, float]:
    """The weights of the best round, and their BLEU on the engine's tokens without case."""
    numbers: dict[str, int] = defaultdict(count().__next__)

    def numbered(words: Sequence[str]) -> Ints:
        return np.array([numbers[word.lower()] for word in words], np.int32)

    vocabulary, rng = numbered(model.language.words), np.random.default_rng(seed)
    wanted, copies = list(map(numbered, references)), [numbered(sentence.copies) for sentence in sentences]
    lists = [np.empty((0, len(model.default_weights()) + STATISTICS), np.float32)] * len(sentences)
    weights, tried = model.default_weights(), []
    for done in range(ROUNDS + 1):
        chosen = np.zeros(STATISTICS)
        for index, sentence in enumerate(sentences):
            found = model.decode(
                sentence.input, weights, samples=_SAMPLES * (done < ROUNDS), seed=int(rng.integers(1 << 31))
            )
            words = np.where(found.words == COPY, copies[index][found.linked_to], vocabulary[found.words])
            statistics = bleu_statistics(words, found.starts, wanted[index])
            chosen += statistics[0]
            rows = np.concatenate([lists[index], np.hstack([found.features, statistics])], dtype=np.float32)
            lists[index] = rows[np.unique(rows.sum(1, np.float64), return_index=True)[1]]
        tried.append((weights, 100 * bleu_of(chosen, np.zeros(STATISTICS))))
        after_round()
        if done < ROUNDS:
            weights = _improved(weights, lists, rng)
    return max(tried[1:], key=lambda result: result[1])


def _improved(weights: Floats, lists: list[Floats], rng: np.random.Generator) -> Floats:
    features, statistics = map(np.ascontiguousarray, np.hsplit(np.concatenate(lists, dtype=np.float64), [len(weights)]))
    orders = np.stack([rng.permutation(len(lists)) for _ in range(_EPOCHS)])
    starts = offsets(np.array(list(map(len, lists))))
    improved = mira(weights, features, statistics, starts, orders, _LONGEST_STEP)
    improved[COPIED] = weights[COPIED]  # a word is copied only as a last resort
    return improved
