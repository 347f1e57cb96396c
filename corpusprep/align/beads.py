"""Beads: the unit of a sentence alignment, one by one and as arrays."""

from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from corpusprep.align.lattice import Path
from corpusprep.align.sides import Side
from corpusprep.align.stems import number_keys
from corpusprep.compiled import Flags, Floats, Ints
from corpusprep.normalize.memo import Memo

# The log odds that two documents are a translation: a logistic regression on true and false pairs of passages from
# the gold sets, with false ones taken to be 1 in 25. The search picks the best of many beads, so luck alone gives a
# long sentence some evidence.
_PRIOR_ODDS, _PER_EVIDENCE, _LUCK, _PER_MERGE, _PER_GAP = 2.4, 0.34, 0.71, 0.54, 2.1
# The lattice takes its cues as independent, and so is too sure of itself: this scales its log odds to the gold sets.
_MODESTY = 0.72
_STEPS = 10_000


def logistic(odds: Floats) -> Floats:
    """The probability for these log odds."""
    return 1 / (1 + np.exp(-np.clip(odds, -30, 30)))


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
    chance: Floats  # (beads,) the probability that it is right, if its documents are a translation
    evidence: Floats  # (beads,) the log of how much likelier the text is for a translation than for chance
    related: Floats  # (documents,) the probability that the two sides are a translation at all

    @classmethod
    def of(cls, path: Path, src: Side, tgt: Side) -> "Beads":
        """Gather the beads of a path, and lower the scores in documents that may be unrelated."""
        slots = np.flatnonzero(path.sizes[:, 0] | path.sizes[:, 1])
        starts = np.searchsorted(slots, src.documents + tgt.documents)
        sizes, evidence = path.sizes[slots].astype(np.int64), path.evidence[slots]
        first, document = np.cumsum(sizes, axis=0) - sizes, np.repeat(np.arange(len(starts) - 1), np.diff(starts))
        paired = (sizes[:, 0] > 0) & (sizes[:, 1] > 0)
        gaps = np.bincount(
            document[~paired & (np.roll(paired, 1) | (np.diff(document, prepend=-1) > 0))], minlength=len(starts) - 1
        )
        # A sentence that comes again proves nothing new.
        sentence = src.sentence[first[paired, 0]]
        once = number_keys(document[paired] << 32 | sentence)[1]
        counted, length = np.flatnonzero(paired)[once], np.minimum(src.stems.lengths[sentence[once]] / 100, 1)
        proof = (
            _PER_EVIDENCE * evidence[counted]
            - _LUCK * length
            - _PER_MERGE * (sizes[counted, 0] + sizes[counted, 1] - 2)
        )
        gaps = np.minimum(gaps, np.bincount(document[counted], minlength=len(gaps)) + 1)
        related = logistic(_PRIOR_ODDS + np.bincount(document[counted], proof, len(gaps)) - _PER_GAP * gaps)
        chance = np.clip(path.probability[slots], 1e-9, 1 - 1e-9)
        return cls(starts, first, sizes, logistic(_MODESTY * np.log(chance / (1 - chance))), evidence, related)

    @cached_property
    def document(self) -> Ints:
        """(beads,) the document that each is in."""
        return np.repeat(np.arange(len(self.related)), np.diff(self.documents))

    @cached_property
    def paired(self) -> Flags:
        """(beads,) those with sentences on both sides."""
        return (self.sizes[:, 0] > 0) & (self.sizes[:, 1] > 0)

    @cached_property
    def score(self) -> Floats:
        """(beads,) the probability that each is right."""
        related = self.related[self.document]
        return np.where(self.paired, self.chance * related, 1 - (1 - self.chance) * related)

    def lists(self) -> list[list[Bead]]:
        """Each document's beads, with indices from its own first sentence."""
        if not len(self.first):
            return [[] for _ in self.related]
        starts = self.documents[self.document]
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
