"""The filters that run in the main process: overlap with test sets, and the user's functions, which need not pickle."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.shards import left_out
from corpusprep.build.user_files import excluded_keys
from corpusprep.corpus.keys import loose_keys, short_hash
from corpusprep.corpus.opening import Mask
from corpusprep.filter.custom import KeepFunction, code_of, load_function, name_of, refuses
from corpusprep.formats.reasons import Level, Reason
from corpusprep.profiles import Filters, Profile

_TEXTS = ["src", "tgt", "src_serialized", "tgt_serialized"]


class LateFilters:
    """Loads the test sets and the functions that a profile names, and applies each to its collections."""

    def __init__(self, languages: tuple[str, str], profile: Profile, functions: Sequence[KeepFunction]) -> None:
        self._profile, self._given = profile, list(functions)
        self._functions = {name: load_function(name) for filters in profile.all_filters for name in filters.functions}
        paths = dict.fromkeys(path for filters in profile.all_filters for path in filters.exclude)
        keys = {path: sorted(excluded_keys(path, languages, profile)) for path in paths}
        self._keys = {path: pa.array(found, pa.large_string()) for path, found in keys.items()}
        named = (code_of(function, whole_file=True) for function in self._functions.values())
        #: Changes with the content of the test sets and the code of the functions.
        self.digest = short_hash(keys, *named, *map(code_of, self._given))

    def __call__(self, rows: pa.Table) -> tuple[pa.Table, list[pa.Table]]:
        """The rows that pass, and the rejects."""
        rejects = []
        for name in rows["collection"].unique().to_pylist() if self._keys or self._functions or self._given else ():
            for reason, detail, test in self._tests(self._profile.filters_for(name)):
                fails = pc.equal(rows["collection"], name).to_numpy().copy()
                if fails.any():
                    fails[fails] = test(rows.select(_TEXTS).filter(fails))
                    rejects.append(left_out(rows.filter(fails), Level.SENTENCE, reason, [detail] * fails.sum()))
                    rows = rows.filter(~fails)
        return rows, rejects

    def _tests(self, filters: Filters) -> Iterator[tuple[Reason, str, Callable[[pa.Table], Mask]]]:
        if Reason.OVERLAP not in filters.off:
            for path in filters.exclude:
                yield Reason.OVERLAP, Path(path).name, partial(_overlapping, self._keys[path])
        if Reason.CUSTOM not in filters.off:
            for function in [*map(self._functions.__getitem__, filters.functions), *self._given]:
                yield Reason.CUSTOM, name_of(function), partial(_refused, function)


def _overlapping(keys: pa.Array, rows: pa.Table) -> Mask:
    found = np.zeros(len(rows), np.bool_)
    for column in rows.columns:
        distinct = column.combine_chunks().dictionary_encode()
        found |= np.asarray(pc.is_in(loose_keys(distinct.dictionary), keys))[distinct.indices]
    return found


def _refused(function: KeepFunction, rows: pa.Table) -> Mask:
    return np.fromiter(map(partial(refuses, function), rows["src"].to_pylist(), rows["tgt"].to_pylist()), np.bool_)
