"""Batch MIRA over lists of translations, towards corpus BLEU (Cherry and Foster 2012)."""

import numpy as np

from corpusprep.compiled import Floats, Ints, inner_kernel, kernel

#: Matches of 1 to 4 words, the translation's n-grams of each length, and the reference's length.
STATISTICS = 9
_DECAY = 0.999


@kernel
def bleu_statistics(words: Ints, starts: Ints, reference: Ints) -> Floats:
    """(translations, STATISTICS) for translations that stand end to end."""
    statistics, used = np.zeros((len(starts) - 1, STATISTICS)), np.empty((4, len(reference)), np.bool_)
    for path in range(len(statistics)):
        used[:] = False
        for at in range(starts[path], starts[path + 1]):
            for order in range(min(4, starts[path + 1] - at)):
                statistics[path, 4 + order] += 1
            matched = 0  # a bit for each length
            for place in range(len(reference)):
                for order in range(min(4, starts[path + 1] - at, len(reference) - place)):
                    if words[at + order] != reference[place + order]:
                        break
                    if not used[order, place] and not matched >> order & 1:
                        used[order, place], matched = True, matched | 1 << order
                        statistics[path, order] += 1
        statistics[path, 8] = len(reference)
    return statistics


@inner_kernel
def bleu_of(first: Floats, second: Floats) -> float:
    """BLEU, from 0 to 1, of the sum of two rows of statistics."""
    precision = 1.0
    for order in range(4):
        precision *= (first[order] + second[order]) / max(first[4 + order] + second[4 + order], 1.0)
    shortness = 1 - (first[8] + second[8]) / max(first[4] + second[4], 1.0)
    return np.sqrt(np.sqrt(precision)) * (np.exp(shortness) if shortness < 0 else 1.0)


@inner_kernel
def _dot(weights: Floats, features: Floats, row: int) -> float:
    total = 0.0
    for feature in range(len(weights)):
        total += weights[feature] * features[row, feature]
    return total


@kernel
def mira(first: Floats, features: Floats, statistics: Floats, starts: Ints, orders: Ints, most_step: float) -> Floats:
    """The weights, averaged over all steps.

    The translations of sentence s are the rows from `starts[s]`. `orders` is (epochs, sentences).
    """
    weights, total, background = first.copy(), np.zeros(len(first)), np.ones(STATISTICS)
    for epoch in range(len(orders)):
        for sentence in orders[epoch]:
            hope = fear = chosen = starts[sentence]
            hope_gain = fear_gain = 0.0
            most_hope = most_fear = most_score = -1e30
            for row in range(starts[sentence], starts[sentence + 1]):
                score, gain = _dot(weights, features, row), bleu_of(background, statistics[row])
                gain *= background[8] + statistics[row, 8]
                if score + gain > most_hope:
                    hope, hope_gain, most_hope = row, gain, score + gain
                if score - gain > most_fear:
                    fear, fear_gain, most_fear = row, gain, score - gain
                if score > most_score:
                    chosen, most_score = row, score
            loss, norm = hope_gain - fear_gain - _dot(weights, features, hope) + _dot(weights, features, fear), 1e-12
            for feature in range(len(weights)):
                norm += (features[hope, feature] - features[fear, feature]) ** 2
            for feature in range(len(weights)):
                weights[feature] += min(most_step, max(loss, 0.0) / norm) * (
                    features[hope, feature] - features[fear, feature]
                )
                total[feature] += weights[feature]
            for index in range(STATISTICS):
                background[index] = _DECAY * background[index] + statistics[chosen, index]
    return total / orders.size
