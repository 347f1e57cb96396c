"""Carry the rows and the rejects of an earlier build into the next, but for those that it makes again."""

from collections import Counter
from collections.abc import Iterator, Sequence, Set

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.build.columns import is_among, with_column
from corpusprep.build.judging import judge
from corpusprep.build.news import News
from corpusprep.build.pairing import PAIRING_REASONS
from corpusprep.build.recalling import Recalled
from corpusprep.build.recipe import Recipe
from corpusprep.build.rows import Tally
from corpusprep.build.shards import ROWS, Part, Shard
from corpusprep.corpus.keys import hashes
from corpusprep.corpus.opening import Corpus, Mask, Numbers, batches_of
from corpusprep.corpus.schemas import BITEXT, REJECTS, conformed
from corpusprep.formats.reasons import Level, Reason

_PLACE = r", (?:line|row|item|sheet|message|feature) .*$"


class Carrier:
    """The rows of a document pair stay as long as that pair does. A row that came aligned stays, unless a new version
    of its file has its source or its target.

    The `tally` and `outliving`, the revised files with a row that stayed, are complete once all `parts` are taken.
    """

    def __init__(
        self, corpus: Corpus, news: News, recalled: Recalled, settled: Set[str], made: Sequence[Shard]
    ) -> None:
        self._corpus, self._news, self._nameless = corpus, news, recalled.nameless
        self._paired, self._undone = recalled.doc_ids, recalled.doc_ids - settled
        labels = sorted(news.revised)
        self._revised = dict(zip(_files(pa.array(labels, pa.string())).to_pylist(), labels, strict=True))
        self._obsolete = {file for file, label in self._revised.items() if label in news.obsolete}
        tables = [table for shard in made for table in shard.read_part()] if news.revised else []
        self._texts = _distinct([keys[keys != 0] for table in tables for keys in _text_keys(table)])
        self._ids = _distinct([hashes(table["doc_id"]) for table in tables])
        self.tally = Tally(documents=0, documents_kept=0, pairs=0, changes=[])
        self.outliving: set[str] = set()

    def parts(self, recipe: Recipe) -> Iterator[Part]:
        """With a recipe that is not the corpus's own, the rows are serialized and filtered again."""
        for rejects in batches_of(self._corpus.path / "rejects.parquet"):
            rejects = self._staying(rejects.filter(~self._is_made_again(rejects)))
            levels, of_pairs = (
                Counter(table["level"].to_pylist()) for table in (rejects, rejects.filter(rejects["doc_id"].is_valid()))
            )
            self.tally["documents"] += levels[Level.DOCUMENT] - of_pairs[Level.DOCUMENT]
            self.tally["documents_kept"] -= of_pairs[Level.DOCUMENT]
            self.tally["pairs"] += levels[Level.SENTENCE]
            yield Part(BITEXT.empty_table(), conformed(rejects, REJECTS))
        for rows in map(self._staying, self._corpus.batches()):
            self.tally["pairs"] += len(rows)
            rejects = REJECTS.empty_table()
            if self._news.anew:
                rows, rejects = judge(conformed(rows, ROWS), recipe.languages, recipe.profile, None)
            yield Part(conformed(rows, BITEXT), conformed(rejects, REJECTS))

    def _is_made_again(self, rejects: pa.Table) -> Mask:
        """The pairing says afresh which documents it leaves out, and the reading which files."""
        is_foreign = is_among(rejects["reason"], [Reason.OTHER_LANGUAGE]) & is_among(rejects["origin"], self._nameless)
        is_revised = is_among(rejects["level"], [Level.FILE]) & is_among(_files(rejects["origin"]), self._revised)
        return is_among(rejects["reason"], PAIRING_REASONS) | is_foreign | is_revised

    def _staying(self, table: pa.Table) -> pa.Table:
        if (is_undone := is_among(table["doc_id"], self._undone)).any():
            table = table.filter(~is_undone)
        if not self._revised or (is_paired := is_among(table["doc_id"], self._paired)).all():
            return table
        files = _files(table["origin"])
        is_replaced = is_among(files, self._obsolete) | _is_in(np.stack(_text_keys(table)), self._texts).any(axis=0)
        outlives = ~is_paired & ~is_replaced & is_among(files, self._revised)
        if "position" in table.column_names:
            self.outliving.update(map(self._revised.__getitem__, files.filter(outlives).unique().to_pylist()))
        # The id of such a row is its number in its file, which another row may have now.
        is_taken = outlives & _is_in(hashes(table["doc_id"]), self._ids)
        renamed = pc.binary_join_element_wise(table["doc_id"], self._news.stamp[:8], "-")
        table = with_column(table, "doc_id", pc.if_else(is_taken, renamed, table["doc_id"]))
        return table.filter(is_paired | ~is_replaced)


def _files(origins: pa.Array | pa.ChunkedArray) -> pa.Array:
    return pc.replace_substring_regex(origins, _PLACE, "")


def _text_keys(table: pa.Table) -> list[Numbers]:
    """For each side, a hash of the file, the time and the text; 0 for an empty side, if the other one has text."""
    files, sides = _files(table["origin"]), [table[name].fill_null("") for name in ("src", "tgt")]
    empty = [np.asarray(pc.equal(side, "")) for side in sides]
    return [
        np.where(empty[side] & ~empty[1 - side], 0, hashes(files, table["issued"], sides[side]) + side)
        for side in (0, 1)
    ]


def _distinct(arrays: list[Numbers]) -> Numbers:
    return np.unique(np.concatenate([[np.iinfo(np.int64).max], *arrays]))


def _is_in(keys: Numbers, distinct: Numbers) -> Mask:
    return np.asarray(distinct[np.searchsorted(distinct, keys)] == keys)
