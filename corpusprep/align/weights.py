"""The aligner's one setting for all languages. `benchmarks/fit_aligner.py` fits it on gold alignments."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Scores are natural logarithms of likelihood ratios, times a weight."""

    # What a bead's shape costs
    merge: float = 1.61  # the first extra sentence
    further_merge: float = 0.993  # each one after it
    crossing: float = 0.211  # more than one sentence on both sides
    gap_open: float = 3.0
    gap: float = 1.51  # each omitted sentence
    gap_length: float = 0.226  # times its log length, against the mean
    # Lengths
    length: float = 0.87
    spread: float = 0.0122  # the variance of the log ratio of long sentences
    short_spread: float = 0.845  # what short ones add, divided by their length
    # Words
    words: float = 0.226
    first_words: float = 0.672  # before any lexicon is learnt
    settling: float = 30.0  # how many learnt beads bring the weight halfway from there
    focus: float = 0.667  # how much of a link's weight depends on its place in the bead
    reach: float = 0.256  # how far from the diagonal that part extends
    cognate: float = 0.572
    near_cognate: float = 0.375
    smoothing: float = 2.38  # how many beads the cognates count for
    discount: float = 0.875
    rarity: float = 0.329
    least_chance: float = 0.00013  # no stem counts as rarer than this, since rare ones come in bursts
    number_miss: float = 0.2
    least_miss: float = 0.0756
    # Boundaries between sentences
    inside: float = 0.57
    edge: float = 0.578
    adaptation: float = 1.36  # how far the costs of shapes follow the documents at hand
    confident: float = 0.754  # the least score of a bead to learn from
    # Decoding
    bead_cost: float = 0.186
    omission_gain: float = 0.87
