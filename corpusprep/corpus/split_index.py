"""A corpus as the numbers that a split is chosen from."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.keys import hashes, loose_keys, numbered, with_placeholders
from corpusprep.corpus.opening import Corpus, Mask, Numbers

UNDATED = np.iinfo(np.int64).min

_TEXTS = ["src", "src_serialized", "tgt", "tgt_serialized"]


@dataclass(frozen=True)
class SplitIndex:
    """Rows with the same number in one of the keys have the same text, ignoring case, punctuation and values."""

    document: Numbers  # (rows,)
    src_keys: list[Numbers]  # (rows,) each: by the text, and by the serialized text
    tgt_keys: list[Numbers]
    src_exact: list[Numbers]  # (rows,) each: the text, and the serialized text
    ids: Numbers  # (documents,) the hash of each doc_id
    issued: Numbers  # (documents,) in seconds
    is_warning: Mask  # (documents,)
    whole_texts: list[Numbers]  # (documents,) for each source key, a hash of the document's rows

    @classmethod
    def of(cls, files: Sequence[Corpus]) -> "SplitIndex":
        """Of the rows of several files, end to end. No document lies in two of them."""
        pieces: dict[str, list[Numbers]] = defaultdict(list)
        for number, corpus in enumerate(files):
            for batch in corpus.batches([*_TEXTS, "doc_id", "agreement", "issued", "kind"]):
                for name, column in _figures(batch, corpus).items():
                    pieces[name].append(column)
                pieces["document"].append(pieces["id"][-1] + number)

        def whole(name: str) -> Numbers:
            return np.concatenate(pieces.pop(name))

        document = numbered(whole("document"))
        ids, issued = np.full((2, document.max() + 1), UNDATED)
        ids[document] = whole("id")
        np.maximum.at(issued, document, whole("issued"))
        is_warning = np.bincount(document, whole("is warning")) > 0
        keys = [numbered(whole(f"loose {name}")) for name in _TEXTS]
        whole_texts = [np.zeros_like(ids), np.zeros_like(ids)]
        for sums, key in zip(whole_texts, keys[:2], strict=True):
            np.add.at(sums, document, np.random.default_rng(0).integers(1 << 62, size=key.max() + 1)[key])
        exact = [numbered(whole(name)) for name in _TEXTS[:2]]
        return cls(document, keys[:2], keys[2:], exact, ids, issued, is_warning, whole_texts)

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


def _figures(rows: pa.Table, corpus: Corpus) -> dict[str, Numbers]:
    """(rows,) each. Hashes stand for the texts, so that those need not fit in memory."""
    figures = {
        "id": hashes(rows["doc_id"]),
        "issued": pc.divide(rows["issued"].cast(pa.int64()), 10**6).fill_null(UNDATED).to_numpy(),
        "is warning": pc.equal(rows["kind"], "warning").to_numpy(),
    }
    unmatched = pc.equal(rows["agreement"], "unmatched").to_numpy()
    for name in _TEXTS:
        column = rows[name].combine_chunks().dictionary_encode()
        numbers, texts = column.indices.to_numpy(), column.dictionary
        if name.startswith("src"):
            figures[name] = hashes(texts)[numbers]
        if name.endswith("serialized"):
            lang = corpus.languages[name.startswith("tgt")]
            numbers, texts = with_placeholders(numbers, texts, unmatched, lang, corpus.profile)
        figures[f"loose {name}"] = hashes(loose_keys(texts))[numbers]
    return figures
