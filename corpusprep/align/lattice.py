"""Score the beads in a band of the grid, and find each one's probability (Gale and Church 1993; Moore 2002).

Cell (i, j) stands for "i source and j target sentences are used up". A bead is a step between two cells. A run of
omissions is a state of its own, so that a missing chapter costs little more for each sentence.
"""

from typing import NamedTuple

import numpy as np

from corpusprep.align.lexicon import MOST_LINKS, Links
from corpusprep.align.stems import MOST_TOKENS
from corpusprep.align.weights import Weights
from corpusprep.compiled import Flags, Floats, Ints, inner_kernel, kernel

WIDEST = 5
SHAPES = np.array(
    [
        *[(1, 1), (1, 2), (2, 1)],
        *[(2, 2), (1, 3), (3, 1), (2, 3), (3, 2), (1, 4), (4, 1), (3, 3), (2, 4), (4, 2), (1, 5), (5, 1)],
    ]
)
SMALL_SHAPES = 3

_NEVER = -1e30
_NEGLIGIBLE = 12.0
_RING = 1 << (WIDEST * MOST_TOKENS * MOST_LINKS).bit_length()
_BEAM = 15.0
_WIDEST_BEAM_ROW = 16
_WORST_LENGTH = -8.0


class Half(NamedTuple):
    """One side, as the kernels read it. Column k of a table is about the k + 1 sentences that end at a position."""

    tokens: Ints
    starts: Ints  # (distinct sentences + 1,)
    sentence: Ints  # (positions,)
    boundary: Ints  # (positions,)
    length: Floats  # (positions, WIDEST), in the same unit on both sides
    log_length: Floats  # (positions, WIDEST)
    surprise: Floats  # (positions, WIDEST) how unlikely that length is for sentences taken at random
    inside: Floats  # (positions, WIDEST) the score of the boundaries within
    omission: Floats  # (positions,) the score of leaving it out


class Scoring(NamedTuple):
    """All that gives a bead its score."""

    src: Half
    tgt: Half
    links: Links
    shapes: Floats  # (shapes,) log prior
    edges: Floats  # (boundaries, boundaries) the score of a bead that ends at these two
    weights: Weights


class Path(NamedTuple):
    """Beads by slot: the sum of their first source and target position. Other slots have no size."""

    sizes: Ints  # (slots, 2)
    probability: Floats  # (slots,)
    evidence: Floats  # (slots,) the score without the cost of the shape
    at_edge: Flags  # (slots,) whether it ends on the edge of the band, beyond which a better path may lie


class _Index(NamedTuple):
    """For each target stem, a chain of the latest source tokens that may translate it, newest first."""

    newest: Ints  # (target stems,) entry number
    older: Ints  # (_RING,) entry number
    token: Ints  # (_RING,) the source token's running number
    link: Ints  # (_RING,)
    marks: Ints  # (8, 2) the entry and token numbers at the start of each of the latest sentences
    miss: Floats  # (_RING,) by running token number
    explained: Floats  # (WIDEST * MOST_TOKENS,) scratch


@inner_kernel
def _add(a: float, b: float) -> float:
    high, low = max(a, b), min(a, b)
    return high if high - low > _NEGLIGIBLE or low <= _NEVER else high + np.log1p(np.exp(low - high))


@inner_kernel
def _enter(index: _Index, src: Half, links: Links, position: int, row: int) -> None:
    """Add to the index the sentence that ends at `row`."""
    entry, token = index.marks[(row - 1) & 7, 0], index.marks[(row - 1) & 7, 1]
    sentence = src.sentence[position]
    for at in range(src.starts[sentence], src.starts[sentence + 1]):
        stem = src.tokens[at]
        index.miss[token & (_RING - 1)] = links.src_miss[stem]
        for link in range(links.starts[stem], links.starts[stem + 1]):
            slot, target = entry & (_RING - 1), links.targets[link]
            index.older[slot], index.token[slot], index.link[slot] = index.newest[target], token, link
            index.newest[target] = entry
            entry += 1
        token += 1
    index.marks[row & 7, 0], index.marks[row & 7, 1] = entry, token


@inner_kernel
def _word_score(index: _Index, tgt: Half, links: Links, weights: Weights, row: int, a: int, end: int, b: int) -> float:
    """How much likelier the words are for a translation: the `a` sentences up to `row`, and the `b` up to `end`."""
    first_entry, first_token = index.marks[(row - a) & 7, 0], index.marks[(row - a) & 7, 1]
    n, m = index.marks[row & 7, 1] - first_token, 0
    for position in range(end - b, end):
        m += tgt.starts[tgt.sentence[position] + 1] - tgt.starts[tgt.sentence[position]]
    if n == 0 or m == 0:
        return 0.0
    for i in range(n):
        index.explained[i] = 0.0
    per_n, per_m = 1.0 / n, 1.0 / m
    reach = weights.reach + min(per_n, per_m)
    floor, peak, slope = 1.0 - weights.focus, weights.focus / (reach * (1 - reach / 3)), 1.0 / reach
    product, total, place = 1.0, 0.0, 0.5 * (per_m - per_n)
    for position in range(end - b, end):
        sentence = tgt.sentence[position]
        for at in range(tgt.starts[sentence], tgt.starts[sentence + 1]):
            stem, ratio = tgt.tokens[at], 0.0
            entry = index.newest[stem]
            while entry >= first_entry:
                slot = entry & (_RING - 1)
                i, link = index.token[slot] - first_token, index.link[slot]
                pull = floor + peak * max(0.0, 1.0 - slope * abs(i * per_n - place))
                ratio += pull * links.ratios[link, 0]
                index.explained[i] += pull * links.ratios[link, 1]
                entry = index.older[slot]
            product *= links.tgt_miss[stem] + ratio * per_n
            if not 1e-200 < product < 1e200:
                product, total = 1.0, total + np.log(product)
            place += per_m
    for i in range(n):
        product *= index.miss[(first_token + i) & (_RING - 1)] + index.explained[i] * per_m
        if not 1e-200 < product < 1e200:
            product, total = 1.0, total + np.log(product)
    return weights.words * (total + np.log(product))


@inner_kernel
def _length_score(src: Half, tgt: Half, weights: Weights, i: int, a: int, j: int, b: int) -> float:
    """A Student t with four degrees of freedom on the log ratio of the lengths, against sentences taken at random."""
    ratio = tgt.log_length[j, b - 1] - src.log_length[i, a - 1]
    variance = weights.spread + 2 * weights.short_spread / (src.length[i, a - 1] + tgt.length[j, b - 1])
    tail = 1 + ratio * ratio / (4 * variance)
    density = -0.98 - 0.5 * np.log(variance * tail**5)
    return weights.length * (density + 0.5 * (src.surprise[i, a - 1] + tgt.surprise[j, b - 1]))


@inner_kernel
def _forward(
    scoring: Scoring, index: _Index, i0: int, j0: int, low: Ints, high: Ints, base: Ints, scores: Floats, sums: Floats
) -> None:
    """Fill `scores` (cells, shapes), and `sums` (cells, 2): all ways into a cell, and the same before an omission.

    Row i holds the columns `low[i]` to `high[i]`, at the cells `base[i] + j`.
    """
    src, tgt, links, weights = scoring.src, scoring.tgt, scoring.links, scoring.weights
    last_row = len(low) - 1
    for i in range(last_row + 1):
        if i:
            _enter(index, src, links, i0 + i - 1, i)
        best = _NEVER
        for j in range(low[i], high[i] + 1):
            cell, paired, omitted = base[i] + j, 0.0 if i + j == 0 else _NEVER, _NEVER
            for shape in range(scores.shape[1]):
                a, b = SHAPES[shape, 0], SHAPES[shape, 1]
                scores[cell, shape] = _NEVER
                if a > i or not low[i - a] <= j - b <= high[i - a]:
                    continue
                before = sums[base[i - a] + j - b, 2]
                if before <= _NEVER:
                    continue
                score = _length_score(src, tgt, weights, i0 + i - 1, a, j0 + j - 1, b)
                if shape and score < _WORST_LENGTH:
                    continue
                score += scoring.shapes[shape] + src.inside[i0 + i - 1, a - 1] + tgt.inside[j0 + j - 1, b - 1]
                score += _word_score(index, tgt, links, weights, i, a, j0 + j, b)
                if i < last_row:
                    score += scoring.edges[src.boundary[i0 + i - 1], tgt.boundary[j0 + j - 1]]
                scores[cell, shape] = score
                paired = _add(paired, before + score)
            if i and low[i - 1] <= j <= high[i - 1]:
                omitted = sums[base[i - 1] + j, 1] + src.omission[i0 + i - 1]
            if j > low[i]:
                omitted = _add(omitted, sums[cell - 1, 1] + tgt.omission[j0 + j - 1])
            sums[cell, 0], sums[cell, 1] = _add(paired, omitted), _add(paired - weights.gap_open, omitted)
            best = max(best, sums[cell, 0])
        # In a narrow row, no pair starts from a cell that is far behind. In a wide one it may catch up.
        cut = best - _BEAM if high[i] - low[i] < _WIDEST_BEAM_ROW else _NEVER
        for cell in range(base[i] + low[i], base[i] + high[i] + 1):
            sums[cell, 2] = sums[cell, 0] if sums[cell, 0] > cut else _NEVER
    index.marks[0, 0], index.marks[0, 1] = index.marks[last_row & 7, 0], index.marks[last_row & 7, 1]


@inner_kernel
def _backward(
    scoring: Scoring, i0: int, j0: int, low: Ints, high: Ints, base: Ints, scores: Floats, sums: Floats, rest: Floats,
    src_omitted: Floats, tgt_omitted: Floats,
) -> None:  # fmt: skip
    """Fill `rest` (cells, 2), all ways on from a cell after a pair and after an omission, and the chance that each
    sentence is omitted."""
    last = base[-1] + high[-1]
    total = sums[last, 0]
    for cell in range(last + 1):
        rest[cell, 0] = _NEVER  # until the cell's turn, the ways on through a pair
    rest[last, 0] = 0.0
    for i in range(len(low) - 1, -1, -1):
        for j in range(high[i], low[i] - 1, -1):
            cell, down, right = base[i] + j, _NEVER, _NEVER
            if i + 1 < len(low) and low[i + 1] <= j <= high[i + 1]:
                down = scoring.src.omission[i0 + i] + rest[base[i + 1] + j, 1]
                if sums[cell, 1] + down - total > -_NEGLIGIBLE:
                    src_omitted[i] += np.exp(sums[cell, 1] + down - total)
            if j < high[i]:
                right = scoring.tgt.omission[j0 + j] + rest[cell + 1, 1]
                if sums[cell, 1] + right - total > -_NEGLIGIBLE:
                    tgt_omitted[j] += np.exp(sums[cell, 1] + right - total)
            paired, omitted = rest[cell, 0], _add(down, right)
            rest[cell, 0], rest[cell, 1] = _add(paired, omitted - scoring.weights.gap_open), _add(paired, omitted)
            if sums[cell, 0] + rest[cell, 0] - total < -2 * _NEGLIGIBLE:
                continue
            for shape in range(scores.shape[1]):
                if scores[cell, shape] > _NEVER / 2:
                    before = base[i - SHAPES[shape, 0]] + j - SHAPES[shape, 1]
                    rest[before, 0] = _add(rest[before, 0], scores[cell, shape] + rest[cell, 0])


@inner_kernel
def _decode(
    scoring: Scoring, low: Ints, high: Ints, base: Ints, scores: Floats, sums: Floats, rest: Floats,
    src_omitted: Floats, tgt_omitted: Floats, step: Ints, path: Path, first: int,
) -> None:  # fmt: skip
    """Write the path with the most right beads in expectation into the slots from `first` on."""
    weights, total, shapes = scoring.weights, sums[base[-1] + high[-1], 0], scores.shape[1]
    gain = sums[:, 2]
    for i in range(len(low)):
        for j in range(low[i], high[i] + 1):
            cell, best, choice = base[i] + j, 0.0 if i + j == 0 else _NEVER, 0
            if i and low[i - 1] <= j <= high[i - 1]:
                best, choice = gain[base[i - 1] + j] + weights.omission_gain * src_omitted[i - 1], -1
            if j > low[i] and gain[cell - 1] + weights.omission_gain * tgt_omitted[j - 1] > best:
                best, choice = gain[cell - 1] + weights.omission_gain * tgt_omitted[j - 1], -2
            if sums[cell, 0] + rest[cell, 0] - total > -_NEGLIGIBLE:
                for shape in range(shapes):
                    if scores[cell, shape] > _NEVER / 2:
                        before = base[i - SHAPES[shape, 0]] + j - SHAPES[shape, 1]
                        chance = sums[before, 0] + scores[cell, shape] + rest[cell, 0] - total
                        if chance > -5 and gain[before] + np.exp(chance) > best:
                            best, choice = gain[before] + np.exp(chance), shape
            gain[cell], step[cell] = best - weights.bead_cost, choice
    i, j = len(low) - 1, high[-1]
    for slot in range(first, first + i + j):
        path.sizes[slot, 0] = path.sizes[slot, 1] = 0
    while i or j:
        cell, at_edge = base[i] + j, 0 < low[i] == j or j == high[i] < high[-1]
        shape = step[cell]
        a, b = (SHAPES[shape, 0], SHAPES[shape, 1]) if shape >= 0 else (2 + shape, -1 - shape)
        i, j = i - a, j - b
        slot = first + i + j
        if shape >= 0:
            chance = np.exp(sums[base[i] + j, 0] + scores[cell, shape] + rest[cell, 0] - total)
            path.evidence[slot] = scores[cell, shape] - scoring.shapes[shape]
        else:
            chance, path.evidence[slot] = src_omitted[i] if a else tgt_omitted[j], 0.0
        path.sizes[slot, 0], path.sizes[slot, 1] = a, b
        path.probability[slot], path.at_edge[slot] = min(chance, 1.0), at_edge


@kernel
def search(scoring: Scoring, spans: Ints, low: Ints, high: Ints, shapes: int, path: Path) -> None:
    """Align stretches of text with the first `shapes` shapes.

    `spans` (spans, 4) holds the first source and target position of each, and its height and width in sentences.
    `low` and `high` hold the band: for each span's height + 1 rows, the columns, counted from the span's first.
    """
    index = _Index(
        np.full(len(scoring.links.tgt_miss), -1),
        np.empty(_RING, np.int64),
        np.empty(_RING, np.int64),
        np.empty(_RING, np.int64),
        np.zeros((8, 2), np.int64),
        np.empty(_RING),
        np.empty(WIDEST * MOST_TOKENS),
    )
    bottom = 0
    for span in range(len(spans)):
        i0, j0, height, width = spans[span, 0], spans[span, 1], spans[span, 2], spans[span, 3]
        top, bottom = bottom, bottom + height + 1
        base, cells = np.empty(height + 1, np.int64), 0
        for row in range(top, bottom):
            base[row - top] = cells - low[row]
            cells += high[row] - low[row] + 1
        rows = low[top:bottom], high[top:bottom], base
        scores, sums, rest = np.empty((cells, shapes), np.float32), np.empty((cells, 3)), np.empty((cells, 2))
        omitted = np.zeros(height), np.zeros(width)
        _forward(scoring, index, i0, j0, *rows, scores, sums)
        _backward(scoring, i0, j0, *rows, scores, sums, rest, *omitted)
        _decode(scoring, *rows, scores, sums, rest, *omitted, np.empty(cells, np.int8), path, i0 + j0)
