"""The aligner's one setting for all languages. `benchmarks/fit_aligner.py` fits it on gold alignments."""

from typing import NamedTuple


class Weights(NamedTuple):
    """Scores are natural logarithms of likelihood ratios, times a weight."""

    # What a bead's shape costs
    merge: float = 1.63  # the first extra sentence
    further_merge: float = 0.912  # each one after it
    crossing: float = 0.199  # more than one sentence on both sides
    gap_open: float = 3.22
    gap: float = 1.35  # each omitted sentence
    gap_length: float = 0.225  # times its log length, against the mean
    # Lengths
    length: float = 0.851
    spread: float = 0.015  # the variance of the log ratio of long sentences
    short_spread: float = 1.27  # what short ones add, divided by their length
    # Words
    words: float = 0.262
    first_words: float = 0.554  # before any lexicon is learnt
    settling: float = 31.2  # how many learnt beads bring the weight halfway from there
    focus: float = 0.678  # how much of a link's weight depends on its place in the bead
    reach: float = 0.247  # how far from the diagonal that part extends
    cognate: float = 0.603
    near_cognate: float = 0.4
    smoothing: float = 3.13  # how many beads the cognates count for
    discount: float = 0.863
    rarity: float = 0.353
    least_chance: float = 0.00014  # no stem counts as rarer than this, since rare ones come in bursts
    number_miss: float = 0.148
    least_miss: float = 0.1
    # Boundaries between sentences
    inside: float = 0.622
    edge: float = 0.639
    adaptation: float = 0.955  # how far the costs of shapes follow the documents at hand
    confident: float = 0.676  # the least score of a bead to learn from
    # Decoding
    bead_cost: float = 0.178
    omission_gain: float = 0.703
