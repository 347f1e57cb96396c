"""Work in progress: tables in Arrow files, which each stage maps into memory and hands to the next."""

from collections.abc import Iterable, Mapping, Sequence
from hashlib import blake2b
from pathlib import Path
from typing import Any, NamedTuple

import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.schemas import BITEXT, META, REJECTS, TIME, conformed
from corpusprep.formats.reasons import Level, Reason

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


class Shard(NamedTuple):
    """A stretch of the input, as files that share a stem."""

    stem: Path

    def write(self, part: str, table: pa.Table) -> None:
        """Store one of the shard's tables."""
        with pa.ipc.new_file(self.stem.with_suffix(f".{part}"), table.schema) as file:
            file.write_table(table)

    def read(self, part: str) -> pa.Table:
        """One of the shard's tables. Only the pages that are touched take memory."""
        with pa.memory_map(str(self.stem.with_suffix(f".{part}"))) as file:
            return pa.ipc.open_file(file).read_all()


def table_of(rows: Sequence[Sequence[Any]], schema: pa.Schema) -> pa.Table:
    """A table from tuples in the schema's order."""
    columns = zip(*rows, strict=True) if rows else [()] * len(schema)
    return pa.table([_array(column, field.type) for column, field in zip(columns, schema, strict=True)], schema=schema)


def documents_at(
    shards: Sequence[Shard], places: Iterable[tuple[int, int]], columns: list[str] | None = None
) -> pa.Table:
    """Documents by their shard's number and their row in it, in the order given."""
    rows: dict[int, list[tuple[int, int]]] = {}
    for position, (shard, row) in enumerate(places):
        rows.setdefault(shard, []).append((row, position))
    names = columns or DOCUMENTS.names
    taken = [
        shards[shard].read("documents").select(names).take([row for row, _ in found]) for shard, found in rows.items()
    ]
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


def short_hash(*parts: object) -> str:
    """Sixteen hexadecimal digits that depend only on the parts."""
    return blake2b("\n".join(map(str, parts)).encode(errors="replace"), digest_size=8).hexdigest()


def _array(values: Sequence[Any], kind: pa.DataType) -> pa.Array:
    if kind == META:
        values = [list(meta.items()) if isinstance(meta, Mapping) else () for meta in values]
    try:
        return pa.array(values, kind)
    except UnicodeEncodeError:  # JSON can escape half of a surrogate pair
        return pa.array(_encodable(list(values)), kind)


def _encodable(value: Any) -> Any:
    if isinstance(value, list | tuple):
        return type(value)(map(_encodable, value))
    return value.encode("utf-16", "surrogatepass").decode("utf-16", "replace") if isinstance(value, str) else value
