"""The fourth stage: one shard's pairs to rows of the bitext, and its rejects."""

from collections import Counter
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.damage import Changes, Repairs
from corpusprep.build.judging import judge
from corpusprep.build.pairing import ShardPlan
from corpusprep.build.serializing import templates
from corpusprep.build.shards import LEFT_OUT, Shard, documents_at, left_out
from corpusprep.build.units import first_line, unit_rows
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Layout
from corpusprep.profiles import Profile

if TYPE_CHECKING:
    from corpusprep.align.model import Model


class RowsTask(NamedTuple):
    """The shard to finish, by its number among all, with what the earlier stages decided."""

    shards: list[Shard]
    number: int
    plan: ShardPlan
    languages: tuple[str, str]
    profile: Profile
    repairs: Repairs
    model: "Model | None"


@dataclass
class RowsResult:
    """How many pairs the task judged, how many documents they came from, and the repairs that it made."""

    pairs: int = 0
    documents: int = 0
    changes: Changes = field(default_factory=Counter)


def make_rows(task: RowsTask) -> RowsResult:
    """Write the shard's `bitext` and `rejects`, each in the input's order."""
    shard, result = task.shards[task.number], RowsResult()
    documents = shard.read("documents")
    layouts = documents["layout"].to_pylist()
    rows = unit_rows(task.shards, task.number, task.plan, task.languages, task.profile, task.repairs, result.changes)
    rejects = [shard.read("skipped"), _unpaired(documents, task)]
    if pairs := [pair for pair in task.plan.pairs if layouts[pair[0][1]] != Layout.ALIGNED]:
        aligned, refused = _aligned(task, pairs, result)
        rows = pa.concat_tables([rows, aligned])
        rejects.append(refused)
        levels = Counter(refused["level"].to_pylist())
        result.pairs, result.documents = levels[Level.SENTENCE], 2 * len(pairs) - levels[Level.DOCUMENT]
    result.pairs += len(rows)
    kept, refused = judge(rows, task.languages, task.profile)
    kept, low = _by_score(kept, task)
    shard.write("bitext", _in_order(kept))
    shard.write("rejects", _in_order(pa.concat_tables([*rejects, refused, low])))
    return result


def _in_order(table: pa.Table) -> pa.Table:
    order = table["order"].to_numpy()
    return (table if np.all(order[:-1] <= order[1:]) else table.sort_by("order")).drop_columns("order")


def _unpaired(documents: pa.Table, task: RowsTask) -> pa.Table:
    """A file of lines is one reject, however many blocks it has; the text of any other document is kept."""
    if not task.plan.left_out:
        return LEFT_OUT.empty_table()
    rows, reasons, details = zip(*task.plan.left_out, strict=True)
    table = documents.take(list(rows))
    is_tgt = pc.equal(table["lang"], task.languages[1]).fill_null(False)
    texts = table.append_column("src", pc.if_else(is_tgt, None, table["text"])).append_column(
        "tgt", pc.if_else(is_tgt, table["text"], None)
    )
    is_lines = pc.equal(table["layout"], Layout.ALIGNED.value).to_numpy()
    first_blocks = [
        index for index in np.flatnonzero(is_lines).tolist() if first_line(table["meta"][index].as_py()) == 1
    ]
    files = left_out(table, Level.FILE, reasons, details).take(pa.array(first_blocks, pa.int64()))
    return pa.concat_tables([left_out(texts, Level.DOCUMENT, reasons, details).filter(~is_lines), files])


def _aligned(
    task: RowsTask, pairs: list[tuple[tuple[int, int], tuple[int, int]]], result: RowsResult
) -> tuple[pa.Table, pa.Table]:
    from corpusprep.align.passes import align_with
    from corpusprep.build.aligning import aligned_rows, segment, sides_of
    from corpusprep.build.verdicts import refused_documents

    assert task.model
    src, tgt = (documents_at(task.shards, places) for places in zip(*pairs, strict=True))
    sentences = segment(src, tgt, task.languages, task.profile, task.repairs, result.changes)
    sides = sides_of(sentences, task.languages, task.profile)
    beads = align_with(task.model, *sides)

    def values_of(index: int) -> list[set[str]]:
        return [
            {value.meaning for sentence in side[index] for value in templates(lang, task.profile)[sentence].values}
            for side, lang in zip(sentences, task.languages, strict=True)
        ]

    refused = refused_documents(beads, sides[0], values_of, task.model.learnt, task.profile.pairing)
    return aligned_rows(src, tgt, sentences, beads, refused)


def _by_score(rows: pa.Table, task: RowsTask) -> tuple[pa.Table, pa.Table]:
    """Apply each collection's least score. Rows that came aligned get their score only here."""
    collections = rows["collection"].combine_chunks().dictionary_encode()
    settings = map(task.profile.filters_for, collections.dictionary.to_pylist())
    floors = [
        np.nan if filters.min_score is None or Reason.LOW_SCORE in filters.off else filters.min_score
        for filters in settings
    ]
    floor, score = np.array(floors)[collections.indices.to_numpy()], rows["score"].to_numpy().copy()
    if (unscored := np.isnan(score) & ~np.isnan(floor)).any():
        from corpusprep.align.passes import score_pairs
        from corpusprep.build.aligning import sides_of

        assert task.model
        texts = [[[text] for text in rows[name].filter(unscored).to_pylist()] for name in ("src", "tgt")]
        score[unscored] = score_pairs(task.model, *sides_of(texts, task.languages, task.profile)).round(4)
        rows = rows.set_column(rows.schema.get_field_index("score"), "score", pa.array(score, mask=np.isnan(score)))
    low = score < floor
    details = [f"score {value:.2f}" for value in score[low].tolist()]
    return rows.filter(~low) if details else rows, left_out(rows.filter(low), Level.SENTENCE, Reason.LOW_SCORE, details)
