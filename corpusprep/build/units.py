"""The rows of a shard that came aligned: its units, and its blocks of line pairs."""

from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

import pyarrow as pa

from corpusprep.build.damage import Changes, Repairs
from corpusprep.build.judging import cleaned
from corpusprep.build.pairing import ShardPlan
from corpusprep.build.shards import ROWS, Shard, documents_at, short_hash, table_of
from corpusprep.formats.records import Genre, Layout
from corpusprep.profiles import Profile


def unit_rows(
    shards: Sequence[Shard], number: int, plan: ShardPlan, languages: tuple[str, str], profile: Profile, repairs: Repairs,
    changes: Changes,
) -> pa.Table:  # fmt: skip
    """Cleaned and repaired rows. Adds each repair to `changes`."""
    units, layouts = shards[number].read("units"), shards[number].read("documents")["layout"].to_pylist()
    files = units["file"].to_pylist()
    for name, lang in zip(("src", "tgt"), languages, strict=True):
        texts = cleaned(repairs.apply(units[name].to_pylist(), files, lang, changes), profile)
        units = units.set_column(ROWS.get_field_index(name), ROWS.field(name), pa.array(texts, pa.string()))
    tables = [units]
    for pair in (pair for pair in plan.pairs if layouts[pair[0][1]] == Layout.ALIGNED):
        blocks = documents_at(shards, pair).to_pylist()
        src, tgt = (
            cleaned(repairs.apply([block["text"]], [block["file"]], lang, changes)[0].split("\n"), profile)
            for block, lang in zip(blocks, languages, strict=True)
        )
        order, file, collection = (blocks[0][name] for name in ("order", "file", "collection"))
        file_id, first = short_hash(file)[:12], first_line(blocks[0]["meta"])
        rows = [
            (
                order,
                file,
                f"{file_id}-{line}",
                0,
                collection,
                Genre.TEXT,
                f"{file}, line {line}",
                None,
                None,
                *texts,
                "1-1",
                None,
            )
            for line, texts in enumerate(zip_longest(src, tgt, fillvalue=""), first)
            if any(texts)
        ]
        tables.append(table_of(rows, ROWS))
    return pa.concat_tables(tables)


def first_line(meta: list[dict[str, str]]) -> int:
    """The number of the first line in a block of lines."""
    return next(int(item["value"]) for item in meta if item["key"] == "first")
