"""The likeliest way through each sentence's spellings, under the language model."""

import numpy as np

from corpusprep.compiled import Flags, Floats, Ints, kernel
from corpusprep.ngram.model import END_NUMBER, START_STATE, Trie, step

_BEAM = 8


@kernel
def best_edges(trie: Trie, sentences: Ints, edges: Ints, spans: Ints, words: Ints, scores: Floats) -> Flags:
    """(edges,) those on the best paths.

    `sentences` (sentences + 1,) says where each one's tokens start, and `edges` (tokens + 1,) where each token's edges
    do. An edge covers `spans` tokens, and is one of the model's `words` with a score of its own.
    """
    chosen = np.zeros(len(words), np.bool_)
    for sentence in range(len(sentences) - 1):
        first, length = sentences[sentence], sentences[sentence + 1] - sentences[sentence]
        # For each position, its best hypotheses: score; and state, last edge, and the hypothesis before.
        best, ways = np.full((length + 1, _BEAM), -1e30), np.full((length + 1, _BEAM, 3), -1, np.int64)
        best[0, 0], ways[0, 0, 0] = 0.0, START_STATE
        for position in range(length):
            for slot in range(_BEAM):
                if ways[position, slot, 0] < 0:
                    continue
                for edge in range(edges[first + position], edges[first + position + 1]):
                    score, state = step(trie, ways[position, slot, 0], words[edge])
                    score, end = score + scores[edge] + best[position, slot], position + spans[edge]
                    if end == length:
                        score += step(trie, state, END_NUMBER)[0]
                    rival = 0  # the hypothesis with the same state, or else the worst
                    for other in range(_BEAM):
                        if ways[end, other, 0] == state:
                            rival = other
                            break
                        rival = other if best[end, other] < best[end, rival] else rival
                    if score > best[end, rival]:
                        best[end, rival] = score
                        ways[end, rival, 0], ways[end, rival, 1], ways[end, rival, 2] = state, edge, slot
        position, slot = length, int(np.argmax(best[length]))
        while position:
            edge, slot = ways[position, slot, 1], ways[position, slot, 2]
            chosen[edge] = True
            position -= spans[edge]
    return chosen
