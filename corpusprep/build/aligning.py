"""From document pairs to sentences for the aligner, and from its beads to rows."""

from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache, partial
from itertools import chain

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.align.beads import Beads
from corpusprep.align.documents import Paragraphs, side_of, with_shared_values
from corpusprep.align.model import Model
from corpusprep.align.passes import align_with
from corpusprep.align.sections import in_source_order
from corpusprep.align.sides import Side
from corpusprep.build.damage import Changes, Repairs
from corpusprep.build.pairing import DocumentPair
from corpusprep.build.serializing import templates
from corpusprep.build.shards import ROWS, documents_at, left_out
from corpusprep.build.verdicts import refused_documents
from corpusprep.corpus.schemas import META, conformed
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Layout
from corpusprep.normalize.cleaning import clean
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.sentences import Segmenter, segmenter
from corpusprep.profiles import Profile


def align_pairs(
    pairs: Sequence[DocumentPair], model: Model, languages: tuple[str, str], profile: Profile, repairs: Repairs,
    changes: Changes,
) -> tuple[pa.Table, pa.Table]:  # fmt: skip
    """The rows of the document pairs that pass; and the rejects: whole documents, and unaligned sentences."""
    src, tgt = documents_at(pair.src for pair in pairs), documents_at(pair.tgt for pair in pairs)
    sentences = segment(src, tgt, languages, profile, repairs, changes)
    sides = sides_of(sentences, languages, profile)
    beads = align_with(model, *sides)

    def values_of(index: int) -> list[set[str]]:
        return [
            {value.meaning for sentence in side[index] for value in templates(lang, profile)[sentence].values}
            for side, lang in zip(sentences, languages, strict=True)
        ]

    refused = refused_documents(beads, sides[0], values_of, model.learnt, profile.pairing)
    about = _about(src, tgt, [pair.doc_id for pair in pairs])
    rows, passes = _rows(about, sentences, beads), ~np.isin(beads.document, list(refused))
    unaligned = left_out(rows.filter(passes & ~beads.paired), Level.SENTENCE, Reason.UNALIGNED)
    rejects = pa.concat_tables([unaligned, *_whole_documents(about, src, tgt, refused)])
    return conformed(rows.filter(passes & beads.paired), ROWS), rejects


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


def _rows(about: pa.Table, sentences: Sequence[list[Paragraphs]], beads: Beads) -> pa.Table:
    """A row for each bead."""
    rows = about.take(beads.document)
    for side, name in enumerate(("src", "tgt")):
        flat = list(chain.from_iterable(sentences[side]))
        spans = zip(beads.first[:, side].tolist(), beads.sizes[:, side].tolist(), strict=True)
        texts = [flat[first] if size == 1 else _joined(flat[first : first + size]) for first, size in spans]
        rows = rows.append_column(name, pa.array(texts, pa.string()))
    shapes = pa.array([f"{a}-{b}" for a in range(8) for b in range(8)])
    rows = rows.append_column("bead", shapes.take(beads.sizes[:, 0] * 8 + beads.sizes[:, 1]))
    rows = rows.append_column("score", pa.array(beads.score.round(4)))
    return rows.append_column("position", pa.array(np.arange(len(rows)) - beads.documents[beads.document]))


def _whole_documents(
    about: pa.Table, src: pa.Table, tgt: pa.Table, refused: Mapping[int, tuple[Reason, str]]
) -> Iterator[pa.Table]:
    """The rejects of each side."""
    for name, table in (("src", src), ("tgt", tgt)) if refused else ():
        whole = about.drop_columns("origin").append_column("origin", table["origin"]).append_column(name, table["text"])
        yield left_out(whole.take(list(refused)), Level.DOCUMENT, *zip(*refused.values(), strict=True))


def _joined(sentences: list[str]) -> str | None:
    """Chinese and Japanese put no space after their full stop."""
    return "".join(text if text[-1] in "。！？」" else text + " " for text in sentences).rstrip() or None


def _about(src: pa.Table, tgt: pa.Table, ids: list[str]) -> pa.Table:
    """What each row inherits from its document pair."""
    about = src.select(["order", "file", "collection", "kind", "origin"])
    about = about.append_column("issued", pc.coalesce(src["issued"], tgt["issued"]))
    metas = [
        [*meta, {"key": "twin", "value": twin}]
        for meta, twin in zip(src["meta"].to_pylist(), tgt["origin"].to_pylist(), strict=True)
    ]
    return about.append_column("doc_id", pa.array(ids, pa.string())).append_column("meta", pa.array(metas, META))
