from itertools import product

import numpy as np

from corpusprep.align.jumps import jump_probabilities, link_probabilities


def test_forward_backward_agrees_with_a_sum_over_all_alignments():
    words, places = 4, 3
    emissions, jumps = np.random.default_rng(0).random((words, places + 1)), jump_probabilities(places)
    expected, total = np.zeros((words, places + 1)), 0
    for links in product(range(places + 1), repeat=words):
        probability, last = 1, places
        for word, link in enumerate(links):
            probability *= emissions[word, link] * (jumps[last, link] if link < places else 1)
            last = link if link < places else last
        expected[range(words), links] += probability
        total += probability
    assert np.allclose(link_probabilities(emissions), expected[:, :places] / total)
