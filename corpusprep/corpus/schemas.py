"""The Parquet files of a corpus and of a split. `docs/corpus.md` describes each column."""

import json
from pathlib import Path

import pyarrow as pa
import pyarrow.parquet as pq

from corpusprep.formats.parquet import FORMAT_VERSION, METADATA_KEY
from corpusprep.profiles import Profile

TIME = pa.timestamp("us", "UTC")
# A Parquet map would be the natural type, but Hugging Face `datasets` cannot open one.
META = pa.list_(pa.struct([("key", pa.string()), ("value", pa.string())]))

BITEXT = pa.schema(
    [
        ("doc_id", pa.string()),
        ("position", pa.int32()),
        ("collection", pa.string()),
        ("kind", pa.string()),
        ("origin", pa.string()),
        ("meta", META),
        ("issued", TIME),
        ("src", pa.string()),
        ("tgt", pa.string()),
        ("src_serialized", pa.string()),
        ("tgt_serialized", pa.string()),
        ("bead", pa.string()),
        ("score", pa.float64()),
        ("agreement", pa.string()),
    ]
)
HELD_OUT = BITEXT.append(pa.field("seen_in_train", pa.bool_()))
DOCUMENTS = pa.schema(
    [
        *map(BITEXT.field, ["doc_id", "collection", "kind", "origin", "issued"]),
        ("pairs", pa.int64()),
        BITEXT.field("score"),
    ]
)
REJECTS = pa.schema(
    [
        ("level", pa.string()),
        ("reason", pa.string()),
        ("detail", pa.string()),
        *map(BITEXT.field, ["collection", "origin", "doc_id", "issued", "src", "tgt"]),
    ]
)


def parquet_writer(
    path: Path, schema: pa.Schema, content: str, languages: tuple[str, str], profile: Profile
) -> pq.ParquetWriter:
    """A writer whose file says what it holds, in which languages, and under which profile."""
    metadata = {
        "content": content,
        "format_version": FORMAT_VERSION,
        "src": languages[0],
        "tgt": languages[1],
        "profile": profile.name,
        "settings": profile.settings(),
    }
    return pq.ParquetWriter(
        path,
        schema.with_metadata({METADATA_KEY: json.dumps(metadata)}),
        compression="zstd",
        write_statistics=["collection", "kind", "issued", "score"],
    )


def conformed(table: pa.Table, schema: pa.Schema) -> pa.Table:
    """The table with just the schema's columns, in its order. Those that it lacks are null."""
    columns = [
        table[field.name] if field.name in table.column_names else pa.nulls(len(table), field.type) for field in schema
    ]
    return pa.table(columns, names=schema.names).cast(schema)
