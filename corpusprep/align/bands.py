"""Choose which cells of the grid to search: near a guide at first, and wider wherever the path is in doubt."""

import numpy as np

from corpusprep.align.anchors import anchors
from corpusprep.align.lattice import SHAPES, SMALL_SHAPES, Path, Scoring, search
from corpusprep.align.sides import Side
from corpusprep.compiled import Flags, Ints, kernel, offsets, ranges

RADIUS = 3
_SHORT = 60  # documents up to this many sentences start from their diagonal
_MOST_CELLS_PER_GAP = 4_000_000
_SETTLED = 0.999
_DOUBTFUL, _PLAIN = 0.5, 2.0  # evidence
# A band is widened to a radius where so many beads among so many in a row are doubtful, or the path touches its edge.
_WIDENINGS = [(12, 5, 8), (48, 18, 24), (192, 1, 0)]


class Search:
    """The best path through each document of a batch, improved by each call of `run`."""

    def __init__(self, src: Side, tgt: Side) -> None:
        self._src, self._tgt = src, tgt
        slots = len(src.sentence) + len(tgt.sentence)
        self._started = False
        self.path = Path(np.zeros((slots, 2), np.int8), np.zeros(slots), np.zeros(slots), np.zeros(slots, np.bool_))

    def run(self, scoring: Scoring, shapes: int = len(SHAPES), *, everywhere: bool = True) -> None:
        """Search near the last path, `everywhere` or where it is unsettled. Where that leaves doubt, look further."""
        if not self._started:
            self._start(scoring, shapes)
        else:
            unsettled = self.path.probability < (2 if everywhere else _SETTLED)
            self._again(scoring, unsettled, 2, RADIUS, shapes)
        self._started = True
        moved = np.zeros_like(self.path.at_edge)
        searched = ~moved
        for radius, doubts, among in _WIDENINGS:
            lost = _in_doubt(self.path, self._src.documents + self._tgt.documents, doubts, among) | self.path.at_edge
            searched = self._again(scoring, lost & searched, radius, radius, SMALL_SHAPES)
            moved |= searched
            if not searched.any():
                break
        if shapes > SMALL_SHAPES:
            self._again(scoring, moved, 1, RADIUS + 1, shapes)

    def support(self) -> float:
        """The evidence for the path, as far as its beads are sure."""
        return float((self.path.probability * self.path.evidence)[self.path.sizes.all(axis=1)].sum())

    def _start(self, scoring: Scoring, shapes: int) -> None:
        starts = np.stack([self._src.documents, self._tgt.documents], axis=1)
        spans = np.concatenate([starts[:-1], np.diff(starts, axis=0)], axis=1)
        is_long = (spans[:, 2:].max(axis=1) > _SHORT) & (spans[:, 2:].min(axis=1) > 0)
        is_open = ~is_long & ~self._are_plain(scoring, spans, ~is_long & (shapes > SMALL_SHAPES))
        search(scoring, spans[is_open], *_diagonals(spans[is_open]), shapes, self.path)
        if not is_long.any():
            return
        bands = [
            _between(anchors(self._src, self._tgt, scoring.links, document), *spans[document, 2:])
            for document in np.flatnonzero(is_long).tolist()
        ]
        low, high = np.concatenate(bands, axis=1)
        search(scoring, spans[is_long], low, high, SMALL_SHAPES, self.path)
        if shapes > SMALL_SHAPES:
            search(scoring, spans[is_long], *_around(spans[is_long], self.path.sizes, RADIUS), shapes, self.path)

    def _are_plain(self, scoring: Scoring, spans: Ints, tried: Flags) -> Flags:
        """(documents,) those of the `tried` that surely go sentence by sentence, as the small shapes alone can show."""
        tried, path = tried & (spans[:, 2] == spans[:, 3]), self.path
        search(scoring, spans[tried], *_diagonals(spans[tried]), SMALL_SHAPES, path)
        is_sure = (path.sizes == 1).all(axis=1) & (path.probability > _SETTLED) & (path.evidence > _PLAIN)
        sure = offsets(is_sure.astype(np.int64))
        return tried & (np.diff(sure[self._src.documents + self._tgt.documents]) == spans[:, 2])

    def _again(self, scoring: Scoring, chosen: Flags, margin: int, radius: int, shapes: int) -> Flags:
        """Search again around the beads in the `chosen` slots and `margin` more each way. Gives those slots."""
        searched = np.zeros_like(chosen)
        if chosen.any():
            spans = _spans(self.path.sizes, self._src.documents + self._tgt.documents, chosen, margin, searched)
            search(scoring, spans, *_around(spans, self.path.sizes, radius), shapes, self.path)
        return searched


def _diagonals(spans: Ints) -> tuple[Ints, Ints]:
    """A band along each span's diagonal, wider where one side has more sentences."""
    heights, widths = (np.repeat(spans[:, column], spans[:, 2] + 1) for column in (2, 3))
    middle = ranges(np.zeros(len(spans), np.int64), spans[:, 2] + 1) * widths // np.maximum(heights, 1)
    reach = 1 + np.abs(heights - widths) + (heights != widths)
    return np.maximum(middle - reach, 0), np.minimum(middle + reach, widths)


def _between(points: Ints, height: int, width: int) -> tuple[Ints, Ints]:
    """A band along the line through the anchors, wider where they are far apart or one side has more sentences."""
    points = np.concatenate([[[0, 0]], points[points[:, 0] > 0], [[height, width]]])
    steps = np.diff(points, axis=0)
    surplus = np.minimum(np.abs(steps[:, 0] - steps[:, 1]), _MOST_CELLS_PER_GAP // 2 // np.maximum(steps[:, 0], 1))
    reach = RADIUS + 1 + np.minimum(np.sqrt(steps.min(axis=1)), 50).astype(np.int64) + surplus
    rows = np.arange(height + 1)
    gap = np.minimum(np.searchsorted(points[:, 0], rows, "right") - 1, len(steps) - 1)
    middle = np.interp(rows, points[:, 0], points[:, 1]).astype(np.int64)
    low = np.maximum(middle - reach[gap], points[gap, 1] - 2 * RADIUS)
    high = np.minimum(np.append(middle[1:], width) + reach[gap], points[gap + 1, 1] + 2 * RADIUS)
    return np.maximum(np.minimum.accumulate(low[::-1])[::-1], 0), np.minimum(np.maximum.accumulate(high), width)


@kernel
def _around(spans: Ints, sizes: Ints, radius: int) -> tuple[Ints, Ints]:
    """The band of the cells within `radius` of each span's path, across and up or down."""
    rows = len(spans) + spans[:, 2].sum()
    left, right, low, high = (
        np.zeros(rows, np.int64),
        np.zeros(rows, np.int64),
        np.empty(rows, np.int64),
        np.empty(rows, np.int64),
    )
    top = 0
    for span in range(len(spans)):
        first, height, width = spans[span, 0] + spans[span, 1], spans[span, 2], spans[span, 3]
        i = j = 0
        while i + j < height + width:
            a, b = sizes[first + i + j, 0], sizes[first + i + j, 1]
            for row in range(i + 1, i + a + 1):
                left[top + row], right[top + row] = j + b * (row == i + a), j + b
            i, j = i + a, j + b
            right[top + i] = j
        for i in range(height + 1):
            low[top + i] = max(0, min(left[top + i] - radius, left[top + max(0, i - radius)]))
            high[top + i] = min(width, max(right[top + i] + radius, right[top + min(height, i + radius)]))
        top += height + 1
    return low, high


@kernel
def _in_doubt(path: Path, documents: Ints, doubts: int, among: int) -> Flags:
    """(slots,) the beads that end a run of `among` with that many `doubts`; in a shorter document, with that share."""
    lost = np.zeros(len(path.evidence), np.bool_)
    so_far = np.zeros(len(lost) + 1, np.int32)
    for document in range(len(documents) - 1 if among else 0):
        count, slot = 0, documents[document]
        while slot < documents[document + 1]:
            so_far[count + 1] = so_far[count] + (path.evidence[slot] < _DOUBTFUL)
            count += 1
            following = slot + path.sizes[slot, 0] + path.sizes[slot, 1]
            run = min(count, among)
            if run == among or following == documents[document + 1]:
                lost[slot] = (so_far[count] - so_far[count - run]) * among >= doubts * run
            slot = following
    return lost


@kernel
def _spans(sizes: Ints, documents: Ints, chosen: Flags, margin: int, covered: Flags) -> Ints:
    """(spans, 4) the stretches within `margin` beads of a chosen one in the same document. Marks their slots."""
    corners, spans = np.zeros((len(chosen) + 1, 2), np.int64), np.empty((len(chosen), 4), np.int64)
    count = bead = 0
    for document in range(len(documents) - 1):
        first, slot, start, end = bead, documents[document], -1, -1
        while slot < documents[document + 1]:
            corners[bead + 1, 0], corners[bead + 1, 1] = (
                corners[bead, 0] + sizes[slot, 0],
                corners[bead, 1] + sizes[slot, 1],
            )
            if chosen[slot]:
                if start < 0 or bead - margin > end:
                    start, count = max(first, bead - margin), count + 1
                    spans[count - 1, 0], spans[count - 1, 1] = corners[start, 0], corners[start, 1]
                end = bead + margin + 1
            bead += 1
            if bead <= end:
                spans[count - 1, 2] = corners[bead, 0] - spans[count - 1, 0]
                spans[count - 1, 3] = corners[bead, 1] - spans[count - 1, 1]
            slot = corners[bead, 0] + corners[bead, 1]
    for span in range(count):
        covered[spans[span, 0] + spans[span, 1] : spans[span].sum()] = True
    return spans[:count]
