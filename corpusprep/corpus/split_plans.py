"""Choose the rows of each set: with no leak, or as the hard test of Gotti et al. (2014, 4.5)."""

from datetime import UTC, datetime
from typing import NamedTuple

import numpy as np

from corpusprep.corpus.opening import Mask, Numbers
from corpusprep.corpus.periods import Period
from corpusprep.corpus.split_index import UNDATED, SplitIndex, seen
from corpusprep.errors import CorpusprepError

DEFAULT_DOCUMENTS = 400
# A small corpus gives each set at most a tenth of its documents, unless the user asks for more.
_SHARE_OF_EACH = 0.1
_MOST_HELD_OUT = 0.4
_FEWEST_WARNINGS = 8


class Request(NamedTuple):
    """What the user asked for. `sizes` are the documents of tune and of test."""

    hard_test: bool
    periods: list[Period]
    sizes: tuple[int | None, int | None]
    seed: int


class Plan(NamedTuple):
    """The rows of each set, by its name, `train` first; and how many rows of the corpus are in none."""

    rows: dict[str, Mask]
    set_aside: int
    periods: list[Period]
    notes: list[str]


def new_plan(index: SplitIndex, request: Request) -> Plan:
    """Draw the held-out sets."""
    notes = []
    if request.hard_test and not request.periods:
        request = request._replace(periods=_latest_stretch(index, request.sizes))
        if not request.periods:
            notes.append("There are too few dated warnings to hold out a period, so whole documents are held out.")
    rows = (_hard_sets if request.hard_test else _clean_sets)(index, request)
    wanted = [DEFAULT_DOCUMENTS if size is None else size for size in request.sizes]
    if (sizes := [int(index.documents_with(rows[name]).sum()) for name in ("tune", "test")]) != wanted:
        notes.append(
            f"The corpus is small, so the sets are smaller: tune has {sizes[0]} documents and test {sizes[1]},"
            f" not {wanted[0]} and {wanted[1]}."
        )
    return Plan(rows, int(np.count_nonzero(~np.logical_or.reduce(list(rows.values())))), request.periods, notes)


def held_out_pool(index: SplitIndex, request: Request) -> Mask:
    """(documents,) those of the periods that training must not see. The hard test trains on their forecasts."""
    inside = np.zeros(len(index.issued), np.bool_)
    for first, last in request.periods:
        inside |= (first.timestamp() <= index.issued) & (index.issued <= last.timestamp())
    periods = ", ".join(map(str, request.periods))
    if not inside.any():
        dated = index.issued[index.issued != UNDATED].astype("datetime64[s]")
        span = f"its dates are {dated.min()}..{dated.max()}" if len(dated) else "it has no dates"
        raise CorpusprepError(f"nothing in the corpus was issued in {periods}: {span}")
    if request.hard_test and _dated_warnings(index).any():
        inside &= index.is_warning
        if not inside.any():
            raise CorpusprepError(f"no warning was issued in {periods}")
    return inside


def _dated_warnings(index: SplitIndex) -> Mask:
    return np.asarray(index.is_warning & (index.issued != UNDATED))


def _clean_sets(index: SplitIndex, request: Request) -> dict[str, Mask]:
    """Hold out whole documents, and set aside each of their rows that an earlier set also has."""
    _, periods, asked, seed = request
    keys = index.src_keys + index.tgt_keys
    pool = held_out_pool(index, request) if periods else np.ones(len(index.issued), np.bool_)
    # A document needs a row of its own, or nothing of it would be left. Its copies do not count against it.
    group = np.unique(index.whole_texts[0], return_inverse=True)[1]
    shared = seen(keys, ~pool[index.document]) if periods else _in_several(keys, group[index.document])
    candidates = _distinct(index, _shuffled(pool & index.documents_with(~shared), seed))
    sizes = _sizes(asked, len(candidates), len(np.unique(group)), len(candidates) if periods else None)
    test, tune = candidates[: sizes[1]], candidates[sizes[1] : sum(sizes)]
    held_out = pool if periods else np.isin(group, group[candidates[: sum(sizes)]])
    train = ~held_out[index.document]
    test_rows = _rows(index, test) & ~seen(keys, train)
    return {"train": train, "tune": _rows(index, tune) & ~seen(keys, train | test_rows), "test": test_rows}


def _hard_sets(index: SplitIndex, request: Request) -> dict[str, Mask]:
    """Tune and test hold documents with a sentence that training lacks; `test_random` holds any from the same pool."""
    _, periods, asked, seed = request
    if periods:
        pool = held_out_pool(index, request)
        order = _shuffled(pool, seed)
        hard = index.documents_with(~seen(index.src_keys, ~pool[index.document]))
        candidates = _distinct(index, order[hard[order]])
        sizes = _sizes(asked, len(candidates), len(pool), len(candidates))
    else:
        eligible = (
            index.is_warning if index.is_warning.sum() >= _FEWEST_WARNINGS else np.ones(len(index.issued), np.bool_)
        )
        order = _shuffled(eligible, seed)
        group = np.unique(index.whole_texts[0], return_inverse=True)[1]
        hard = index.documents_with(~_in_several(index.src_keys, group[index.document]))
        candidates = _distinct(index, order[hard[order]])
        sizes = _sizes(asked, len(candidates), len(np.unique(group[order])), None)
    # The random set is drawn first, so that it is not left with the easy documents; the others avoid it if they can.
    drawn = order[: min(sizes[1], len(order) - sizes[0])]
    candidates = candidates[np.argsort(np.isin(candidates, drawn), kind="stable")]
    tune, test = candidates[: sizes[0]], candidates[sizes[0] : sum(sizes)]
    drawn = order[~np.isin(order, tune)][: len(drawn)]
    if not periods:
        pool = np.isin(group, group[np.concatenate([tune, test])])
        pool[drawn] = True
    rows = {"train": ~pool[index.document], "tune": _rows(index, tune), "test": _rows(index, test)}
    return {**rows, "test_random": _rows(index, drawn)}


def _latest_stretch(index: SplitIndex, asked: tuple[int | None, int | None]) -> list[Period]:
    """The shortest latest stretch with enough hard warnings for all three sets, short of most of the corpus."""
    if (warnings := _dated_warnings(index)).sum() < _FEWEST_WARNINGS:
        return []
    row_time = np.where(warnings, index.issued, UNDATED)[index.document]
    first_seen = row_time
    for key in index.src_keys:
        earliest = np.full(key.max() + 1, np.iinfo(np.int64).max)
        np.minimum.at(earliest, key, row_time)
        first_seen = np.minimum(first_seen, earliest[key])
    # A warning is hard for each start of the stretch up to when its newest sentence was first seen.
    novelty = np.full(len(index.issued), UNDATED)
    np.maximum.at(novelty, index.document, first_seen)
    novel = np.flatnonzero(novelty != UNDATED)
    starts = novelty[_distinct(index, novel[np.argsort(-novelty[novel], kind="stable")])]
    times = np.sort(index.issued[warnings])
    tune, test = (DEFAULT_DOCUMENTS if size is None else size for size in asked)
    kept = 1 if None not in asked else max(int(len(times) * (1 - _MOST_HELD_OUT)), 1)
    starts = starts[starts > times[kept - 1]][: tune + 2 * test]
    if len(starts) < min(tune + test, 2) or not len(starts):
        return []
    return [Period(datetime.fromtimestamp(int(starts[-1]), UTC), datetime.fromtimestamp(int(times[-1]), UTC))]


def _sizes(
    asked: tuple[int | None, int | None], candidates: int, documents: int, pooled: int | None
) -> tuple[int, int]:
    """The sizes of tune and test: as asked, or shrunk alike to what there is. `pooled` counts a period's candidates."""
    if pooled is None:
        default = min(max(int(documents * _SHARE_OF_EACH), 1), DEFAULT_DOCUMENTS)
    else:
        default = DEFAULT_DOCUMENTS if pooled >= 2 * DEFAULT_DOCUMENTS else max(pooled // 3, 1)
    tune, test = (default if size is None else size for size in asked)
    room = min(candidates, documents - 1)
    if tune + test > room:
        tune = min(tune, max(room * tune // (tune + test), 1 if room > 1 else 0))
        test = min(test, room - tune)
    if not test and asked[1] != 0:
        raise CorpusprepError("no document can be held out: the corpus has too few with text that training would lack")
    return tune, test


def _in_several(keys: list[Numbers], group: Numbers) -> Mask:
    """(rows,) whether a row shares one of the keys with a row of another group."""
    shared = np.zeros(len(group), np.bool_)
    for key in keys:
        owner = np.zeros(key.max(initial=0) + 1, group.dtype)
        owner[key] = group
        shared |= seen([key], owner[key] != group)
    return shared


def _shuffled(chosen: Mask, seed: int) -> Numbers:
    return np.random.default_rng(seed).permutation(np.flatnonzero(chosen))


def _distinct(index: SplitIndex, documents: Numbers) -> Numbers:
    """The first of the documents that have the same whole text."""
    for whole_text in index.whole_texts:
        documents = documents[np.sort(np.unique(whole_text[documents], return_index=True)[1])]
    return documents


def _rows(index: SplitIndex, documents: Numbers) -> Mask:
    chosen = np.zeros(len(index.issued), np.bool_)
    chosen[documents] = True
    return chosen[index.document]
