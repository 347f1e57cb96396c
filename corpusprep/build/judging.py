"""Clean, serialize and filter rows, once for each distinct pair. Input that came aligned joins the pipeline here."""

from typing import TYPE_CHECKING

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.columns import with_column
from corpusprep.build.serializing import serialize_column
from corpusprep.build.shards import LEFT_OUT, left_out
from corpusprep.corpus.chunks import Chunks
from corpusprep.corpus.schemas import BITEXT, conformed
from corpusprep.filter import Candidates, first_reasons
from corpusprep.formats.inline import without_html_formatting
from corpusprep.formats.limits import LONGEST_SENTENCE
from corpusprep.formats.reasons import Level, Reason
from corpusprep.normalize import Agreement, compare_values
from corpusprep.normalize.cleaning import SOUND_CHARACTERS, clean_line
from corpusprep.normalize.deserialization import fill
from corpusprep.profiles import Filters, Profile

if TYPE_CHECKING:
    from corpusprep.align.model import Model

JUDGED = BITEXT.insert(0, LEFT_OUT.field("order"))


def cleaned(texts: pa.Array, profile: Profile) -> pa.Array:
    """The sides of units as they go into the bitext."""
    suspect = pc.match_substring_regex(texts, rf"[^{SOUND_CHARACTERS}]|<|  |^[ \xa0]|[ \xa0]$")
    suspect = pc.and_not(suspect, _is_too_long(texts))
    changed = texts.filter(suspect).to_pylist()
    if profile.reading.tags != "keep":
        changed = [without_html_formatting(text) if "<" in text else text for text in changed]
    return pc.replace_with_mask(texts, suspect, pa.array(map(clean_line, changed), texts.type))


def judge(
    rows: pa.Table, languages: tuple[str, str], profile: Profile, model: "Model | None"
) -> tuple[pa.Table, pa.Table]:
    """The rows that pass their collection's filters, with their serialized text; and the rejects."""
    kept, rejects = [JUDGED.empty_table()], [LEFT_OUT.empty_table()]
    if pc.any(is_long := pc.or_(_is_too_long(rows["src"]), _is_too_long(rows["tgt"]))).as_py():
        long, rows = rows.filter(is_long), rows.filter(pc.invert(is_long))
        details = [f"over {LONGEST_SENTENCE:,} characters"] * len(long)
        rejects.append(left_out(long, Level.SENTENCE, Reason.TOO_LONG, details))
    special = [name for name in profile.collections if pc.any(pc.equal(rows["collection"], name)).as_py()]
    parts = [(rows.filter(pc.equal(rows["collection"], name)), profile.filters_for(name)) for name in special]
    rest = rows.filter(pc.invert(pc.is_in(rows["collection"], pa.array(special)))) if special else rows
    for part, filters in [*parts, (rest, profile.filters)]:
        if len(part):
            passed, refused = _judge(part, languages, profile, filters)
            if filters.min_score is not None and Reason.LOW_SCORE not in filters.off:
                passed = _scored(passed, model, languages, profile) if model else passed
                passed, low = _by_score(passed, filters.min_score)
                refused = pa.concat_tables([refused, low])
            kept.append(passed)
            rejects.append(refused)
    return pa.concat_tables(kept), pa.concat_tables(rejects)


def _is_too_long(texts: pa.Array | pa.ChunkedArray) -> pa.Array | pa.ChunkedArray:
    in_bytes = pc.greater(pc.binary_length(texts), LONGEST_SENTENCE)
    return pc.greater(pc.utf8_length(texts), LONGEST_SENTENCE) if pc.any(in_bytes).as_py() else in_bytes


def _judge(rows: pa.Table, languages: tuple[str, str], profile: Profile, filters: Filters) -> tuple[pa.Table, pa.Table]:
    src, tgt = (rows[name].combine_chunks().dictionary_encode() for name in ("src", "tgt"))
    numbered = pa.array(src.indices.to_numpy().astype(np.int64) << 32 | tgt.indices.to_numpy()).dictionary_encode()
    pair, keys = numbered.indices.to_numpy(), numbered.dictionary.to_numpy()
    columns = src.dictionary.take(keys >> 32), tgt.dictionary.take(keys & 0xFFFFFFFF)
    chunks = Chunks.of(columns[0]), Chunks.of(columns[1])
    serialized, values = zip(*map(serialize_column, columns, chunks, languages, (profile, profile)), strict=True)
    agreement = pa.array(list(map(compare_values, *values)), pa.string())
    differs = pc.not_equal(agreement, Agreement.MATCH.value)
    differing = pc.indices_nonzero(differs).to_pylist()
    for name, lang, column, side in zip(("src", "tgt"), languages, serialized, values, strict=True):
        texts = zip(column.filter(differs).to_pylist(), differing, strict=True)
        filled = pa.array([fill(text, side[index].values, lang, profile) for text, index in texts], column.type)
        rows = rows.append_column(f"{name}_serialized", pc.replace_with_mask(column, differs, filled).take(pair))
    rows = rows.append_column("agreement", agreement.take(pair))
    refused = first_reasons(Candidates(columns, chunks, agreement, languages), filters)
    fails = np.isin(pair, list(refused))
    verdicts = [refused[index] for index in pair[fails].tolist()]
    rejects = left_out(
        rows.filter(fails), Level.SENTENCE, [reason for reason, _ in verdicts], [detail for _, detail in verdicts]
    )
    return conformed(rows.filter(~fails), JUDGED), rejects


def _scored(rows: pa.Table, model: "Model", languages: tuple[str, str], profile: Profile) -> pa.Table:
    """Rows that came aligned get their score only here."""
    from corpusprep.align.passes import score_pairs
    from corpusprep.build.aligning import sides_of

    score = rows["score"].to_numpy().copy()
    if (unscored := np.isnan(score)).any():
        texts = [[[text] for text in rows[name].filter(unscored).to_pylist()] for name in ("src", "tgt")]
        score[unscored] = score_pairs(model, *sides_of(texts, languages, profile)).round(4)
    return with_column(rows, "score", score)


def _by_score(rows: pa.Table, least: float) -> tuple[pa.Table, pa.Table]:
    score = rows["score"].to_numpy()
    low = score < least
    details = [f"score {value:.2f}" for value in score[low].tolist()]
    return rows.filter(~low), left_out(rows.filter(low), Level.SENTENCE, Reason.LOW_SCORE, details)
