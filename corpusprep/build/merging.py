"""The last stage: the filters that need the whole corpus or the user's code, and one Parquet file from all shards."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.parquet as pq

from corpusprep.build.recipe import Recipe
from corpusprep.build.shards import Part, Shard, left_out
from corpusprep.corpus.keys import hashes
from corpusprep.corpus.schemas import BITEXT, DOCUMENTS, REJECTS, conformed, parquet_writer
from corpusprep.filter.duplicates import duplicate_rows
from corpusprep.formats.reasons import Level, Reason
from corpusprep.profiles import Profile

_INHERITED = ["doc_id", "collection", "kind", "origin", "issued"]


@dataclass
class Merged:
    """How many pairs were written, and how many rejects of each level and reason."""

    pairs: int = 0
    left_out: Counter[tuple[str, str]] = field(default_factory=Counter)


def merge(parts: Iterable[Part], folder: Path, recipe: Recipe, scratch: Path) -> Merged:
    """Write the bitext, the documents and the rejects."""

    def writer(content: str, schema: pa.Schema) -> pq.ParquetWriter:
        return parquet_writer(folder / f"{content}.parquet", schema, content, recipe.languages, recipe.profile)

    parts = (_with_rejects(*recipe.late_filters(rows), refused) for rows, refused in parts)
    if any(filters.duplicates != "off" for filters in recipe.profile.all_filters):
        parts = _without_duplicates(parts, recipe.profile, scratch)  # last, so that the kept copy passes all rules
    merged, documents = Merged(), list[Shard]()
    with writer("bitext", BITEXT) as bitext, writer("rejects", REJECTS) as rejects:
        for rows, refused in parts:
            if len(rows):
                bitext.write_table(rows)
                documents.append(shard := Shard(scratch / str(len(documents))))
                shard.write("documents", _documents(rows))
            if len(refused):
                rejects.write_table(refused)
            merged.pairs += len(rows)
            merged.left_out.update(zip(refused["level"].to_pylist(), refused["reason"].to_pylist(), strict=True))
    with writer("documents", DOCUMENTS) as file:
        for table in _whole_documents(documents):
            file.write_table(table)
    return merged


def _with_rejects(rows: pa.Table, more: list[pa.Table], rejects: pa.Table) -> Part:
    return Part(rows, pa.concat_tables([rejects, *(conformed(table, REJECTS) for table in more)]))


def _without_duplicates(parts: Iterable[Part], profile: Profile, scratch: Path) -> Iterator[Part]:
    shards: list[Shard] = []
    for part in parts:
        shards.append(Shard(scratch / str(len(shards))))
        shards[-1].write_part(part)
    repeats = duplicate_rows((shard.read_part().rows for shard in shards), profile)
    for rows, rejects in map(Shard.read_part, shards):
        own, repeats = repeats[: len(rows)], repeats[len(rows) :]
        yield _with_rejects(rows.filter(~own), [left_out(rows.filter(own), Level.SENTENCE, Reason.DUPLICATE)], rejects)


def _documents(rows: pa.Table) -> pa.Table:
    """One row for each doc_id, in the order of their first rows, with their number of `pairs` and `total` score."""
    numbers = rows["doc_id"].combine_chunks().dictionary_encode().indices.to_numpy()
    first = np.flatnonzero(np.diff(np.maximum.accumulate(numbers), prepend=-1))
    table = rows.select(_INHERITED).take(first).append_column("pairs", pa.array(np.bincount(numbers)))
    return table.append_column("total", pa.array(np.bincount(numbers, rows["score"].to_numpy())))


def _whole_documents(shards: list[Shard]) -> Iterator[pa.Table]:
    """A document that came aligned may lie in several shards. Its first part gets the sums of all."""
    if not shards:
        return
    figures = [
        (hashes(table["doc_id"]), table["pairs"].to_numpy().copy(), table["total"].to_numpy().copy())
        for table in (shard.read("documents") for shard in shards)
    ]
    ids, counts, totals = map(np.concatenate, zip(*figures, strict=True))
    _, first, number = np.unique(ids, return_index=True, return_inverse=True)
    pairs, start = np.bincount(number, counts), 0
    scores = np.bincount(number, totals) / pairs
    for shard in shards:
        table = shard.read("documents").select(_INHERITED)
        rows = np.arange(start, start := start + len(table))
        own = first[number[rows]] == rows
        sums = number[rows[own]]
        table = table.filter(own).append_column("pairs", pa.array(pairs[sums]))
        yield conformed(table.append_column("score", pa.array(scores[sums], from_pandas=True)), DOCUMENTS)
