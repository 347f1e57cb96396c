"""Judge whole document pairs by their alignment (Gotti et al. 2014, 4.1)."""

from collections.abc import Callable, Iterator

import numpy as np

from corpusprep.align.beads import Beads
from corpusprep.align.sides import Side
from corpusprep.formats.reasons import Reason
from corpusprep.profiles import Pairing

# A model that has learnt from fewer beads than these finds less evidence in one true bead, and in a whole true pair.
_WELL_TAUGHT, _TAUGHT = 300, 15
_MOST_UNPROVEN = 0.6
_TELLING = 75  # characters


def refused_documents(
    beads: Beads, src: Side, values_of: Callable[[int], list[set[str]]], learnt: int, pairing: Pairing
) -> dict[int, tuple[Reason, str]]:
    """The index of each document pair to leave out, with why.

    `values_of` gives the meanings of the values on each side of a pair; `learnt` is how many beads taught the model.
    """
    doubts = [*_unlikely(beads)] if pairing.drop_unrelated else []
    if pairing.drop_unrelated and pairing.least_evidence is not None:
        doubts += [*_unproven(beads, src, learnt, pairing.least_evidence), *_without_shared_values(beads, values_of)]
    refused = {index: (Reason.UNRELATED, detail) for index, detail in reversed(doubts)}
    if pairing.max_unaligned is not None:
        unaligned = np.bincount(beads.document[~beads.paired], minlength=len(beads.related))
        for index in np.flatnonzero(unaligned > pairing.max_unaligned).tolist():
            refused[index] = Reason.UNALIGNED_DOCUMENT, f"{unaligned[index]} sentences have no translation"
    return dict(sorted(refused.items()))


def _unlikely(beads: Beads) -> Iterator[tuple[int, str]]:
    for index in np.flatnonzero(beads.related < 0.5).tolist():
        yield index, f"the chance of a translation is {beads.related[index]:.2g}"


def _unproven(beads: Beads, src: Side, learnt: int, least_evidence: float) -> Iterator[tuple[int, str]]:
    """Any two warnings share their closing lines, which must not vouch for the rest."""
    lengths = src.lengths_of(beads.first[:, 0], beads.sizes[:, 0]) * beads.paired
    least = least_evidence * lengths / 100
    is_unproven = beads.evidence <= least * min(learnt / _WELL_TAUGHT, 1)
    length, unproven, surplus = (
        np.bincount(beads.document, weights, len(beads.related))
        for weights in (lengths, lengths * is_unproven, beads.evidence - least * min(learnt / _TAUGHT, 1))
    )
    shares = unproven / np.maximum(length, 100)
    for index in np.flatnonzero(shares > _MOST_UNPROVEN).tolist():
        yield index, f"{shares[index]:.0%} of the text shows no sign of translation"
    for index in np.flatnonzero((surplus < 0) & (length >= _TELLING)).tolist():
        yield index, "the text as a whole shows too little sign of translation"


def _without_shared_values(beads: Beads, values_of: Callable[[int], list[set[str]]]) -> Iterator[tuple[int, str]]:
    for index in np.flatnonzero(beads.related < 0.999).tolist():
        src_values, tgt_values = values_of(index)
        if min(len(src_values), len(tgt_values)) >= 2 and not src_values & tgt_values:
            yield index, "both sides have values, and they share none"
