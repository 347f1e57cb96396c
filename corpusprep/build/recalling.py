"""Bring back the documents of earlier builds, so that they pair with the new ones as if all had come together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import Any

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.columns import is_among, with_column
from corpusprep.build.news import News
from corpusprep.build.shards import Place, Shard, documents_at, is_block
from corpusprep.corpus.keys import hashes
from corpusprep.formats.records import Genre, Layout

_KEY = ["file", "identifier", "issued", "lang"]
_FORMER = " until "
_KEPT_IN_A_REVISION = 0.4  # of its pairs of neighbouring words


@dataclass
class Recalled:
    """The shards of all documents, the old ones first, and what the old ones say of the rows that the corpus has."""

    shards: list[Shard] = field(default_factory=list)
    #: The ids of the earlier pairs.
    doc_ids: set[str] = field(default_factory=set)
    #: The origins of the documents without a language, which the pairing may have left out as `other-language`.
    nameless: set[str] = field(default_factory=set)
    #: The revised files with a document that their new version lacks.
    outliving: set[str] = field(default_factory=set)


def recall(stored: Iterable[pa.Table], new: Sequence[Shard], news: News, scratch: Path) -> Recalled:
    """Of a revised file, a document that is unchanged stays the old one, and one that has changed is the new one."""
    recalled, revision = Recalled(), _Revision(new if news.revised else [], news)
    for table in stored:
        recalled.doc_ids.update(table["doc_id"].drop_null().to_pylist())
        recalled.nameless.update(table["origin"].filter(table["lang"].is_null()).to_pylist())
        table = revision.without_replaced(table, recalled.outliving)
        table = with_column(table, "order", np.arange(len(table)))
        table = with_column(table, "doc_id", pa.nulls(len(table))) if news.anew else table
        recalled.shards.append(Shard(scratch / str(len(recalled.shards))).write_records(documents=table))
    for shard in new:
        recalled.shards.append(revision.without_known(shard, Shard(scratch / str(len(recalled.shards)))))
    return recalled


class _Revision:
    """The documents that were just read, to compare with those of the earlier versions of their files."""

    def __init__(self, shards: Sequence[Shard], news: News) -> None:
        self._news = news
        self._places: dict[int, Place] = {}
        self._unmet, self._met = Counter[int](), Counter[int]()
        for shard in shards:
            table = shard.read("documents")
            self._places |= {key: (shard, row) for row, key in enumerate(_keys(table))}
            self._unmet.update(_contents(table.filter(~is_block(table))))

    def without_replaced(self, old: pa.Table, outliving: set[str]) -> pa.Table:
        rows = np.flatnonzero(is_among(old["file"], self._news.revised))
        revised, stays, steps_aside = old.take(rows), np.ones(len(old), np.bool_), np.zeros(len(old), np.bool_)
        for row, key, content in zip(rows.tolist(), _keys(revised), _contents(revised), strict=True):
            if self._unmet[content]:
                self._unmet[content] -= 1
                self._met[content] += 1
            elif self._is_replaced(document := old.slice(row, 1).to_pylist()[0], key):
                stays[row] = False
            else:
                outliving.add(document["file"])
                steps_aside[row] = _is_current_text(document) and key in self._places
        if steps_aside.any():  # a text leaves its identifier to the next one of its name
            former = pc.binary_join_element_wise(old["identifier"], self._news.stamp, _FORMER)
            old = with_column(old, "identifier", pc.if_else(steps_aside, former, old["identifier"]))
        return old if stays.all() else old.filter(stays)

    def _is_replaced(self, document: dict[str, Any], key: int) -> bool:
        if document["file"] in self._news.obsolete:
            return True
        if key not in self._places or document["kind"] != Genre.TEXT or document["layout"] == Layout.ALIGNED:
            return key in self._places
        new = documents_at([self._places[key]], ["text"])["text"][0].as_py()
        return _is_current_text(document) and _is_revision(document["text"], new)

    def without_known(self, shard: Shard, copy: Shard) -> Shard:
        if not self._met:
            return shard
        documents, is_new = shard.read("documents"), []
        for content in _contents(documents):
            is_new.append(self._met[content] <= 0)
            self._met[content] -= 1
        documents = documents.filter(pa.array(is_new, pa.bool_()))
        return copy.write_records(documents=documents, units=shard.read("units"), skipped=shard.read("skipped"))


def _is_current_text(document: dict[str, Any]) -> bool:
    return document["kind"] == Genre.TEXT and _FORMER not in document["identifier"]


def _is_revision(old: str, new: str) -> bool:
    """Whether a text is a new version of another, and not just the next to have its name.

    >>> [_is_revision("The road is closed tonight.", new) for new in ("The road is closed today.", "The lake froze.")]
    [True, False]
    """
    before, after = (set(pairwise(text.split())) for text in (old, new))
    return len(before & after) >= _KEPT_IN_A_REVISION * len(before)


def _keys(documents: pa.Table) -> list[int]:
    """What the versions of a document share. A text is alone in its file."""
    is_text = np.asarray(pc.equal(documents["kind"], Genre.TEXT.value))
    return list(np.where(is_text, hashes(documents["file"]), hashes(*documents.select(_KEY).columns)).tolist())


def _contents(documents: pa.Table) -> list[int]:
    return list(hashes(*documents.select([*_KEY, "collection", "layout", "received", "text"]).columns).tolist())
