"""Pin long documents together at rare stems that both sides share equally often."""

from bisect import bisect_left

import numpy as np

from corpusprep.align.lexicon import Links
from corpusprep.align.sides import Side
from corpusprep.compiled import Ints, offsets, ranges

_MOST_OCCURRENCES = 20
_RUN = 3
_RUN_DRIFT = 4


def anchors(src: Side, tgt: Side, links: Links, document: int) -> Ints:
    """(anchors, 2) pairs of sentence indices that rise on both sides."""
    src_stems, src_at = _occurrences(src, document)
    tgt_stems, tgt_at = _occurrences(tgt, document)
    stems, src_first, counts = np.unique(src_stems, return_index=True, return_counts=True)
    linked = np.flatnonzero((links.starts[stems + 1] > links.starts[stems]) & (counts <= _MOST_OCCURRENCES))
    twins = links.targets[links.starts[stems[linked]]]
    tgt_first, tgt_last = (np.searchsorted(tgt_stems, twins, end) for end in ("left", "right"))
    equal = tgt_last - tgt_first == counts[linked]
    sizes = counts[linked][equal]
    rows, columns = src_at[ranges(src_first[linked][equal], sizes)], tgt_at[ranges(tgt_first[equal], sizes)]
    order = np.lexsort((-columns, rows))
    points = np.stack([rows[order], columns[order]], axis=1)
    return _in_runs(points[longest_rise(points[:, 1].tolist())])


def longest_rise(values: list[int]) -> list[int]:
    """The indices of a longest strictly increasing subsequence.

    >>> longest_rise([3, 1, 2, 9, 4, 5])
    [1, 2, 4, 5]
    """
    tails: list[int] = []
    ends: list[int] = [-1]
    before = []
    for index, value in enumerate(values):
        length = bisect_left(tails, value)
        tails[length : length + 1] = [value]
        ends[length + 1 : length + 2] = [index]
        before.append(ends[length])
    chain = [ends[-1]]
    while chain[-1] >= 0:
        chain.append(before[chain[-1]])
    return chain[-2::-1]


def _occurrences(side: Side, document: int) -> tuple[Ints, Ints]:
    """Each stem of a document with each sentence that holds it, sorted."""
    first, size = side.documents[document], side.documents[document + 1] - side.documents[document]
    text = side.joined(np.arange(first, first + size), np.ones(size, np.int64))
    keys = np.sort(text.tokens.astype(np.int64) * size + np.repeat(np.arange(size), np.diff(text.starts)))
    return np.divmod(keys[np.diff(keys, prepend=-1) > 0], size)


def _in_runs(points: Ints) -> Ints:
    """The points that lie with their neighbours on one diagonal; a lone one may be chance."""
    steps = np.diff(points, axis=0)
    apart = np.abs(steps[:, 0] - steps[:, 1]) > _RUN_DRIFT + 0.3 * np.minimum(steps.min(axis=1), 100)
    run = offsets(apart.astype(np.int64))[: len(points)]
    return points[np.bincount(run)[run] >= _RUN]
