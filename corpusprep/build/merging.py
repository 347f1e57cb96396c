"""The last stage: the filters that need the whole corpus or the user's code, and one Parquet file from all shards."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from corpusprep.build.shards import Shard, left_out
from corpusprep.build.user_files import excluded_keys
from corpusprep.build.workers import Workers
from corpusprep.corpus.keys import loose_keys
from corpusprep.corpus.schemas import BITEXT, DOCUMENTS, REJECTS, conformed, parquet_writer
from corpusprep.filter.custom import KeepFunction, load_function, name_of, refuses
from corpusprep.filter.duplicates import duplicate_rows
from corpusprep.formats.reasons import Level, Reason
from corpusprep.profiles import Profile

_INHERITED = ["collection", "kind", "origin", "issued"]


class LateFilters:
    """Overlap with test sets, and the user's functions. They load first, so that a mistake in them costs no work."""

    def __init__(self, languages: tuple[str, str], profile: Profile, functions: Sequence[KeepFunction]) -> None:
        self._profile, self._given = profile, list(functions)
        settings = [profile.filters, *profile.collections.values()]
        self._functions = {name: load_function(name) for filters in settings for name in filters.functions}
        self._keys = {
            path: pa.array(excluded_keys(path, languages, profile), pa.large_string())
            for filters in settings
            for path in filters.exclude
        }

    def __call__(self, rows: pa.Table) -> tuple[pa.Table, list[pa.Table]]:
        """The rows that pass, and the rejects."""
        rejects = []
        for name in rows["collection"].unique().to_pylist() if self._keys or self._functions or self._given else ():
            filters = self._profile.filters_for(name)
            for path in () if Reason.OVERLAP in filters.off else filters.exclude:
                columns = (
                    rows[column].combine_chunks() for column in ("src", "tgt", "src_serialized", "tgt_serialized")
                )
                fails = np.logical_or.reduce(
                    [np.asarray(pc.is_in(loose_keys(column), self._keys[path])) for column in columns]
                )
                fails &= np.asarray(pc.equal(rows["collection"], name))
                rejects.append(
                    left_out(rows.filter(fails), Level.SENTENCE, Reason.OVERLAP, [Path(path).name] * fails.sum())
                )
                rows = rows.filter(~fails)
            for function in (
                ()
                if Reason.CUSTOM in filters.off
                else [*map(self._functions.__getitem__, filters.functions), *self._given]
            ):
                texts = zip(*(rows[column].to_pylist() for column in ("collection", "src", "tgt")), strict=True)
                fails = np.array(
                    [collection == name and refuses(function, src, tgt) for collection, src, tgt in texts], np.bool_
                )
                rejects.append(
                    left_out(rows.filter(fails), Level.SENTENCE, Reason.CUSTOM, [name_of(function)] * fails.sum())
                )
                rows = rows.filter(~fails)
        return rows, rejects


@dataclass
class Merged:
    """How many pairs were written, and how many rejects of each level and reason."""

    pairs: int = 0
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)


def merge(
    shards: Sequence[Shard],
    folder: Path,
    languages: tuple[str, str],
    profile: Profile,
    late: LateFilters,
    workers: Workers,
) -> Merged:
    """Write the bitext, the documents and the rejects."""

    def writer(content: str, schema: pa.Schema) -> pq.ParquetWriter:
        return parquet_writer(folder / f"{content}.parquet", schema, content, languages, profile)

    merged, documents = Merged(), [_documents(BITEXT.empty_table())]
    with writer("bitext", BITEXT) as bitext, writer("rejects", REJECTS) as rejects:
        for rows, refused in workers.counted("Writing", _filtered(shards, profile, late), len(shards)):
            for file, table in ((bitext, rows), (rejects, refused)):
                if len(table):
                    file.write_table(table)
            documents.append(_documents(rows))
            merged.pairs += len(rows)
            merged.left_out.update(zip(refused["level"].to_pylist(), refused["reason"].to_pylist(), strict=True))
    with writer("documents", DOCUMENTS) as file:  # a document that came aligned may lie in several shards
        table = _grouped(pa.concat_tables(documents))
        file.write_table(conformed(table.append_column("score", pc.divide(table["total"], table["pairs"])), DOCUMENTS))
    return merged


def _filtered(shards: Sequence[Shard], profile: Profile, late: LateFilters) -> Iterator[tuple[pa.Table, pa.Table]]:
    """Duplicates go last, so that the copy that is kept is one that all other rules let through."""
    parts = []
    for shard in shards:
        rows, refused = late(shard.read("bitext"))
        if refused:
            shard.write("passed", rows)
            shard.write(
                "refused", pa.concat_tables([shard.read("rejects"), *(conformed(table, REJECTS) for table in refused)])
            )
        parts.append(("passed", "refused") if refused else ("bitext", "rejects"))
    repeats = np.zeros(0, np.bool_)
    if any(filters.duplicates != "off" for filters in (profile.filters, *profile.collections.values())):
        repeats = duplicate_rows((shard.read(part) for shard, (part, _) in zip(shards, parts, strict=True)), profile)
    for shard, names in zip(shards, parts, strict=True):
        rows, rejects = map(shard.read, names)
        own, repeats = repeats[: len(rows)], repeats[len(rows) :]
        if own.any():
            copies = conformed(left_out(rows.filter(own), Level.SENTENCE, Reason.DUPLICATE), REJECTS)
            rows, rejects = rows.filter(~own), pa.concat_tables([rejects, copies])
        yield rows, rejects


def _documents(rows: pa.Table) -> pa.Table:
    table = rows.select(["doc_id", *_INHERITED]).append_column("pairs", pa.array(np.ones(len(rows), np.int64)))
    return _grouped(table.append_column("total", rows["score"]))


def _grouped(table: pa.Table) -> pa.Table:
    """One row for each doc_id, in the order of their first rows, with the sums of `pairs` and `total`."""
    numbers = table["doc_id"].combine_chunks().dictionary_encode().indices.to_numpy()
    first = np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))
    pairs, total = (np.bincount(numbers, table[name].to_numpy()).astype(np.float64) for name in ("pairs", "total"))
    grouped = table.select(["doc_id", *_INHERITED]).take(first).append_column("pairs", pa.array(pairs.astype(np.int64)))
    return grouped.append_column("total", pa.array(total, mask=np.isnan(total)))
