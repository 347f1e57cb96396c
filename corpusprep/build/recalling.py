"""Bring back the documents of earlier builds, so that they pair with the new ones as if all had come together."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.news import News
from corpusprep.build.shards import Shard, is_among, is_block, with_column
from corpusprep.corpus.keys import hashes
from corpusprep.formats.records import Genre

_KEY = ["file", "identifier", "issued", "lang"]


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


def recall(stored: Iterable[pa.Table], new: Sequence[Shard], news: News, scratch: Path, *, anew: bool) -> Recalled:
    """Of a revised file, a document that is unchanged stays the old one, and one that has changed is the new one.

    With `anew` the old documents forget their pairs, and so are aligned again.
    """
    recalled, revision = Recalled(), _Revision(new if news.revised else [], news)
    for table in stored:
        recalled.doc_ids.update(table["doc_id"].drop_null().to_pylist())
        recalled.nameless.update(table["origin"].filter(table["lang"].is_null()).to_pylist())
        table = revision.without_replaced(table, recalled.outliving)
        table = with_column(table, "order", np.arange(len(table)))
        table = with_column(table, "doc_id", pa.nulls(len(table))) if anew else table
        recalled.shards.append(Shard(scratch / str(len(recalled.shards))).write_records(documents=table))
    for shard in new:
        recalled.shards.append(revision.without_known(shard, Shard(scratch / str(len(recalled.shards)))))
    return recalled


class _Revision:
    """The documents that were just read, to compare with those of the earlier versions of their files."""

    def __init__(self, shards: Sequence[Shard], news: News) -> None:
        self._news = news
        self._keys: set[int] = set()
        self._unmet, self._met = Counter[int](), Counter[int]()
        for table in (shard.read("documents") for shard in shards):
            self._keys.update(_keys(table))
            self._unmet.update(_contents(table.filter(~is_block(table))))

    def without_replaced(self, old: pa.Table, outliving: set[str]) -> pa.Table:
        rows = np.flatnonzero(is_among(old["file"], self._news.revised))
        revised, stays = old.take(rows), np.ones(len(old), np.bool_)
        for row, file, key, content in zip(
            rows.tolist(), revised["file"].to_pylist(), _keys(revised), _contents(revised), strict=True
        ):
            if self._unmet[content]:
                self._unmet[content] -= 1
                self._met[content] += 1
            elif key in self._keys or file in self._news.obsolete:
                stays[row] = False
            else:
                outliving.add(file)
        return old if stays.all() else old.filter(stays)

    def without_known(self, shard: Shard, copy: Shard) -> Shard:
        if not self._met:
            return shard
        documents, is_new = shard.read("documents"), []
        for content in _contents(documents):
            is_new.append(self._met[content] <= 0)
            self._met[content] -= 1
        documents = documents.filter(pa.array(is_new, pa.bool_()))
        return copy.write_records(documents=documents, units=shard.read("units"), skipped=shard.read("skipped"))


def _keys(documents: pa.Table) -> list[int]:
    """What the versions of a document share. A text is alone in its file."""
    is_text = np.asarray(pc.equal(documents["kind"], Genre.TEXT.value))
    return list(np.where(is_text, hashes(documents["file"]), hashes(*documents.select(_KEY).columns)).tolist())


def _contents(documents: pa.Table) -> list[int]:
    return list(hashes(*documents.select([*_KEY, "collection", "layout", "received", "text"]).columns).tolist())
