"""Word alignment: IBM model 1 with a pull towards the diagonal (Dyer et al. 2013), trained in both directions at
once so that they agree (Liang et al. 2006)."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import chain, count, pairwise
from typing import NamedTuple

import numpy as np

from corpusprep.align.jumps import expect_jumps
from corpusprep.compiled import Floats, Ints, kernel, offsets

#: How hard the diagonal pulls in each round. Words choose freely first, or a fixed reordering would never be learnt.
TENSIONS = (0.0, 0.0, 2.0, 4.0, 4.0)
JUMP_ROUNDS = 3
UNALIGNED = 0.15
_ONCE = 0.05  # the strength of two words that met only once


class Sentences(NamedTuple):
    """Sentences of numbered words, end to end."""

    tokens: Ints  # (tokens,)
    starts: Ints  # (sentences + 1,)
    vocabulary: int

    @classmethod
    def of(cls, sentences: Sequence[Sequence[str]]) -> "Sentences":
        """Number the words by first appearance."""
        numbers: dict[str, int] = defaultdict(count().__next__)
        tokens = np.fromiter(map(numbers.__getitem__, chain.from_iterable(sentences)), np.int32)
        return cls(tokens, offsets(np.fromiter(map(len, sentences), np.int64, len(sentences))), len(numbers))


@dataclass(frozen=True)
class WordModel:
    """What training found about each pair of words that met more than once, or are kin."""

    src: Ints  # (pairs,) the source word
    tgt: Ints  # (pairs,)
    links: Floats  # (pairs,) how often they translate each other, in expectation
    meetings: Ints  # (pairs,) in how many sentence pairs they met
    src_counts: Floats  # (source words,)
    tgt_counts: Floats  # (target words,)
    #: (cells,) for each sentence pair, row by row, the probability that a source and a target token are linked.
    posteriors: Floats


def train_words(
    src: Sentences,
    tgt: Sentences,
    weights: Floats | None = None,
    kin: tuple[Ints, Ints] | None = None,
    tensions: Sequence[float] = TENSIONS,
    jumps: int = 0,
) -> WordModel:
    """Learn from sentence pairs, each counted `weights` times. Words with the same `kin` key start out as likelier.

    After a round for each tension come `jumps` rounds of a hidden Markov model, which is slower and links better.
    """
    weights = np.ones(len(src.starts) - 1) if weights is None else weights.astype(np.float64)
    src_counts, tgt_counts = (
        np.bincount(side.tokens, np.repeat(weights, np.diff(side.starts)), side.vocabulary).astype(np.float64)
        for side in (src, tgt)
    )
    src_kin, tgt_kin = kin or (np.full(src.vocabulary, -1), np.zeros(tgt.vocabulary, np.int64))
    grids = offsets(np.diff(src.starts) * np.diff(tgt.starts))
    cells, (src_words, tgt_words, meetings) = _word_pairs(
        src, tgt, grids, weights, np.argsort(src.tokens, kind="stable"), src_kin, tgt_kin
    )
    related = src_kin[src_words] == tgt_kin[tgt_words]
    # The first guess is how much of their time two words spend together; later rounds count links.
    links = 0.3 * meetings.astype(np.float64) ** 2 / np.maximum(src_counts[src_words], tgt_counts[tgt_words])
    src_figures, tgt_figures = (
        np.stack([1 / (counts + 1), counts * UNALIGNED / max(counts.sum(), 1)])
        .astype(np.float32)[:, side.tokens]
        .copy()
        for side, counts in ((src, src_counts), (tgt, tgt_counts))
    )
    posteriors = np.empty(len(cells), np.float32)
    for tension in (*tensions, *[None] * jumps):
        strength = np.append(_ONCE, links * (1 - 0.8 / meetings) + related + 1e-4).astype(np.float32)
        if tension is None:
            expect_jumps(src.starts, tgt.starts, cells, strength, src_figures, tgt_figures, posteriors)
        else:
            _expect(src.starts, tgt.starts, cells, strength, src_figures, tgt_figures, tension, posteriors)
        links = _count_links(cells, grids, weights, posteriors, len(strength))[1:]
    return WordModel(src_words, tgt_words, links, meetings, src_counts, tgt_counts, posteriors)


def align_words(
    pairs: Iterable[tuple[Sequence[str], Sequence[str]]], least: float = 0.3
) -> list[list[tuple[int, int]]]:
    """For each pair of token lists, the (source, target) positions whose link has at least this probability.

    >>> pairs = [("red car", "voiture rouge"), ("red wine", "vin rouge"), ("a car", "une voiture"), ("wine", "vin")] * 2
    >>> align_words([(src.split(), tgt.split()) for src, tgt in pairs])[0]
    [(0, 1), (1, 0)]
    """
    pairs = list(pairs)
    src, tgt = (Sentences.of([pair[side] for pair in pairs]) for side in (0, 1))
    rows, columns, _ = word_links(src, tgt, least)
    pair = np.searchsorted(src.starts, rows, "right") - 1
    links = list(zip((rows - src.starts[pair]).tolist(), (columns - tgt.starts[pair]).tolist(), strict=True))
    return [links[start:end] for start, end in pairwise(np.searchsorted(rows, src.starts).tolist())]


def word_links(
    src: Sentences, tgt: Sentences, least: float, weights: Floats | None = None, kin: tuple[Ints, Ints] | None = None
) -> tuple[Ints, Ints, Floats]:
    """The source token, the target token and the probability of each link that has at least this probability."""
    widths = np.diff(tgt.starts)
    grids = offsets(np.diff(src.starts) * widths)
    posteriors = train_words(src, tgt, weights, kin, jumps=JUMP_ROUNDS).posteriors
    linked = np.flatnonzero(posteriors >= least)
    pair = np.searchsorted(grids, linked, "right") - 1
    rows, columns = np.divmod(linked - grids[pair], widths[pair])
    return src.starts[pair] + rows, tgt.starts[pair] + columns, posteriors[linked]


@kernel
def _word_pairs(
    src: Sentences, tgt: Sentences, grids: Ints, weights: Floats, by_word: Ints, src_kin: Ints, tgt_kin: Ints
) -> tuple[Ints, Ints]:
    """Number from 1 the pairs of words that meet more than once or are kin. `by_word` sorts the source tokens.

    Gives (cells,) the number in each cell of each sentence pair's grid, or 0; and (3, pairs) their words and meetings.
    """
    pair_of = np.empty(len(src.tokens), np.int32)
    for pair in range(len(weights)):
        pair_of[src.starts[pair] : src.starts[pair + 1]] = pair
    cells, found, count = np.empty(grids[-1], np.int32), np.empty((grids[-1], 3), np.int32), 0
    # For each target word: the source word and the sentence pair that it last met, how often, and their number.
    met = np.full((tgt.vocabulary, 4), -1, np.int32)
    start = 0
    while start < len(by_word):
        word, end = src.tokens[by_word[start]], start
        while end < len(by_word) and src.tokens[by_word[end]] == word:
            pair, end = pair_of[by_word[end]], end + 1
            for other in tgt.tokens[tgt.starts[pair] : tgt.starts[pair + 1]]:
                if met[other, 0] != word:
                    met[other, 0], met[other, 1], met[other, 2], met[other, 3] = word, -1, 0, 0
                met[other, 2] += (met[other, 1] != pair) * int(np.ceil(weights[pair]))
                met[other, 1] = pair
        for token in by_word[start:end]:
            pair = pair_of[token]
            cell = grids[pair] + (token - src.starts[pair]) * (tgt.starts[pair + 1] - tgt.starts[pair])
            for other in tgt.tokens[tgt.starts[pair] : tgt.starts[pair + 1]]:
                if not met[other, 3] and (met[other, 2] > 1 or src_kin[word] == tgt_kin[other]):
                    found[count, 0], found[count, 1], found[count, 2] = word, other, met[other, 2]
                    count += 1
                    met[other, 3] = count
                cells[cell] = met[other, 3]
                cell += 1
        start = end
    return cells, found[:count].T.astype(np.int64)


@kernel
def _expect(
    src_starts: Ints,
    tgt_starts: Ints,
    cells: Ints,  # (cells,) the word pair of each
    strength: Floats,  # (word pairs,)
    src_figures: Floats,  # (2, source tokens): one over the word's count, and its chance with no link
    tgt_figures: Floats,
    tension: float,
    posteriors: Floats,  # out (cells,) the geometric mean of the two directions' probabilities
) -> None:
    one, cell = np.float32(1), 0
    columns, places = np.empty(tgt_figures.shape[1], np.float32), np.empty(tgt_figures.shape[1], np.float32)
    for pair in range(len(src_starts) - 1):
        i0, j0 = src_starts[pair], tgt_starts[pair]
        n, m = src_starts[pair + 1] - i0, tgt_starts[pair + 1] - j0
        rarity = tgt_figures[0, j0 : j0 + m]
        for j in range(m):
            columns[j], places[j] = tgt_figures[1, j0 + j] * n, tension * (j + 0.5) / m
        for i in range(n):
            row, pairs = posteriors[cell + i * m : cell + i * m + m], cells[cell + i * m : cell + i * m + m]
            place, own_rarity = np.float32(tension * (i + 0.5) / n), src_figures[0, i0 + i]
            total = np.float32(src_figures[1, i0 + i] * m)
            for j in range(m):
                row[j] = strength[np.uint32(pairs[j])]
            for j in range(m):
                row[j] /= np.float32(0.5) + (place - places[j]) * (place - places[j])
                columns[j] += row[j] * own_rarity
                total += row[j] * rarity[j]
            scale = np.sqrt(own_rarity / total)
            for j in range(m):
                row[j] *= scale
        for j in range(m):
            columns[j] = np.sqrt(rarity[j] / columns[j])
        for _ in range(n):
            row = posteriors[cell : cell + m]
            for j in range(m):
                row[j] = min(row[j] * columns[j], one)
            cell += m


@kernel
def _count_links(cells: Ints, grids: Ints, weights: Floats, posteriors: Floats, pairs: int) -> Floats:
    links = np.zeros(pairs)
    for pair in range(len(weights)):
        for cell in range(grids[pair], grids[pair + 1]):
            if posteriors[cell] > 0.02:
                links[cells[cell]] += weights[pair] * posteriors[cell]
    return links
