"""Work in progress: tables in Arrow files, which each stage maps into memory and hands to the next."""

from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.columns import is_among
from corpusprep.corpus.opening import Mask
from corpusprep.corpus.schemas import BITEXT, META, REJECTS, TIME, conformed
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Layout

# `order` is a record's place in its shard, by which documents, units and rejects merge back into the input's order.
_ORDER = pa.field("order", pa.int32())
DOCUMENTS = pa.schema(
    [
        _ORDER,
        *[(name, pa.string()) for name in ("collection", "file", "origin", "identifier", "lang", "kind", "layout")],
        *[
            ("issued", TIME),
            ("received", TIME),
            ("digest", pa.binary()),
            ("meta", META),
            ("text", pa.large_string()),
            ("ids", pa.list_(pa.string())),
            ("doc_id", pa.string()),  # of the pair that an earlier build put it in
        ],
    ]
)
#: Sentence pairs that are not yet serialized or filtered.
ROWS = pa.schema(
    [
        _ORDER,
        ("file", pa.string()),
        *(field for field in BITEXT if not field.name.endswith(("_serialized", "agreement"))),
    ]
)
LEFT_OUT = REJECTS.insert(0, _ORDER)
RECORDS = {"documents": DOCUMENTS, "units": ROWS, "skipped": LEFT_OUT}
#: A shard is full with this much text.
SHARD_CHARACTERS = 4_000_000


class Part(NamedTuple):
    """A stretch of the bitext, and the rejects that go with it."""

    rows: pa.Table
    rejects: pa.Table


class Shard(NamedTuple):
    """A stretch of the input, as files that share a stem."""

    stem: Path

    def write(self, name: str, table: pa.Table) -> None:
        """Store one of the shard's tables."""
        with pa.ipc.new_file(self.stem.with_suffix(f".{name}"), table.schema) as file:
            file.write_table(table)

    def read(self, name: str) -> pa.Table:
        """One of the shard's tables. Only the pages that are touched take memory."""
        with pa.memory_map(str(self.stem.with_suffix(f".{name}"))) as file:
            return pa.ipc.open_file(file).read_all()

    def write_part(self, part: Part) -> None:
        """Store finished rows."""
        for name, table in part._asdict().items():
            self.write(name, table)

    def read_part(self) -> Part:
        """The finished rows."""
        return Part(*map(self.read, Part._fields))

    def write_records(self, **tables: pa.Table) -> "Shard":
        """Store the `documents`, the `units` and what was `skipped`, of which any may be missing."""
        for name, schema in RECORDS.items():
            self.write(name, tables.get(name, schema.empty_table()))
        return self


#: A shard, and a row of its documents.
Place: TypeAlias = tuple[Shard, int]


def documents_at(places: Iterable[Place], columns: list[str] | None = None) -> pa.Table:
    """Documents from any shards, in the order given."""
    rows: dict[Shard, list[tuple[int, int]]] = {}
    for position, (shard, row) in enumerate(places):
        rows.setdefault(shard, []).append((row, position))
    names = columns or DOCUMENTS.names
    taken = [shard.read("documents").select(names).take([row for row, _ in found]) for shard, found in rows.items()]
    positions = pa.array([position for found in rows.values() for _, position in found], pa.int64())
    return pa.concat_tables([DOCUMENTS.empty_table().select(names), *taken]).take(pc.sort_indices(positions))


def left_out(
    table: pa.Table, level: Level, reasons: Reason | Sequence[Reason], details: Sequence[str | None] | None = None
) -> pa.Table:
    """Rows or documents as rejects, with one reason for all or one each."""
    columns = {
        "level": pa.repeat(str(level), len(table)),
        "reason": pa.repeat(str(reasons), len(table))
        if isinstance(reasons, Reason)
        else pa.array(reasons, pa.string()),
        "detail": pa.nulls(len(table), pa.string()) if details is None else pa.array(details, pa.string()),
    }
    return conformed(pa.table({**dict(zip(table.column_names, table.columns, strict=True)), **columns}), LEFT_OUT)


def is_block(documents: pa.Table) -> Mask:
    """(documents,) those that are blocks of lines, which came aligned."""
    return is_among(documents["layout"], [Layout.ALIGNED])
