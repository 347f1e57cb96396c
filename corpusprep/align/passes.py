"""Align, learn from the confident beads, and align again."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from corpusprep.align.bands import Search
from corpusprep.align.beads import Beads, logistic
from corpusprep.align.lattice import SMALL_SHAPES
from corpusprep.align.lexicon import Lexicon, learn_lexicon
from corpusprep.align.model import Model, likely_ratios
from corpusprep.align.sides import Side
from corpusprep.align.weights import Weights
from corpusprep.compiled import Floats, Ints

#: Learning reads at most this many sentences a side, in whole documents.
SAMPLE_SENTENCES = 30_000
_SAMPLE_CELLS = 6_000_000
_LONGEST_BEAD = 10_000  # cells
_DICTIONARY_WEIGHT = 4.0
_SELF_PROOF = 1.5  # the evidence that a bead can gain just by being learnt from, even if it is wrong


def sample_of(sizes: Sequence[int], most: int = SAMPLE_SENTENCES) -> list[int]:
    """A repeatable sample of items, in order, that stops as soon as their sizes add up to `most`.

    >>> len(sample_of([10] * 100, 50))
    5
    """
    order = np.random.default_rng(0).permutation(len(sizes))
    before = np.cumsum(np.asarray(sizes)[order]) - np.asarray(sizes)[order]
    return sorted(order[before < most].tolist())


def learn(
    src: Side, tgt: Side, dictionary: Sequence[tuple[str, str]] = (), weights: Weights | None = None
) -> tuple[Model, Beads]:
    """Learn a model from these documents, and give their beads under it."""
    weights = weights or Weights()
    entries = Lexicon()
    if dictionary:
        sides = [Side.of([[entry[k] for entry in dictionary]]) for k in (0, 1)]
        first = np.arange(len(dictionary))
        texts = [side.joined(first, np.ones_like(first)) for side in sides]
        counts = np.full(len(first), _DICTIONARY_WEIGHT)
        entries = learn_lexicon(texts[0], texts[1], counts, sides[0].stems, sides[1].stems, weights)
    attempts = [(Model(weights, ratio, entries), Search(src, tgt)) for ratio in likely_ratios(src, tgt)]
    for model, search in attempts:
        search.run(model.scoring(src, tgt), SMALL_SHAPES)
    model, search = max(attempts, key=lambda attempt: attempt[1].support())
    doubted: Beads | None = None
    for is_first in (True, False):
        beads = Beads.of(search.path, src, tgt)
        if doubted and beads.evidence.sum() < doubted.evidence.sum() + _SELF_PROOF * beads.paired.sum():
            return model, replace(beads, related=doubted.related)
        if beads.score[beads.paired].sum() < beads.chance[beads.paired].sum() / 2:
            if not is_first:
                return model, beads
            # Languages that share no spelling look unrelated until something is learnt.
            doubted, beads = beads, replace(beads, related=np.ones_like(beads.related))
        lexicon = _lexicon_of(src, tgt, beads, weights, _SAMPLE_CELLS // 3 if is_first else _SAMPLE_CELLS)
        model = model.refitted(src, tgt, beads, lexicon.plus(entries))
        search.run(model.scoring(src, tgt), everywhere=is_first)
    return model, Beads.of(search.path, src, tgt)


def align_with(model: Model, src: Side, tgt: Side) -> Beads:
    """Align documents in one pass, with a model that was learnt from others like them."""
    search = Search(src, tgt)
    search.run(model.scoring(src, tgt))
    return Beads.of(search.path, src, tgt)


def score_pairs(model: Model, src: Side, tgt: Side) -> Floats:
    """For documents of one sentence a side, the probability that they translate each other, from even odds."""
    scoring = model.scoring(src, tgt)
    search = Search(src, tgt)
    search.run(scoring._replace(weights=scoring.weights._replace(gap_open=1e6)), SMALL_SHAPES)
    return logistic(Beads.of(search.path, src, tgt).evidence)


def _lexicon_of(src: Side, tgt: Side, beads: Beads, weights: Weights, most_cells: int) -> Lexicon:
    """Learn from the confident beads, each distinct one once."""
    chosen: Ints = np.flatnonzero(beads.paired & (beads.score >= weights.confident))
    keys = src.sentence[beads.first[chosen, 0]].astype(np.int64) << 32 | tgt.sentence[beads.first[chosen, 1]]
    chosen = chosen[np.sort(np.unique(keys, return_index=True)[1])]
    cells = np.prod(
        [
            np.diff(side.joined(beads.first[chosen, k], beads.sizes[chosen, k]).starts)
            for k, side in enumerate((src, tgt))
        ],
        axis=0,
    )
    chosen, cells = chosen[cells <= _LONGEST_BEAD], cells[cells <= _LONGEST_BEAD]
    chosen = chosen[sample_of(cells.tolist(), most_cells)]
    texts = [side.joined(beads.first[chosen, k], beads.sizes[chosen, k]) for k, side in enumerate((src, tgt))]
    return learn_lexicon(texts[0], texts[1], np.ones(len(chosen)), src.stems, tgt.stems, weights)
