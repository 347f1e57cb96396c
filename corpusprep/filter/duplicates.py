"""Exact and near duplicates, across a whole corpus."""

from collections.abc import Iterable
from hashlib import blake2b

import numpy as np
import pyarrow as pa

from corpusprep.corpus.keys import loose_key
from corpusprep.corpus.opening import Mask
from corpusprep.formats.reasons import Reason
from corpusprep.profiles import Profile

COLUMNS = ["collection", "issued", "src", "tgt", "src_serialized", "tgt_serialized"]


def duplicate_rows(tables: Iterable[pa.Table], profile: Profile) -> Mask:
    """(rows,) those to leave out. Rows are compared among the collections that have the same settings for this."""
    groups, exact, newness, ways = bytearray(), bytearray(), [], bytearray()
    settings = {name: profile.filters_for(name) for name in profile.collections}
    for table in tables:
        newness.append(table["issued"].cast(pa.int64()).fill_null(-(1 << 62)).to_numpy())
        for collection, src, tgt, *serialized in zip(
            *(table[name].to_pylist() for name in COLUMNS if name != "issued"), strict=True
        ):
            filters = settings.get(collection, profile.filters)
            way = 0 if filters.duplicates == "off" or Reason.DUPLICATE in filters.off else _WAYS[filters.keep]
            digest = _digest(src, tgt)
            exact += digest
            groups += _digest(*map(loose_key, serialized)) if filters.duplicates == "near" else digest
            ways.append(way)
    group, text, way_of = np.frombuffer(groups, np.int64), np.frombuffer(exact, np.int64), np.frombuffer(ways, np.uint8)
    _, variant, counts = np.unique(text, return_inverse=True, return_counts=True)
    merit = np.select(
        [way_of == _WAYS["newest"], way_of == _WAYS["frequent"]],
        [np.concatenate([*newness, group[:0]]), counts[variant]],
    )
    order = np.lexsort((-merit, group, way_of))
    repeats = np.zeros(len(order), np.bool_)
    repeats[order[1:]] = (np.diff(group[order]) == 0) & (np.diff(way_of[order]) == 0)
    return repeats & (way_of > 0)


_WAYS = {"first": 1, "newest": 2, "frequent": 3}


def _digest(*texts: str) -> bytes:
    return blake2b("\n".join(texts).encode(), digest_size=8).digest()
