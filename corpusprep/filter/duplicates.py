"""Exact and near duplicates, across a whole corpus."""

from collections.abc import Iterable

import numpy as np
import pyarrow as pa

from corpusprep.corpus.keys import hashes, loose_keys
from corpusprep.corpus.opening import Mask, Numbers
from corpusprep.formats.reasons import Reason
from corpusprep.profiles import Profile

_WAYS = {"first": 1, "newest": 2, "frequent": 3}


def duplicate_rows(tables: Iterable[pa.Table], profile: Profile) -> Mask:
    """(rows,) those to leave out. Rows are compared among the collections that have the same settings for this."""
    parts = [_keys(table, profile) for table in tables if len(table)]
    way, group, text, issued = np.concatenate([np.zeros((4, 0), np.int64), *parts], axis=1)
    _, variant, counts = np.unique(text, return_inverse=True, return_counts=True)
    merit = np.select([way == _WAYS["newest"], way == _WAYS["frequent"]], [issued, counts[variant]])
    order = np.lexsort((-merit, group, way))
    repeats = np.zeros(len(order), np.bool_)
    repeats[order[1:]] = (np.diff(group[order]) == 0) & (np.diff(way[order]) == 0)
    return repeats & (way > 0)


def _keys(rows: pa.Table, profile: Profile) -> Numbers:
    """(4, rows) which copy to keep, or 0 for all; a hash that duplicates share; a hash of the text; the time."""
    collections = rows["collection"].combine_chunks().dictionary_encode()
    settings = list(map(profile.filters_for, collections.dictionary.to_pylist()))
    ways = [
        0 if filters.duplicates == "off" or Reason.DUPLICATE in filters.off else _WAYS[filters.keep]
        for filters in settings
    ]
    near = np.array([filters.duplicates == "near" for filters in settings])[collections.indices]
    group = text = hashes(rows["src"], rows["tgt"])
    if near.any():
        keys = (
            loose_keys(rows[name].combine_chunks()).cast(pa.string()) for name in ("src_serialized", "tgt_serialized")
        )
        group = np.where(near, hashes(*keys), text)
    issued = rows["issued"].cast(pa.int64()).fill_null(-(1 << 62)).to_numpy()
    return np.stack([np.array(ways)[collections.indices], group, text, issued])
