"""A corpus as the numbers that a split is chosen from."""

from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc
import pyarrow.parquet as pq

from corpusprep.corpus.keys import key_numbers, with_placeholders
from corpusprep.corpus.opening import Corpus, Mask, Numbers

UNDATED = np.iinfo(np.int64).min


@dataclass(frozen=True)
class SplitIndex:
    """Rows with the same number in one of the keys have the same text, ignoring case, punctuation and values."""

    document: Numbers  # (rows,)
    src_keys: list[Numbers]  # (rows,) each: by the text, and by the serialized text
    tgt_keys: list[Numbers]
    src_exact: list[Numbers]  # (rows,) each: the text, and the serialized text
    issued: Numbers  # (documents,) in seconds
    is_warning: Mask  # (documents,)
    whole_texts: list[Numbers]  # (documents,) for each source key, a hash of the document's rows

    @classmethod
    def of(cls, corpus: Corpus) -> "SplitIndex":
        """Read the corpus one column at a time."""
        document, ids = corpus.numbered("doc_id")
        unmatched = _equals(corpus, "agreement", "unmatched")
        keys, exact = [], []
        for side, lang in zip(("src", "tgt"), corpus.languages, strict=True):
            numbers, texts = corpus.numbered(side)
            keys.append(key_numbers(numbers, texts))
            exact.append(numbers)
            numbers, texts = corpus.numbered(f"{side}_serialized")
            keys.append(key_numbers(*with_placeholders(numbers, texts, unmatched, lang, corpus.profile)))
            exact.append(numbers)
        times = pq.read_table(corpus.file, columns=["issued"])["issued"].cast(pa.int64())
        issued, is_warning = np.full(len(ids), UNDATED), np.zeros(len(ids), np.bool_)
        np.maximum.at(issued, document, pc.divide(times, 10**6).fill_null(UNDATED).to_numpy())
        is_warning[document[_equals(corpus, "kind", "warning")]] = True
        whole_texts = [np.zeros(len(ids), np.int64) for _ in range(2)]
        for sums, key in zip(whole_texts, keys, strict=False):
            np.add.at(sums, document, np.random.default_rng(0).integers(1 << 62, size=key.max(initial=0) + 1)[key])
        return cls(document, keys[:2], keys[2:], exact[:2], issued, is_warning, list(whole_texts))

    def documents_with(self, rows: Mask) -> Mask:
        """(documents,) those that hold one of the rows."""
        return np.bincount(self.document[rows], minlength=len(self.issued)) > 0


def seen(keys: list[Numbers], among: Mask) -> Mask:
    """(rows,) whether a row shares one of the keys with a row `among` these."""
    found = np.zeros(len(among), np.bool_)
    for key in keys:
        present = np.zeros(key.max(initial=0) + 1, np.bool_)
        present[key[among]] = True
        found |= present[key]
    return found


def _equals(corpus: Corpus, column: str, value: str) -> Mask:
    numbers, values = corpus.numbered(column)
    matches: Mask = pc.equal(values, value).to_numpy(zero_copy_only=False)
    return matches[numbers]
