"""Clean, serialize and filter rows, once for each distinct pair. Input that came aligned joins the pipeline here."""

from functools import lru_cache

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.shards import LEFT_OUT, left_out
from corpusprep.corpus.schemas import BITEXT, conformed
from corpusprep.filter import Candidates, first_reasons
from corpusprep.formats.inline import without_html_formatting
from corpusprep.formats.reasons import Level
from corpusprep.normalize import Agreement, Serialized, compare_values
from corpusprep.normalize.cleaning import clean_line
from corpusprep.normalize.deserialization import fill
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.serialization import serializer
from corpusprep.profiles import Filters, Profile

JUDGED = BITEXT.insert(0, LEFT_OUT.field("order"))


@lru_cache(maxsize=2)
def serialized_memo(lang: str, profile: Profile) -> Memo[str, Serialized]:
    """The sentences that this process has serialized lately; most come again in the next shard."""
    return Memo(serializer(lang, profile), 150_000)


def cleaned(texts: list[str], profile: Profile) -> list[str]:
    """The sides of units as they go into the bitext."""
    if profile.reading.tags != "keep":
        texts = [without_html_formatting(text) if "<" in text else text for text in texts]
    return list(map(clean_line, texts))


def judge(rows: pa.Table, languages: tuple[str, str], profile: Profile) -> tuple[pa.Table, pa.Table]:
    """The rows that pass their collection's filters, with their serialized text; and the rejects."""
    kept, rejects = [JUDGED.empty_table()], [LEFT_OUT.empty_table()]
    special = [name for name in profile.collections if pc.any(pc.equal(rows["collection"], name)).as_py()]
    parts = [(rows.filter(pc.equal(rows["collection"], name)), profile.filters_for(name)) for name in special]
    rest = rows.filter(pc.invert(pc.is_in(rows["collection"], pa.array(special)))) if special else rows
    for part, filters in [*parts, (rest, profile.filters)]:
        if len(part):
            passed, refused = _judge(part, languages, profile, filters)
            kept.append(passed)
            rejects.append(refused)
    return pa.concat_tables(kept), pa.concat_tables(rejects)


def _judge(rows: pa.Table, languages: tuple[str, str], profile: Profile, filters: Filters) -> tuple[pa.Table, pa.Table]:
    src, tgt = (rows[name].combine_chunks().dictionary_encode() for name in ("src", "tgt"))
    numbered = pa.array(src.indices.to_numpy().astype(np.int64) << 32 | tgt.indices.to_numpy()).dictionary_encode()
    pair, keys = numbered.indices.to_numpy(), numbered.dictionary.to_numpy()
    texts = [src.dictionary.take(keys >> 32).to_pylist(), tgt.dictionary.take(keys & 0xFFFFFFFF).to_pylist()]
    serialized = [
        list(map(serialized_memo(lang, profile).__getitem__, side)) for lang, side in zip(languages, texts, strict=True)
    ]
    agreement = list(map(compare_values, *serialized))
    for name, lang, side in zip(("src", "tgt"), languages, serialized, strict=True):
        column = [
            sentence.text if verdict is Agreement.MATCH else fill(sentence.text, sentence.values, lang, profile)
            for sentence, verdict in zip(side, agreement, strict=True)
        ]
        rows = rows.append_column(f"{name}_serialized", pa.array(column, pa.string()).take(pair))
    rows = rows.append_column("agreement", pa.array(agreement, pa.string()).take(pair))
    refused = first_reasons(Candidates(texts[0], texts[1], agreement, languages), filters)
    fails = np.isin(pair, list(refused))
    verdicts = [refused[index] for index in pair[fails].tolist()]
    rejects = left_out(
        rows.filter(fails), Level.SENTENCE, [reason for reason, _ in verdicts], [detail for _, detail in verdicts]
    )
    return conformed(rows.filter(~fails), JUDGED), rejects
