"""What the engine weighs in choosing a translation."""

#: Each feature with the weight that it has before tuning, in the order of a feature vector.
DEFAULT_WEIGHTS = {
    # Stored with each phrase pair
    "target given source": 1.2,
    "source given target": 1.6,
    "target words given source": 0.7,
    "source words given target": 0.0,
    "seen once": -1.2,
    "seen twice": -0.3,
    "unaligned source words": -0.3,
    "unaligned target words": 0.3,
    "words": 1.5,
    "phrases": 0.8,
    # Found for each sentence
    "copied": -200.0,
    "words outside the near match": -1.0,
    "bigrams of the near match": 0.8,
    # Found in the search
    "language model": 1.2,
    "joint model": 0.8,
    "jump model": 0.5,
    "distortion": -0.2,
    **{f"{kind} {side}": 0.7 for side in ("before", "after") for kind in ("monotone", "swap", "discontinuous")},
}
WORDS, PHRASES, COPIED, OUTSIDE_GUIDE, GUIDE_BIGRAMS, LANGUAGE, JOINT, JUMPS, DISTORTION, BEFORE = range(8, 18)
AFTER = BEFORE + 3
FEATURES = len(DEFAULT_WEIGHTS)

MONOTONE, SWAP, DISCONTINUOUS = range(3)
LONGEST_PHRASE = 7
DISTORTION_LIMIT = 6
