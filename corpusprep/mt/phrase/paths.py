"""Read translations off a search's lattice: the best one, and for tuning a sample of good ones."""

from typing import NamedTuple

import numpy as np

from corpusprep.compiled import Floats, Ints, kernel
from corpusprep.mt.phrase.features import (
    AFTER,
    BEFORE,
    COPIED,
    DISTORTION,
    FEATURES,
    JOINT,
    JUMPS,
    LANGUAGE,
    LONGEST_PHRASE,
)
from corpusprep.mt.phrase.options import Options
from corpusprep.mt.phrase.search import Lattice, turn

COPY = -1


class Paths(NamedTuple):
    """Translations end to end. The first is the best."""

    starts: Ints  # (paths + 1,)
    words: Ints  # (words,) or COPY
    linked_to: Ints  # (words,) each word's place in the source
    features: Floats  # (paths, FEATURES)


@kernel
def paths(lattice: Lattice, options: Options, size: int, count: int, temperature: float, seed: int) -> Paths:
    """All but the first take a rival at random wherever there is one (Chatterjee and Cancedda 2010)."""
    np.random.seed(seed)
    pool, chain = lattice.hypotheses, np.empty(size, np.int64)
    starts, features = np.zeros(count + 1, np.int64), np.zeros((count, FEATURES))
    words, linked_to = (
        np.empty(count * size * LONGEST_PHRASE, np.int32),
        np.empty(count * size * LONGEST_PHRASE, np.int32),
    )
    for path in range(count):
        index, phrases = lattice.best, 0
        while index:
            rival, best, total = pool[index]["rival"] if path else 0, pool[index]["score"], 1.0
            while rival:
                weight = np.exp((pool[rival]["score"] - best) / temperature)
                total += weight
                index = rival if np.random.random() * total < weight else index
                rival = pool[rival]["rival"]
            chain[phrases], phrases, index = index, phrases + 1, pool[index]["previous"]
        at, previous = starts[path], -1
        for index in chain[:phrases][::-1]:
            option = pool[index]["option"]
            for word in range(options.length[option]):
                words[at] = COPY if options.features[option, COPIED] else options.words[option, word]
                linked_to[at], at = options.linked_to[option, word], at + 1
            for feature in range(LANGUAGE):
                features[path, feature] += options.features[option, feature]
            jump, orientation = turn(options, previous, option)
            features[path, LANGUAGE] += pool[index]["language"]
            features[path, JUMPS] += pool[index]["jumps"]
            features[path, JOINT] += pool[index]["joint"]
            features[path, DISTORTION] += jump
            features[path, BEFORE + orientation] += options.orientations[option, orientation]
            if previous >= 0:
                features[path, AFTER + orientation] += options.orientations[previous, 3 + orientation]
            previous = option
        starts[path + 1] = at
    return Paths(starts, words[: starts[-1]], linked_to[: starts[-1]], features)
