"""When two sentences count as the same: ignoring case, accents, punctuation and values."""

import numpy as np
import pyarrow as pa

from corpusprep.corpus.chunks import Chunks
from corpusprep.corpus.opening import Mask, Numbers
from corpusprep.normalize import serialize
from corpusprep.normalize.folding import teletype
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.values import PLACEHOLDER
from corpusprep.profiles import Profile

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


def with_placeholders(
    numbers: Numbers, serialized: pa.Array, unmatched: Mask, lang: str, profile: Profile
) -> tuple[Numbers, pa.Array]:
    """A numbered `_serialized` column in which the `unmatched` rows, which keep their values, have placeholders too."""
    redone, index = np.unique(numbers[unmatched], return_inverse=True)
    texts = [serialize(text, lang, profile).text for text in serialized.take(redone).to_pylist()]
    numbers = numbers.copy()
    numbers[unmatched] = len(serialized) + index
    return numbers, pa.concat_arrays([serialized, pa.array(texts, serialized.type)])


def key_numbers(numbers: Numbers, texts: pa.Array) -> Numbers:
    """For each row of a numbered column, a number that it shares with the rows that have the same loose key."""
    pieces = [loose_keys(texts[start : start + 200_000]) for start in range(0, len(texts), 200_000)]
    keys: Numbers = pa.chunked_array(pieces, pa.large_string()).combine_chunks().dictionary_encode().indices.to_numpy()
    return keys[numbers]
