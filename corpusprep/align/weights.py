"""The aligner's one setting for all languages. `benchmarks/fit_aligner.py` fits it on gold alignments."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Scores are natural logarithms of likelihood ratios, times a weight."""

    # What a bead's shape costs
    merge: float = 2.01  # the first extra sentence
    further_merge: float = 0.735  # each one after it
    crossing: float = 0.209  # more than one sentence on both sides
    gap_open: float = 3.05
    gap: float = 1.21  # each omitted sentence
    gap_length: float = 0.277  # times its log length, against the mean
    # Lengths
    length: float = 0.809
    spread: float = 0.0135  # the variance of the log ratio of long sentences
    short_spread: float = 2.63  # what short ones add, divided by their length
    # Words
    words: float = 0.378
    first_words: float = 0.44  # before any lexicon is learnt
    settling: float = 26.7  # how many learnt beads bring the weight halfway from there
    focus: float = 0.692  # how much of a link's weight depends on its place in the bead
    reach: float = 0.255  # how far from the diagonal that part extends
    cognate: float = 0.662
    near_cognate: float = 0.502
    smoothing: float = 4.37  # how many beads the cognates count for
    discount: float = 0.893
    rarity: float = 0.434
    least_chance: float = 0.000122  # no stem counts as rarer than this, since rare ones come in bursts
    number_miss: float = 0.109
    least_miss: float = 0.096
    # Boundaries between sentences
    inside: float = 0.561
    edge: float = 0.875
    adaptation: float = 0.511  # how far the costs of shapes follow the documents at hand
    confident: float = 0.571  # the least score of a bead to learn from
    # Decoding
    bead_cost: float = 0.202
    omission_gain: float = 0.503
