"""The fifth stage: one shard's pairs to rows of the bitext, and its rejects."""

from collections import Counter
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple, TypedDict

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.damage import Changes, Repairs
from corpusprep.build.judging import judge
from corpusprep.build.pairing import ShardPlan
from corpusprep.build.shards import LEFT_OUT, Part, Shard, is_block, left_out
from corpusprep.build.units import first_line, unit_rows
from corpusprep.formats.reasons import Level
from corpusprep.profiles import Profile

if TYPE_CHECKING:
    from corpusprep.align.model import Model


class RowsTask(NamedTuple):
    """A shard to finish, with what the earlier stages decided."""

    plan: ShardPlan
    languages: tuple[str, str]
    profile: Profile
    repairs: Repairs
    model: "Model | None"


class Tally(TypedDict):
    """What went into a part of the corpus, counted apart from what came out, and the repairs that were made."""

    documents: int
    documents_kept: int
    pairs: int
    changes: list[tuple[str, str, str, int]]


def make_rows(task: RowsTask, folder: Path) -> Tally:
    """Write the `rows_in` the folder, in the input's order."""
    plan, changes = task.plan, Changes()
    documents, skipped = plan.shard.read("documents"), plan.shard.read("skipped")
    rows, refused = unit_rows(plan, task.languages, task.profile, task.repairs, changes), LEFT_OUT.empty_table()
    if plan.pairs:
        from corpusprep.build.aligning import align_pairs

        assert task.model
        aligned, refused = align_pairs(plan.pairs, task.model, task.languages, task.profile, task.repairs, changes)
        rows = pa.concat_tables([rows, aligned])
    kept, filtered = judge(rows, task.languages, task.profile, task.model)
    rejects = pa.concat_tables([skipped, _unpaired(documents, plan, task.languages), refused, filtered])
    rows_in(folder).write_part(Part(_in_order(kept), _in_order(rejects)))
    unread, unaligned = (Counter(table["level"].to_pylist()) for table in (skipped, refused))
    return Tally(
        documents=unread[Level.DOCUMENT] + int(np.count_nonzero(~is_block(documents))),
        documents_kept=2 * (len(plan.pairs) + len(plan.settled)) - unaligned[Level.DOCUMENT],
        pairs=unread[Level.SENTENCE] + unaligned[Level.SENTENCE] + len(rows),
        changes=[(*change, count) for change, count in changes.items()],
    )


def rows_in(folder: Path) -> Shard:
    """Where a task leaves its rows and its rejects."""
    return Shard(folder / "rows")


def _in_order(table: pa.Table) -> pa.Table:
    order = table["order"].to_numpy()
    return (table if np.all(order[:-1] <= order[1:]) else table.sort_by("order")).drop_columns("order")


def _unpaired(documents: pa.Table, plan: ShardPlan, languages: tuple[str, str]) -> pa.Table:
    """A file of lines is one reject, however many blocks it has; the text of any other document is kept."""
    if not plan.left_out:
        return LEFT_OUT.empty_table()
    rows, reasons, details = zip(*plan.left_out, strict=True)
    table = documents.drop_columns("doc_id").take(list(rows))
    is_tgt, is_lines = pc.equal(table["lang"], languages[1]).fill_null(False), is_block(table)
    texts = table.append_column("src", pc.if_else(is_tgt, None, table["text"]))
    texts = texts.append_column("tgt", pc.if_else(is_tgt, table["text"], None))
    first_blocks = [row for row in np.flatnonzero(is_lines).tolist() if first_line(table["meta"][row].as_py()) == 1]
    files = left_out(table, Level.FILE, reasons, details).take(pa.array(first_blocks, pa.int64()))
    return pa.concat_tables([left_out(texts, Level.DOCUMENT, reasons, details).filter(~is_lines), files])
