"""Find the phrase pairs that agree with the word links, less those that the paper's filters reject."""

from typing import NamedTuple

import numpy as np

from corpusprep.compiled import Flags, Floats, Ints, inner_kernel, kernel
from corpusprep.mt.phrase.features import DISCONTINUOUS, LONGEST_PHRASE, MONOTONE, SWAP
from corpusprep.mt.phrase.links import Linked
from corpusprep.mt.phrase.sentences import Bitext

#: A word that is in no phrase pair of its own still gets its strongest link as one, which counts this much.
_LOOSE = 0.1


class Occurrences(NamedTuple):
    """Phrase pairs at their places in the bitext. All are (occurrences,)."""

    src_at: Ints
    src_length: Ints
    tgt_at: Ints
    tgt_length: Ints
    before: Ints  # the orientation towards what precedes it in the target
    after: Ints
    weight: Floats


def occurrences(bitext: Bitext, src: Linked, tgt: Linked, chosen: Flags, maxdelta: int) -> Occurrences:
    """Those whose source starts at a `chosen` token, and whose lengths differ by at most `maxdelta` (5.1.2)."""
    starts = bitext.src.sentences.starts, bitext.tgt.sentences.starts
    src_at, src_length, tgt_at, tgt_length, pair, is_loose = _extract(
        *starts, src, tgt, bitext.src.stray, bitext.tgt.stray, chosen, maxdelta
    ).T
    kept = np.flatnonzero(~((is_loose > 0) & (bitext.src.guarded[src_at] | bitext.tgt.guarded[tgt_at])))
    src_at, src_length, tgt_at, tgt_length, pair = (row[kept] for row in (src_at, src_length, tgt_at, tgt_length, pair))
    src_end, tgt_end = src_at + src_length, tgt_at + tgt_length
    left, right = tgt_at - 1, np.minimum(tgt_end, len(tgt.first) - 1)
    opens, closes = tgt_at == starts[1][pair], tgt_end == starts[1][pair + 1]
    before = np.select(
        [
            np.where(opens, src_at == starts[0][pair], tgt.last[left] == src_at - 1),
            ~opens & (tgt.first[left] == src_end),
        ],
        [MONOTONE, SWAP],
        DISCONTINUOUS,
    )
    after = np.select(
        [
            np.where(closes, src_end == starts[0][pair + 1], tgt.first[right] == src_end),
            ~closes & (tgt.last[right] == src_at - 1),
        ],
        [MONOTONE, SWAP],
        DISCONTINUOUS,
    )
    weight = bitext.weights[pair] * np.where(is_loose[kept], _LOOSE, 1)
    return Occurrences(src_at, src_length, tgt_at, tgt_length, before, after, weight)


@inner_kernel
def _is_closed(tgt: Linked, stray: Flags, low: int, high: int, start: int, end: int) -> bool:
    """Whether the target from `low` to `high` has no link outside the source from `start` to `end`, and no stray."""
    for j in range(low, high + 1):
        if stray[j] or (tgt.last[j] >= 0 and (tgt.first[j] < start or tgt.last[j] > end)):
            return False
    return True


@kernel
def _extract(
    src_starts: Ints,
    tgt_starts: Ints,
    src: Linked,
    tgt: Linked,
    src_stray: Flags,
    tgt_stray: Flags,
    chosen: Flags,
    maxdelta: int,
) -> Ints:
    """(occurrences, 6): the place and length of each side, the sentence pair, and whether it is loose."""
    found, count = np.empty((1 << 12, 6), np.int32), 0
    for pair in range(len(src_starts) - 1):
        for start in range(src_starts[pair], src_starts[pair + 1]):
            if count + LONGEST_PHRASE**3 > len(found):
                found = np.concatenate((found, found))
            low, high = tgt_starts[pair + 1], -1
            for end in range(start, min(start + LONGEST_PHRASE * chosen[start], src_starts[pair + 1])):
                if src.last[end] >= 0:
                    low, high = min(low, src.first[end]), max(high, src.last[end])
                if src_stray[end]:
                    break
                if high < 0:
                    continue
                if high - low >= LONGEST_PHRASE or not _is_closed(tgt, tgt_stray, low, high, start, end):
                    if end == start:
                        found[count] = start, 1, np.int64(src.strongest[start]), 1, pair, 1
                        count += 1
                    continue
                # Words with no link may join either edge of the target.
                for left in range(low, max(high - LONGEST_PHRASE, tgt_starts[pair] - 1), -1):
                    if left < low and (tgt.last[left] >= 0 or tgt_stray[left]):
                        break
                    for right in range(high, min(left + LONGEST_PHRASE, tgt_starts[pair + 1])):
                        if right > high and (tgt.last[right] >= 0 or tgt_stray[right]):
                            break
                        if abs(right - left - (end - start)) <= maxdelta:
                            found[count] = start, end - start + 1, left, right - left + 1, pair, 0
                            count += 1
    return found[:count]
