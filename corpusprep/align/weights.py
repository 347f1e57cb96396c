"""The aligner's one setting for all languages. `benchmarks/fit_aligner.py` fits it on gold alignments."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Scores are natural logarithms of likelihood ratios, times a weight."""

    # What a bead's shape costs
    merge: float = 2.2  # the first extra sentence
    further_merge: float = 1.6  # each one after it
    crossing: float = 0.3  # more than one sentence on both sides
    gap_open: float = 2.5
    gap: float = 1.5  # each omitted sentence
    gap_length: float = 0.2  # times its log length, against the mean
    # Lengths
    length: float = 1.0
    spread: float = 0.015  # the variance of the log ratio of long sentences
    short_spread: float = 2.0  # what short ones add, divided by their length
    # Words
    words: float = 0.4
    first_words: float = 0.5  # before any lexicon is learnt
    focus: float = 0.6  # how much of a link's weight depends on its place in the bead
    reach: float = 0.35  # how far from the diagonal that part extends
    cognate: float = 0.6
    near_cognate: float = 0.5
    smoothing: float = 2.0  # how many beads the cognates count for
    discount: float = 0.85
    rarity: float = 0.5
    least_chance: float = 0.0005  # no stem counts as rarer than this, since rare ones come in bursts
    least_miss: float = 0.1
    # Boundaries between sentences
    inside: float = 1.0
    edge: float = 0.5
    adaptation: float = 0.5  # how far the costs of shapes follow the documents at hand
    confident: float = 0.5  # the least score of a bead to learn from
    # Decoding
    bead_cost: float = 0.2
    omission_gain: float = 0.6
