"""From document pairs to sentences for the aligner, and from its beads to rows."""

from collections.abc import Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.align.beads import Beads
from corpusprep.align.documents import Paragraphs, side_of, with_shared_values
from corpusprep.align.sections import in_source_order
from corpusprep.align.sides import Side
from corpusprep.build.damage import Changes, Repairs
from corpusprep.build.serializing import templates
from corpusprep.build.shards import ROWS, left_out, short_hash
from corpusprep.corpus.schemas import META, conformed
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Genre, Layout
from corpusprep.normalize.cleaning import clean
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.sentences import Segmenter, segmenter
from corpusprep.profiles import Profile


def segment(
    src: pa.Table, tgt: pa.Table, languages: tuple[str, str], profile: Profile, repairs: Repairs, changes: Changes
) -> list[list[Paragraphs]]:
    """For each side, the sentences of each document, repaired. Adds each repair to `changes`."""
    texts = [
        repairs.apply(table["text"].to_pylist(), table["file"].to_pylist(), lang, changes)
        for table, lang in zip((src, tgt), languages, strict=True)
    ]
    for index, (src_ids, tgt_ids) in enumerate(zip(src["ids"].to_pylist(), tgt["ids"].to_pylist(), strict=True)):
        if src_ids and tgt_ids and len(lines := texts[1][index].split("\n")) == len(tgt_ids):
            texts[1][index] = "\n".join(map(lines.__getitem__, in_source_order(src_ids, tgt_ids)))
    return [
        list(map(partial(_paragraphs, segmenter(lang, profile)), side, table["layout"].to_pylist()))
        for side, table, lang in zip(texts, (src, tgt), languages, strict=True)
    ]


def _paragraphs(rules: Segmenter, text: str, layout: str) -> Paragraphs:
    if layout == Layout.WRAPPED:
        return Paragraphs(rules.paragraphs(text))
    if layout == Layout.PARAGRAPHS:
        return Paragraphs(map(rules.split_block, clean(text).split("\n")))
    return Paragraphs(block.split("\n") for block in clean(text).split("\n\n"))


@lru_cache(maxsize=2)
def _rewording(lang: str, profile: Profile) -> Memo[str, str]:
    template = templates(lang, profile)
    return Memo(lambda sentence: with_shared_values(template[sentence]))


def sides_of(
    documents: Sequence[Sequence[Sequence[str]]], languages: tuple[str, str], profile: Profile
) -> tuple[Side, Side]:
    """Both languages' documents for the aligner, with their values in a form that both share."""
    src, tgt = (side_of(side, _rewording(lang, profile)) for side, lang in zip(documents, languages, strict=True))
    return src, tgt


def aligned_rows(
    src: pa.Table,
    tgt: pa.Table,
    sentences: Sequence[list[Paragraphs]],
    beads: Beads,
    refused: Mapping[int, tuple[Reason, str]],
) -> tuple[pa.Table, pa.Table]:
    """The rows of the document pairs that pass; and the rejects: whole documents, and unaligned sentences."""
    document = np.repeat(np.arange(len(src)), np.diff(beads.documents))
    paired = beads.paired
    about = _about(src, tgt)
    rows = about.take(document)
    for side, name in enumerate(("src", "tgt")):
        flat = list(chain.from_iterable(sentences[side]))
        spans = zip(beads.first[:, side].tolist(), beads.sizes[:, side].tolist(), strict=True)
        texts = [flat[first] if size == 1 else _joined(flat[first : first + size]) for first, size in spans]
        rows = rows.append_column(name, pa.array(texts, pa.string()))
    shapes = pa.array([f"{a}-{b}" for a in range(8) for b in range(8)])
    rows = rows.append_column("bead", shapes.take(beads.sizes[:, 0] * 8 + beads.sizes[:, 1]))
    rows = rows.append_column("score", pa.array(beads.score.round(4)))
    rows = rows.append_column("position", pa.array(np.arange(len(document)) - beads.documents[document]))
    passes = ~np.isin(document, list(refused))
    rejects = [left_out(rows.filter(passes & ~paired), Level.SENTENCE, Reason.UNALIGNED)]
    if refused:
        reasons, details = zip(*refused.values(), strict=True)
        for name, table in (("src", src), ("tgt", tgt)):
            whole = (
                about.drop_columns("origin").append_column("origin", table["origin"]).append_column(name, table["text"])
            )
            rejects.append(left_out(whole.take(list(refused)), Level.DOCUMENT, reasons, details))
    return conformed(rows.filter(passes & paired), ROWS), pa.concat_tables(rejects)


def _joined(sentences: list[str]) -> str | None:
    """Chinese and Japanese put no space after their full stop."""
    return "".join(text if text[-1] in "。！？」" else text + " " for text in sentences).rstrip() or None


def _about(src: pa.Table, tgt: pa.Table) -> pa.Table:
    """What each row inherits from its document pair."""
    about = src.select(["order", "file", "collection", "kind", "origin"])
    about = about.append_column("issued", pc.coalesce(src["issued"], tgt["issued"]))
    names = zip(
        *(src[name].to_pylist() for name in ("kind", "origin", "identifier")),
        src["issued"].cast(pa.int64()).to_pylist(),
        strict=True,
    )
    ids = [
        short_hash(origin) if kind == Genre.TEXT else short_hash(identifier, issued)
        for kind, origin, identifier, issued in names
    ]
    metas = [
        [*meta, {"key": "twin", "value": twin}]
        for meta, twin in zip(src["meta"].to_pylist(), tgt["origin"].to_pylist(), strict=True)
    ]
    return about.append_column("doc_id", pa.array(ids, pa.string())).append_column("meta", pa.array(metas, META))
