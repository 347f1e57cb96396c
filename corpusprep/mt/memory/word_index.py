"""Find the few texts that share rare words with a query, in a time that does not grow with their number."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
import pyarrow as pa

from corpusprep.arrays import load_arrays, save_arrays
from corpusprep.compiled import Ints, offsets, ranges
from corpusprep.corpus.chunks import Chunks

_MOST_POSTINGS = 3000
_MOST_CANDIDATES = 30


class _Postings(NamedTuple):
    """Words go into buckets by their hash, so that no vocabulary has to be read."""

    starts: Ints  # (buckets + 1,)
    texts: Ints  # (postings,) for each bucket, the texts that have one of its words
    lengths: Ints  # (texts,) in words


class WordIndex:
    """An inverted index that ignores case."""

    def __init__(self, folder: Path) -> None:
        self._postings = load_arrays(folder, _Postings)

    @staticmethod
    def write(texts: pa.Array, folder: Path) -> None:
        """Index texts whose words have a space between each two."""
        chunks = Chunks.of(texts)
        size, lengths = 4 * len(chunks.distinct) + 1, np.diff(chunks.starts).astype(np.int32)
        keys = _buckets(chunks.distinct, size)[chunks.numbers] << 32 | np.repeat(np.arange(len(texts)), lengths)
        keys.sort()
        keys = keys[np.append(True, keys[1:] != keys[:-1])]
        starts = offsets(np.bincount(keys >> 32, minlength=size))
        save_arrays(folder, _Postings(starts, keys.astype(np.int32), lengths)._asdict())

    def candidates(self, words: list[str]) -> Ints:
        """The texts that have most of the query's rarest words, and about its length."""
        starts, texts, lengths = self._postings
        buckets = _buckets(set(words), len(starts) - 1)
        sizes = starts[buckets + 1] - starts[buckets]
        rarest = np.lexsort((buckets, sizes))
        taken = np.diff(np.minimum(offsets(sizes[rarest]), _MOST_POSTINGS))
        found, shared = np.unique(texts[ranges(starts[buckets[rarest]], taken)], return_counts=True)
        likeness = shared / np.maximum(lengths[found], len(words))
        best: Ints = found[np.argsort(-likeness, kind="stable")[:_MOST_CANDIDATES]]
        return best


def _buckets(words: Iterable[str], size: int) -> Ints:
    return np.array([crc32(word.lower().encode(errors="replace")) % size for word in words], np.int64)
