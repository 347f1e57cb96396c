"""Keys to compare texts by: hashes, and loose keys that ignore case, accents, punctuation and values."""

from functools import reduce
from hashlib import blake2b

import numpy as np
import pyarrow as pa

from corpusprep.corpus.chunks import Chunks
from corpusprep.corpus.opening import Mask, Numbers
from corpusprep.normalize import serialize
from corpusprep.normalize.folding import teletype
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.values import PLACEHOLDER
from corpusprep.profiles import Profile

_MIXER = np.int64(0x1E3779B97F4A7C15)
_LETTERS = Memo[str, str](lambda word: "".join(filter(str.isalpha, teletype(PLACEHOLDER.sub("", word)))))


def loose_key(text: str) -> str:
    """The letters of a text, outside its placeholders.

    >>> loose_key("Très froid, __NUM__ !")
    'TRESFROID'
    """
    return "".join(map(_LETTERS.__getitem__, text.split()))


def loose_keys(texts: pa.Array) -> pa.Array:
    """`loose_key` of each text, computed once for each distinct word."""
    return Chunks.of(texts).joined(_LETTERS.__getitem__, "")


def short_hash(*parts: object) -> str:
    """Sixteen hexadecimal digits that depend only on the parts."""
    return blake2b("\n".join(map(str, parts)).encode(errors="replace"), digest_size=8).hexdigest()


def hashes(*columns: pa.Array | pa.ChunkedArray) -> Numbers:
    """For each row, 64 bits that stand for its values in these columns, the same in every process.

    >>> first, second, third = hashes(pa.array(["a", "a", "a"]), pa.array(["b", None, "b"]))
    >>> bool(first == third != second)
    True
    """
    return reduce(mixed, map(_hashes, columns))


def mixed(first: Numbers, second: Numbers) -> Numbers:
    """The hashes of pairs, from those of their parts."""
    return np.asarray(first * _MIXER + second)


def numbered(keys: Numbers) -> Numbers:
    """The keys as numbers from 0, by their first appearance.

    >>> numbered(np.array([7, 5, 7])).tolist()
    [0, 1, 0]
    """
    return np.asarray(pa.array(keys).dictionary_encode().indices)


def _hashes(column: pa.Array | pa.ChunkedArray) -> Numbers:
    from pandas.util import hash_array

    encoded = (column.combine_chunks() if isinstance(column, pa.ChunkedArray) else column).dictionary_encode()
    values = encoded.dictionary.cast(pa.int64() if pa.types.is_temporal(column.type) else pa.large_binary())
    distinct = hash_array(values.to_numpy(zero_copy_only=False), categorize=False).view(np.int64)
    return np.asarray(np.append(distinct, 1)[encoded.indices.fill_null(-1).to_numpy()])


def with_placeholders(
    numbers: Numbers, serialized: pa.Array, unmatched: Mask, lang: str, profile: Profile
) -> tuple[Numbers, pa.Array]:
    """A numbered `_serialized` column in which the `unmatched` rows, which keep their values, have placeholders too."""
    redone, index = np.unique(numbers[unmatched], return_inverse=True)
    texts = [serialize(text, lang, profile).text for text in serialized.take(redone).to_pylist()]
    numbers = numbers.copy()
    numbers[unmatched] = len(serialized) + index
    return numbers, pa.concat_arrays([serialized, pa.array(texts, serialized.type)])
