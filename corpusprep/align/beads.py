"""Beads: the unit of a sentence alignment, one by one and as arrays."""

from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpusprep.align.compiled import Floats, Ints
from corpusprep.align.lattice import Path
from corpusprep.align.sides import Side
from corpusprep.align.stems import number_keys
from corpusprep.normalize.memo import Memo

_PRIOR_ODDS = 4.0
_LUCK = 1.0
_STEPS = 10_000


class Bead(NamedTuple):
    """Sentences that translate each other, by index. One side is empty for a sentence that has no translation."""

    src: tuple[int, ...]
    tgt: tuple[int, ...]
    #: The probability that exactly this bead is right.
    score: float


@dataclass(frozen=True)
class Beads:
    """The beads of many documents, end to end. Positions count through all the documents."""

    documents: Ints  # (documents + 1,) where each one's beads start
    first: Ints  # (beads, 2) the first source and target position
    sizes: Ints  # (beads, 2)
    score: Floats  # (beads,)
    evidence: Floats  # (beads,) the log of how much likelier the text is for a translation than for chance
    related: Floats  # (documents,) the probability that the two sides are a translation at all

    @classmethod
    def of(cls, path: Path, src: Side, tgt: Side) -> "Beads":
        """Gather the beads of a path, and lower the scores in documents that may be unrelated."""
        slots = np.flatnonzero(path.sizes[:, 0] | path.sizes[:, 1])
        starts = np.searchsorted(slots, src.documents + tgt.documents)
        sizes, evidence = path.sizes[slots].astype(np.int64), path.evidence[slots]
        paired = (sizes[:, 0] > 0) & (sizes[:, 1] > 0)
        document = np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        # The search picks the best of many beads, so chance alone gives each a little evidence.
        odds = _PRIOR_ODDS + np.bincount(
            document, (evidence - _LUCK * (sizes[:, 0] + sizes[:, 1] - 1)) * paired, len(starts) - 1
        )
        related = 1 / (1 + np.exp(-np.clip(odds, -30, 30)))
        score = path.probability[slots]
        score = np.where(paired, score * related[document], 1 - (1 - score) * related[document])
        return cls(starts, np.cumsum(sizes, axis=0) - sizes, sizes, score, evidence, related)

    def lists(self) -> list[list[Bead]]:
        """Each document's beads, with indices from its own first sentence."""
        if not len(self.first):
            return [[] for _ in self.related]
        starts = np.repeat(self.documents[:-1], np.diff(self.documents))
        spans, scores = (
            (self.first - self.first[starts]) * 8 + self.sizes,
            np.rint(self.score * _STEPS).astype(np.int64),
        )
        # Short documents repeat the same few beads, and making each once spares the garbage collector.
        index, first = number_keys(number_keys(spans[:, 0] << 32 | spans[:, 1])[0].astype(np.int64) << 32 | scores)
        indices = Memo[int, tuple[int, ...]](lambda span: tuple(range(span // 8, span // 8 + span % 8))).__getitem__
        src, tgt = (map(indices, column) for column in spans[first].T.tolist())
        distinct = list(map(Bead, src, tgt, (scores[first] / _STEPS).tolist()))
        beads = list(map(distinct.__getitem__, index.tolist()))
        return [beads[start:end] for start, end in pairwise(self.documents.tolist())]
