"""The rows of a shard that came aligned: its units, and its blocks of line pairs."""

from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.columns import with_column
from corpusprep.build.damage import Changes, Repairs
from corpusprep.build.judging import cleaned
from corpusprep.build.pairing import ShardPlan
from corpusprep.build.shards import ROWS, documents_at
from corpusprep.corpus.keys import short_hash
from corpusprep.corpus.schemas import META, conformed
from corpusprep.formats.records import Genre
from corpusprep.profiles import Profile


def unit_rows(
    plan: ShardPlan, languages: tuple[str, str], profile: Profile, repairs: Repairs, changes: Changes
) -> pa.Table:
    """Cleaned and repaired rows. Adds each repair to `changes`."""
    units = plan.shard.read("units")

    def prepared(texts: pa.Array, files: pa.Array, lang: str) -> pa.Array:
        if repairs.files:
            texts = pa.array(repairs.apply(texts.to_pylist(), files.to_pylist(), lang, changes), texts.type)
        return cleaned(texts, profile)

    for name, lang in zip(("src", "tgt"), languages, strict=True):
        units = with_column(units, name, prepared(units[name].combine_chunks(), units["file"], lang))
    tables = [units]
    for blocks in map(documents_at, plan.blocks):
        sides = [pc.split_pattern(blocks["text"][side], "\n").values for side in (0, 1)]
        src, tgt = (
            prepared(sides[side], pa.repeat(blocks["file"][side], len(sides[side])), languages[side]) for side in (0, 1)
        )
        tables.append(_line_rows(src, tgt, blocks.drop_columns("text").to_pylist()[0]))
    return pa.concat_tables(tables)


def _line_rows(src: pa.Array, tgt: pa.Array, block: dict[str, Any]) -> pa.Table:
    """A row for each line that is not blank on both sides. Only blank lines at its end make a block the longer one."""
    count, file = max(len(src), len(tgt)), block["file"]
    lines = pa.array(np.arange(count) + first_line(block["meta"])).cast(pa.string())
    alike = {
        "order": block["order"],
        "position": 0,
        "collection": block["collection"],
        "kind": Genre.TEXT.value,
        "bead": "1-1",
    }
    rows = pa.table(
        {
            **{name: pa.repeat(value, count) for name, value in alike.items()},
            "doc_id": pc.binary_join_element_wise(short_hash(file)[:12], lines, "-"),
            "origin": pc.binary_join_element_wise(file, lines, ", line "),
            "meta": pa.repeat(pa.scalar([], META), count),
            "src": pa.concat_arrays([src, pa.array([""] * (count - len(src)), src.type)]),
            "tgt": pa.concat_arrays([tgt, pa.array([""] * (count - len(tgt)), tgt.type)]),
        }
    )
    return conformed(rows.filter(pc.or_(pc.not_equal(rows["src"], ""), pc.not_equal(rows["tgt"], ""))), ROWS)


def first_line(meta: list[dict[str, str]]) -> int:
    """The number of the first line in a block of lines."""
    return next(int(item["value"]) for item in meta if item["key"] == "first")
