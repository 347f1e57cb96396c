"""What the aligner learns about a corpus, and how that scores a batch of it."""

from dataclasses import dataclass, field, replace

import numpy as np

from corpusprep.align.beads import Beads
from corpusprep.align.lattice import SHAPES, WIDEST, Half, Scoring
from corpusprep.align.lexicon import Lexicon, links_for
from corpusprep.align.sides import BOUNDARIES, Side
from corpusprep.align.stems import CLOSERS, OPENERS
from corpusprep.align.weights import Weights
from corpusprep.compiled import Floats, Ints

# What a boundary is made of: whether a paragraph ends there, the closer before it and the opener after it.
_FEATURES = np.unravel_index(np.arange(BOUNDARIES), (2, CLOSERS, OPENERS))
_PARAGRAPH, _CLOSER, _OPENER = _FEATURES
# Before anything is learnt: a bead seldom spans two paragraphs, and often goes on after a semicolon or a comma.
_INSIDE = -2.5 * _PARAGRAPH + 0.7 * np.isin(_CLOSER, (4, 5, 6)) + 0.5 * (_OPENER == 2)
_EDGES = np.array([[0.0, -1.0], [-1.0, 0.7]])[np.ix_(_PARAGRAPH, _PARAGRAPH)]
_PRIOR_BEADS = 30


@dataclass(frozen=True)
class Model:
    """All that one pass hands to the next, or a sample to the rest of its corpus."""

    weights: Weights
    #: How many target characters there are for each source character.
    ratio: float
    lexicon: Lexicon
    #: How many beads it has learnt from.
    learnt: int = 0
    #: How much more than usual the lengths of a bead's two sides differ.
    looseness: float = 1.0
    #: For omissions, and for beads with more source or more target sentences: the log of observed over expected.
    surplus: tuple[float, float, float] = (0.0, 0.0, 0.0)
    inside: tuple[Floats, Floats] = (_INSIDE, _INSIDE)  # (boundaries,) for each side
    edges: Floats = field(default_factory=lambda: _EDGES)  # (boundaries, boundaries)

    def scoring(self, src: Side, tgt: Side) -> Scoring:
        """The tables that score the beads of one batch."""
        weights = self.weights
        untrained = weights.settling / (weights.settling + self.learnt)
        extra = SHAPES - 1
        merges = extra.sum(axis=1)
        shapes = -weights.merge * (merges > 0) - weights.further_merge * np.maximum(merges - 1, 0)
        shapes += extra @ np.array(self.surplus[1:]) * weights.adaptation - weights.crossing * extra.all(axis=1)
        looseness = max(self.looseness, 0.5) ** weights.adaptation
        weights = weights._replace(
            words=untrained * weights.first_words + (1 - untrained) * weights.words,
            gap_open=max(weights.gap_open - self.surplus[0] * weights.adaptation, 0.0),
            spread=weights.spread * looseness,
            short_spread=weights.short_spread * looseness,
        )
        halves = (
            _half(src, self.ratio**0.5, self.inside[0], weights),
            _half(tgt, self.ratio**-0.5, self.inside[1], weights),
        )
        links = links_for(self.lexicon, src, tgt, weights)
        return Scoring(*halves, links, shapes, self.edges * weights.edge, weights)

    def refitted(self, src: Side, tgt: Side, beads: Beads, lexicon: Lexicon) -> "Model":
        """The model that these beads suggest."""
        paired = beads.paired
        first, sizes, score = beads.first[paired], beads.sizes[paired], beads.score[paired]
        src_length, tgt_length = (side.lengths_of(first[:, k], sizes[:, k]) + 1 for k, side in enumerate((src, tgt)))
        ratio = float((score @ tgt_length + 500 * self.ratio) / (score @ src_length + 500))
        variance = self.weights.spread + 2 * self.weights.short_spread / (
            src_length * ratio**0.5 + tgt_length / ratio**0.5
        )
        deviations = np.minimum(np.log(tgt_length / src_length / ratio) ** 2 / variance, 9)
        omitted = ~paired
        gaps = np.count_nonzero(omitted & ~np.roll(omitted, 1))
        rates = np.array([gaps, *(sizes > 1).sum(axis=0)]) / np.array([0.02, 0.1, 0.1])
        surplus = np.log((rates + _PRIOR_BEADS) / (len(sizes) + _PRIOR_BEADS))
        ends = [side.boundary[first[:, k] + sizes[:, k] - 1] for k, side in enumerate((src, tgt))]
        return replace(
            self,
            ratio=ratio,
            looseness=float((deviations.sum() + _PRIOR_BEADS) / (len(deviations) + _PRIOR_BEADS)),
            lexicon=lexicon,
            learnt=len(sizes),
            surplus=tuple(np.clip(surplus, -2.5, 1.5).tolist()),
            inside=(_inside(src, first[:, 0], sizes[:, 0], score), _inside(tgt, first[:, 1], sizes[:, 1], score)),
            edges=_edges(ends[0], ends[1], score),
        )


def likely_ratios(src: Side, tgt: Side) -> list[float]:
    """First guesses at `Model.ratio`. Where the totals and the mean sentences disagree, one side either has shorter
    sentences or has text of its own, and only aligning can tell which."""
    totals = np.array([side.lengths.sum() for side in (src, tgt)]) + 1.0
    by_totals = np.log(totals[1] / totals[0])
    surplus = np.log((len(tgt.sentence) + 1) / (len(src.sentence) + 1))
    guesses = by_totals - surplus * np.array([0.0] if abs(surplus) < 0.15 else [0.0, 0.5, 1.0])
    return list(map(float, np.exp(guesses * totals.min() / (totals.min() + 1000))))  # little text proves little


def _half(side: Side, scale: float, inside: Floats, weights: Weights) -> Half:
    single = (side.lengths * scale).astype(np.float32)
    length, within = np.zeros((2, len(single), WIDEST), np.float32)
    length[:, 0] = single + 1
    boundary_score = (weights.inside * inside).astype(np.float32)[side.boundary]
    for k in range(1, WIDEST):
        length[:, k] = np.roll(length[:, k - 1], 1) + single
        within[:, k] = np.roll(within[:, k - 1] + boundary_score, 1)
    log_length = np.log(length)
    # A sum of log-normal lengths is about log-normal (Fenton 1960). Few sentences lean on typical figures.
    count = len(single) + 5
    mean = (log_length[:, 0].sum(dtype=np.float64) + 5 * 4.2) / count
    variance = (np.square(log_length[:, 0] - mean).sum() + 5 * 0.6) / count + 0.02
    sentences = np.arange(1, WIDEST + 1)
    variances = np.log1p(np.expm1(variance) / sentences)
    means = mean + np.log(sentences) + (variance - variances) / 2
    distance = np.square(log_length - means.astype(np.float32)) / (2 * variances).astype(np.float32)
    surprise = np.minimum(distance, 4) + (0.5 * np.log(2 * np.pi * variances)).astype(np.float32)
    omission = (-weights.gap - weights.gap_length * np.clip(log_length[:, 0] - mean, -3, 1)).astype(np.float32)
    stems = side.stems
    return Half(
        stems.tokens, stems.starts, side.sentence, side.boundary,
        length, log_length, surprise, within, omission,
    )  # fmt: skip


def _inside(side: Side, first: Ints, sizes: Ints, score: Floats) -> Floats:
    """For each boundary, how much likelier than others it is to lie within a bead."""
    within = sum(
        np.bincount(side.boundary[first[sizes > k] + k - 1], score[sizes > k], BOUNDARIES) for k in range(1, WIDEST)
    )
    ending = np.bincount(side.boundary[first + sizes - 1], score, BOUNDARIES)
    odds = (np.sum(within) + 1) / (ending.sum() + 10)
    expected = odds * np.exp(_INSIDE)
    prior = 2 / np.maximum(expected, odds)  # as many beads as would hold two such boundaries
    return np.log((within + prior * expected) / (ending + prior) / odds)


def _edges(src_ends: Ints, tgt_ends: Ints, score: Floats) -> Floats:
    """For each two boundaries, how much likelier than by chance a bead ends at both, feature by feature."""
    edges = np.zeros((BOUNDARIES, BOUNDARIES))
    for feature in _FEATURES:
        size = feature.max() + 1
        joint = np.bincount(feature[src_ends] * size + feature[tgt_ends], score, size * size).reshape(size, size)
        chance = np.outer(joint.sum(axis=1), joint.sum(axis=0)) / max(joint.sum(), 1)
        edges += np.log((joint + 3) / (chance + 3))[np.ix_(feature, feature)]
    return edges + _EDGES * _PRIOR_BEADS / (_PRIOR_BEADS + len(score))
