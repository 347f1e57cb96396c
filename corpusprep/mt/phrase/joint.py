"""A small network that judges a target word by the words before it and around its source word (Devlin et al. 2014).

Each word at each place of the context has its own row of the hidden layer, so a score takes a few additions. The
source's part of that layer also predicts the jumps between the source words of neighbouring target words.
"""

from typing import NamedTuple

import numpy as np

from corpusprep.compiled import Floats, Ints, inner_kernel, kernel
from corpusprep.ngram.model import END_NUMBER, START_NUMBER

WIDTH = 128
REACH = 4  # source words on each side
SOURCE_PLACES = 2 * REACH + 1
HISTORY = 3  # target words
_FURTHEST = 4  # longer jumps are not told apart
JUMP_CLASSES = 2 * _FURTHEST + 1


class JointModel(NamedTuple):
    """Word 0 stands for one that is unknown, or not yet chosen."""

    src_rows: Ints  # (source words,)
    tgt_rows: Ints  # (target words,)
    source: Floats  # (SOURCE_PLACES, source rows, WIDTH)
    target: Floats  # (HISTORY + 1, target rows, WIDTH) the nearest word first; last, the word that is judged
    jumps: Floats  # (2 * JUMP_CLASSES, WIDTH) the jumps that arrive at a source word, then those that leave it


class SourceContexts(NamedTuple):
    """What the network makes of each token of one sentence."""

    hidden: Floats  # (tokens, WIDTH)
    jumps: Floats  # (tokens, 2 * JUMP_CLASSES) log probabilities


@inner_kernel
def word_at(tokens: Ints, start: int, end: int, at: int) -> int:
    """The word at a place in or around the sentence from `start` to `end`."""
    return START_NUMBER if at < start else END_NUMBER if at >= end else tokens[at]


@inner_kernel
def jump_class(old: int, new: int) -> int:
    """Which of the `JUMP_CLASSES` leads from one place to another."""
    return min(max(new - old, -_FURTHEST), _FURTHEST) + _FURTHEST


@inner_kernel
def predict_jumps(jumps: Floats, hidden: Floats, scores: Floats) -> None:
    """Fill `scores` with the log softmax of arrivals, and that of departures."""
    for first in (0, JUMP_CLASSES):
        total = 0.0
        for jump in range(first, first + JUMP_CLASSES):
            score = np.float32(0)
            for unit in range(WIDTH):
                score += max(hidden[unit], np.float32(0)) * jumps[jump, unit]
            scores[jump] = score
            total += np.exp(score)
        for jump in range(first, first + JUMP_CLASSES):
            scores[jump] -= np.log(total)


@kernel
def source_contexts(model: JointModel, tokens: Ints) -> SourceContexts:
    """All of the network's work that no choice of target words changes."""
    hidden, jumps = np.zeros((len(tokens), WIDTH), np.float32), np.empty((len(tokens), 2 * JUMP_CLASSES), np.float32)
    for at in range(len(tokens)):
        for place in range(SOURCE_PLACES):
            row = model.src_rows[word_at(tokens, 0, len(tokens), at + place - REACH)]
            for unit in range(WIDTH):
                hidden[at, unit] += model.source[place, row, unit]
        predict_jumps(model.jumps, hidden[at], jumps[at])
    return SourceContexts(hidden, jumps)


@inner_kernel
def word_score(model: JointModel, source: SourceContexts, at: int, history: tuple[int, int, int], word: int) -> float:
    """The log of how much likelier the word is here than it is, in general, for the source word `at`."""
    rows, target = model.tgt_rows, model.target
    first, second, third, own = rows[history[0]], rows[history[1]], rows[history[2]], rows[word]
    score = np.float32(0)
    for unit in range(WIDTH):
        hidden = source.hidden[at, unit] + target[0, first, unit] + target[1, second, unit] + target[2, third, unit]
        score += max(hidden, np.float32(0)) * target[HISTORY, own, unit]
    return score  # type: ignore[return-value]


@inner_kernel
def jump_score(source: SourceContexts, old: int, new: int) -> float:
    """How likely both source words find the jump from one to the other. The start is at -1."""
    jump = jump_class(old, new)
    return source.jumps[new, jump] + (source.jumps[old, JUMP_CLASSES + jump] if old >= 0 else 0.0)
