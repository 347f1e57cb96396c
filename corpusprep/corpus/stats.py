"""Tables 1 and 2 of Gotti et al. (2014): the sizes of a corpus by collection, and of a split by set."""

from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.folders import SPLIT
from corpusprep.corpus.opening import Corpus, CorpusLike, Mask, Numbers, open_corpus

_PIECE = 200_000


@dataclass(frozen=True)
class SideStats:
    """One language's figures, on the serialized text."""

    distinct_sentences: int
    tokens: int
    types: int


@dataclass(frozen=True)
class Stats:
    """One row of a table."""

    name: str
    documents: int
    pairs: int
    distinct_pairs: int
    sides: dict[str, SideStats]


def corpus_stats(path: CorpusLike) -> list[Stats]:
    """For a corpus, a row for each collection and kind, then their totals. For a split folder, a row for each set."""
    if not isinstance(path, Corpus) and (split := SPLIT.description(Path(path))):
        sets = {name: open_corpus(Path(path) / f"{name}.parquet") for name in split["sets"]}
        return [_rows(corpus, {name: np.ones(len(corpus), np.bool_)})[0] for name, corpus in sets.items()]
    corpus = open_corpus(path)
    (collection, collections), (kind, kinds) = corpus.numbered("collection"), corpus.numbered("kind")
    groups: dict[str, Mask | slice | Numbers] = {}
    for number, kind_name in enumerate(kinds.to_pylist()):
        rows = np.flatnonzero(kind == number)
        rows = rows[np.argsort(collection[rows], kind="stable")]
        parts = np.split(rows, np.flatnonzero(np.diff(collection[rows])) + 1) if len(rows) else []
        for part in parts:
            groups[collections[collection[part[0]]].as_py() + ("" if kind_name == "text" else f", {kind_name}s")] = part
        if len(parts) > 1 and len(kinds) > 1:
            groups[f"All {kind_name}s"] = rows
    if len(groups) == 1:
        return [row := _rows(corpus, groups)[0], replace(row, name="All bitext")]
    return _rows(corpus, {**groups, "All bitext": slice(None)})


def vocabulary(sentences: pa.Array) -> pa.Array:
    """The distinct tokens of tokenized sentences."""
    pieces = (sentences[start : start + _PIECE] for start in range(0, len(sentences), _PIECE))
    return pa.chunked_array(
        [pc.split_pattern(piece, " ").flatten().unique() for piece in pieces], sentences.type
    ).unique()


def _rows(corpus: Corpus, groups: "dict[str, Mask | slice | Numbers]") -> list[Stats]:
    sides: dict[str, dict[str, SideStats]] = {name: {} for name in groups}
    pair = np.zeros(len(corpus), np.int64)
    for side, lang in zip(("src", "tgt"), corpus.languages, strict=True):
        numbers, texts = corpus.numbered(f"{side}_serialized")
        pair = pair << 32 | numbers
        lengths = pc.count_substring(texts, " ").to_numpy() + 1
        for name, rows in groups.items():
            distinct = pc.unique(numbers[rows])
            types = len(vocabulary(texts.take(distinct)))
            sides[name][lang] = SideStats(len(distinct), int(lengths[numbers[rows]].sum()), types)
    document = corpus.numbered("doc_id")[0]
    return [
        Stats(name, len(pc.unique(document[rows])), len(document[rows]), len(pc.unique(pair[rows])), sides[name])
        for name, rows in groups.items()
    ]
