"""Word links from a hidden Markov model, in which neighbours tend to link to neighbours (Vogel et al. 1996)."""

import numpy as np

from corpusprep.compiled import Floats, Ints, kernel


@kernel
def expect_jumps(
    src_starts: Ints,
    tgt_starts: Ints,
    cells: Ints,  # (cells,) the word pair of each
    strength: Floats,  # (word pairs,)
    src_figures: Floats,  # (2, source tokens): one over the word's count, and its chance with no link
    tgt_figures: Floats,
    posteriors: Floats,  # out (cells,) the geometric mean of the two directions' probabilities
) -> None:
    """One expectation step over all sentence pairs, in both directions."""
    cell = 0
    for pair in range(len(src_starts) - 1):
        i0, j0 = src_starts[pair], tgt_starts[pair]
        n, m = src_starts[pair + 1] - i0, tgt_starts[pair + 1] - j0
        to_target, to_source = np.empty((m, n + 1)), np.empty((n, m + 1))
        for i in range(n):
            for j in range(m):
                own = strength[cells[cell + i * m + j]]
                to_target[j, i], to_target[j, n] = own * src_figures[0, i0 + i], tgt_figures[1, j0 + j]
                to_source[i, j], to_source[i, m] = own * tgt_figures[0, j0 + j], src_figures[1, i0 + i]
        forward, backward = link_probabilities(to_target), link_probabilities(to_source)
        for i in range(n):
            for j in range(m):
                posteriors[cell + i * m + j] = np.sqrt(forward[j, i] * backward[i, j])
        cell += n * m


@kernel
def jump_probabilities(places: int) -> Floats:
    """(places + 1, places) from each place, and last from the start, to each. The next place is the likeliest."""
    jumps = np.empty((places + 1, places))
    for old in range(places + 1):
        total = 0.0
        for new in range(places):
            distance = new - (old if old < places else -1) - 1
            jumps[old, new] = (0.35 if distance > 0 else 0.22) / distance**2 if distance else 1.0
            total += jumps[old, new]
        for new in range(places):
            jumps[old, new] /= total
    return jumps


@kernel
def link_probabilities(emissions: Floats) -> Floats:
    """(words, places) by forward-backward. The last column of `emissions` is for no link, which stays in its place."""
    words, places = emissions.shape[0], emissions.shape[1] - 1
    jumps, linked, scales = jump_probabilities(places), np.zeros((words, places)), np.empty(words)
    state, later = np.zeros(places + 1), np.ones(places + 1)
    state[places] = 1
    for word in range(words):
        for old in range(places + 1):
            for new in range(places):
                linked[word, new] += state[old] * jumps[old, new]
            state[old] *= emissions[word, places]
        total = state[places] + 1e-300
        for new in range(places):
            linked[word, new] *= emissions[word, new]
            state[new] += linked[word, new]
            total += state[new]
        scales[word] = 1 / total
        for old in range(places + 1):
            state[old] *= scales[word]
    for word in range(words - 1, -1, -1):
        for new in range(places):
            linked[word, new] *= later[new] * scales[word]
            state[new] = later[new] * emissions[word, new]
        for old in range(places + 1):
            total = later[old] * emissions[word, places]
            for new in range(places):
                total += jumps[old, new] * state[new]
            later[old] = total * scales[word]
    return linked
