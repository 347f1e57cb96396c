"""Serialize a column of sentences. Only those that may hold a value are looked at one by one."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.chunks import Chunks
from corpusprep.formats.limits import LONGEST_SENTENCE
from corpusprep.normalize import Serialized
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.serialization import serializer
from corpusprep.profiles import Profile

_NO_VALUES = Serialized("")


@lru_cache(maxsize=2)
def templates(lang: str, profile: Profile) -> Memo[str, Serialized]:
    """The sentences whose values this process has taken out lately; most come again in the next shard."""
    template = serializer(lang, profile).template
    return Memo(lambda text: template(text) if len(text) <= LONGEST_SENTENCE else Serialized(text), 150_000)


def serialize_column(texts: pa.Array, chunks: Chunks, lang: str, profile: Profile) -> tuple[pa.Array, list[Serialized]]:
    """The `Serialized.text` of each clean sentence; and for each, a template that has its values."""
    rules = serializer(lang, profile)
    scanned = rules.needs_template(chunks.summed(rules.hint, np.bitwise_or)) > 0
    found = list(map(templates(lang, profile).__getitem__, texts.filter(scanned).to_pylist()))
    column = Chunks.of(pa.array([template.text for template in found], pa.string())).joined(rules.standard, " ")
    if scanned.all():
        return column, found
    each = np.full(len(texts), _NO_VALUES)
    each[scanned] = found
    return pc.replace_with_mask(chunks.joined(rules.standard, " "), scanned, column), each.tolist()
