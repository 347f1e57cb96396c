"""Beam search with cube pruning (Huang and Chiang 2007). Its time is linear in the length of the sentence.

No phrase may end further than the distortion limit past the first untranslated word. So the words that a hypothesis
covers are that `gap` and a few bits, however long the sentence is.
"""

import heapq
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from corpusprep.compiled import Flags, Floats, Ints, inner_kernel, kernel
from corpusprep.mt.phrase.features import (
    AFTER,
    BEFORE,
    DISCONTINUOUS,
    DISTORTION,
    JOINT,
    JUMPS,
    LANGUAGE,
    LONGEST_PHRASE,
    MONOTONE,
    SWAP,
)
from corpusprep.mt.phrase.options import Context, Judges, Options, continued
from corpusprep.ngram.model import END_NUMBER, START_NUMBER, START_STATE, step

Hypotheses: TypeAlias = NDArray[Any]
HYPOTHESIS = np.dtype(
    [
        *[
            (name, np.float64) for name in ("score", "language", "joint", "jumps")
        ],  # the last three are of its own phrase
        *[(name, np.int64) for name in ("previous", "option", "gap", "bits", "state", "link")],
        *[(name, np.int64) for name in ("first", "second", "third")],  # the last words, nearest first
        ("rival", np.int64),  # the next of those that were recombined with it, or 0
    ]
)


class Lattice(NamedTuple):
    """Hypothesis 0 is the empty one."""

    hypotheses: Hypotheses
    #: The best whole translation, whose rivals are all the others; or 0 if the beam held only dead ends.
    best: int


@inner_kernel
def turn(options: Options, previous: int, option: int) -> tuple[int, int]:
    """The distance and the orientation from one option, or from -1 at the start, to the next."""
    start, end = (options.span[previous, 0], options.span[previous, 1]) if previous >= 0 else (-1, 0)
    jump = abs(options.span[option, 0] - end)
    return jump, MONOTONE if not jump else SWAP if options.span[option, 1] == start else DISCONTINUOUS


@inner_kernel
def _turn_score(options: Options, weights: Floats, previous: int, option: int) -> float:
    jump, orientation = turn(options, previous, option)
    score = weights[DISTORTION] * jump + weights[BEFORE + orientation] * options.orientations[option, orientation]
    return (
        score + (previous >= 0) * weights[AFTER + orientation] * options.orientations[max(previous, 0), 3 + orientation]
    )


@inner_kernel
def _covering(gap: int, bits: int, start: int, end: int) -> tuple[int, int]:
    bits |= ((1 << (end - start)) - 1) << (start - gap)
    while bits & 1:
        gap, bits = gap + 1, bits >> 1
    return gap, bits


@kernel
def _future_scores(options: Options, size: int) -> Floats:
    """(size + 1, LONGEST_PHRASE + 1) the best estimate for the words from each place: to the end, or so many."""
    future = np.full((size + 1, LONGEST_PHRASE + 1), -1e30)
    future[size, 0] = 0
    for start in range(size - 1, -1, -1):
        for length in range(1, min(LONGEST_PHRASE, size - start) + 1):
            span = start * LONGEST_PHRASE + length - 1
            if options.starts[span] < options.starts[span + 1]:
                own = options.estimate[options.ranked[options.starts[span]]]
                future[start, length] = max(future[start, length], own)
                future[start, 0] = max(future[start, 0], own + future[start + length, 0])
                for rest in range(1, LONGEST_PHRASE - length + 1):
                    future[start, length + rest] = max(future[start, length + rest], own + future[start + length, rest])
    return future


@inner_kernel
def _future(future: Floats, gap: int, bits: int) -> float:
    score = 0.0
    while bits:
        length = 0
        while not bits & 1:
            length, bits = length + 1, bits >> 1
        score, gap, bits = score + (future[gap, length] if length else 0.0), gap + length + 1, bits >> 1
    return score + future[gap, 0]


@kernel
def search(
    judges: Judges,
    options: Options,
    weights: Floats,
    tied: Flags,  # (tokens + 1,) whether a token must be translated right after the one before it
    limit: int,
    beam: int,
) -> Lattice:
    """Stack k holds the hypotheses that cover k words, and takes the `beam` most promising ways to get there."""
    size = len(tied) - 1
    future, pool, count = _future_scores(options, size), np.zeros(size * beam + 1, HYPOTHESIS), 1
    pool[0]["option"], pool[0]["link"], pool[0]["state"] = -1, -1, START_STATE
    pool[0]["first"] = pool[0]["second"] = pool[0]["third"] = START_NUMBER
    stacks, heights = np.zeros((size + 1, beam), np.int64), np.zeros(size + 1, np.int64)
    heights[0] = 1
    for covered in range(1, size + 1):
        # Each way is its promise (negated), the hypothesis that it extends, and the rank of its option.
        ways = [(0.0, 0, 0) for _ in range(0)]
        for length in range(1, min(covered, LONGEST_PHRASE) + 1):
            for index in stacks[covered - length, : heights[covered - length]]:
                old = pool[index]
                last = options.span[old["option"], 1] if index else 0
                for start in range(old["gap"], min(old["gap"] + limit, size - length) + 1):
                    end, span = start + length, start * LONGEST_PHRASE + length - 1
                    if (
                        options.starts[span] == options.starts[span + 1]
                        or (old["bits"] >> (start - old["gap"])) & ((1 << length) - 1)
                        or (start > old["gap"] and end - old["gap"] > limit)
                        or (start != last and (tied[start] or tied[last]))
                    ):
                        continue
                    option = options.ranked[options.starts[span]]
                    gap, bits = _covering(old["gap"], old["bits"], start, end)
                    ahead = _future(future, gap, bits) + weights[DISTORTION] * abs(end - gap)
                    promise = old["score"] + _turn_score(options, weights, old["option"], option) + ahead
                    ways.append((-promise - options.estimate[option], index, options.starts[span]))
        heapq.heapify(ways)
        for _ in range(beam):
            if not ways:
                break
            cost, index, rank = heapq.heappop(ways)
            option = options.ranked[rank]
            _extend(judges, options, weights, pool, index, option, count, covered == size)
            heights[covered] = _recombine(pool, stacks[covered], heights[covered], count, covered == size)
            count += 1
            start, end = options.span[option, 0], options.span[option, 1]
            if rank + 1 < options.starts[start * LONGEST_PHRASE + end - start]:
                cost += options.estimate[option] - options.estimate[options.ranked[rank + 1]]
                heapq.heappush(ways, (cost, index, rank + 1))
    return Lattice(pool[:count], stacks[size, 0])


@inner_kernel
def _extend(
    judges: Judges,
    options: Options,
    weights: Floats,
    pool: Hypotheses,
    index: int,
    option: int,
    fresh: int,
    is_whole: bool,
) -> None:
    old, new = pool[index], pool[fresh]
    before = Context(old["state"], (old["first"], old["second"], old["third"]), old["link"])
    new["language"], new["joint"], new["jumps"], after = continued(judges, options, option, before)
    if is_whole:
        new["language"] += step(judges.language, after.state, END_NUMBER)[0]
    new["previous"], new["option"], new["state"], new["link"] = index, option, after.state, after.link
    new["first"], new["second"], new["third"] = after.history
    new["gap"], new["bits"] = _covering(old["gap"], old["bits"], options.span[option, 0], options.span[option, 1])
    new["score"] = old["score"] + options.score[option] + _turn_score(options, weights, old["option"], option)
    new["score"] += weights[LANGUAGE] * new["language"] + weights[JOINT] * new["joint"] + weights[JUMPS] * new["jumps"]


@inner_kernel
def _recombine(pool: Hypotheses, stack: Ints, height: int, fresh: int, is_whole: bool) -> int:
    """Of two hypotheses with the same future, only the better stays on the stack. Gives the stack's new height."""
    new = pool[fresh]
    for place in range(height):
        old = pool[stack[place]]
        if is_whole or (
            old["option"] == new["option"]
            and (old["gap"], old["bits"], old["state"]) == (new["gap"], new["bits"], new["state"])
            and (old["second"], old["third"]) == (new["second"], new["third"])
        ):
            if new["score"] > old["score"]:
                new["rival"], stack[place] = stack[place], fresh
            else:
                new["rival"], old["rival"] = old["rival"], fresh
            return height
    stack[height] = fresh
    return height + 1
