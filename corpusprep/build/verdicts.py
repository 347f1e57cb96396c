"""Judge whole document pairs by their alignment (Gotti et al. 2014, 4.1)."""

from collections.abc import Callable

import numpy as np

from corpusprep.align.beads import Beads
from corpusprep.align.sides import Side
from corpusprep.formats.reasons import Reason
from corpusprep.profiles import Pairing

_WELL_TAUGHT = 300  # beads; a model that has learnt from fewer finds less evidence in a true pair
_MOST_UNPROVEN = 0.6


def refused_documents(
    beads: Beads, src: Side, values_of: Callable[[int], list[set[str]]], learnt: int, pairing: Pairing
) -> dict[int, tuple[Reason, str]]:
    """The index of each document pair to leave out, with why.

    `values_of` gives the meanings of the values on each side of a pair; `learnt` is how many beads taught the model.
    """
    count = len(beads.related)
    document, refused = np.repeat(np.arange(count), np.diff(beads.documents)), {}
    if pairing.drop_unrelated:
        for index in np.flatnonzero(beads.related < 0.5).tolist():
            refused[index] = Reason.UNRELATED, f"the chance of a translation is {beads.related[index]:.2g}"
    if pairing.drop_unrelated and pairing.least_evidence is not None:
        # Any two warnings share their closing lines, which must not vouch for the rest.
        lengths = src.lengths_of(beads.first[:, 0], beads.sizes[:, 0]) * beads.paired
        least = pairing.least_evidence * min(learnt / _WELL_TAUGHT, 1) * lengths / 100
        unproven = np.bincount(document, lengths * (beads.evidence <= least), count)
        shares = unproven / np.maximum(np.bincount(document, lengths, count), 100)
        for index in np.flatnonzero(shares > _MOST_UNPROVEN).tolist():
            refused.setdefault(
                index, (Reason.UNRELATED, f"{shares[index]:.0%} of the text shows no sign of translation")
            )
        for index in np.flatnonzero(beads.related < 0.999).tolist():
            src_values, tgt_values = values_of(index)
            if min(len(src_values), len(tgt_values)) >= 2 and not src_values & tgt_values:
                refused.setdefault(index, (Reason.UNRELATED, "both sides have values, and they share none"))
    if pairing.max_unaligned is not None:
        unaligned = np.bincount(document[~beads.paired], minlength=count)
        for index in np.flatnonzero(unaligned > pairing.max_unaligned).tolist():
            refused[index] = Reason.UNALIGNED_DOCUMENT, f"{unaligned[index]} sentences have no translation"
    return dict(sorted(refused.items()))
