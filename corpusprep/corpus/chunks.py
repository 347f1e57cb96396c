"""Apply a function of one word to whole columns of text, calling it once for each distinct word."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.opening import Numbers


@dataclass(frozen=True)
class Chunks:
    """Texts cut at their spaces.

    >>> chunks = Chunks.of(pa.array(["a bb a", "ccc"]))
    >>> chunks.summed(len).tolist(), chunks.joined(lambda chunk: chunk[1:], "-").to_pylist()
    ([4, 3], ['b', 'cc'])
    """

    distinct: list[str]
    numbers: Numbers  # (chunks,) which of the distinct ones each is
    starts: Numbers  # (texts + 1,)

    @classmethod
    def of(cls, texts: pa.Array) -> "Chunks":
        """Even an empty text has one chunk."""
        lists = pc.split_pattern(texts, " ")
        encoded = lists.flatten().dictionary_encode()
        return cls(encoded.dictionary.to_pylist(), encoded.indices.to_numpy(), lists.offsets.to_numpy())

    def summed(self, function: Callable[[str], int], how: np.ufunc = np.add) -> Numbers:
        """For each text, the sum of the function over its chunks, or what else `how` makes of them."""
        results = np.fromiter(map(function, self.distinct), np.int32, len(self.distinct))
        sums: Numbers = how.reduceat(results[self.numbers], self.starts[:-1])
        return sums

    def joined(self, function: Callable[[str], str], separator: str) -> pa.Array:
        """For each text, what the function makes of its chunks, joined. Empty results are left out."""
        results = pa.array(list(map(function, self.distinct)), pa.large_string())
        numbers, starts = self.numbers, self.starts
        if not (filled := pc.binary_length(results).to_numpy() > 0).all():
            kept = filled[numbers]
            numbers, starts = numbers[kept], np.append(0, np.cumsum(kept))[starts]
        lists = pa.LargeListArray.from_arrays(starts.astype(np.int64), results.take(numbers))
        return pc.binary_join(lists, pa.scalar(separator, pa.large_string()))


def shared_values(column: pa.ChunkedArray, change: Callable[[Any], Any] | None = None) -> list[Any]:
    """`to_pylist`, with each distinct value made, and perhaps changed, once."""
    encoded = column.combine_chunks().dictionary_encode(null_encoding="encode")
    values = encoded.dictionary.to_pylist()
    values = list(map(change, values)) if change else values
    return list(map(values.__getitem__, encoded.indices.to_numpy().tolist()))
