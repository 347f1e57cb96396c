"""Tables 1 and 2 of Gotti et al. (2014): the sizes of a corpus by collection, and of a split by set."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pyarrow as pa
import pyarrow.compute as pc

from corpusprep.corpus.folders import SPLIT
from corpusprep.corpus.keys import hashes, mixed, numbered
from corpusprep.corpus.opening import Corpus, CorpusLike, Numbers, open_corpus

_SIDES = ["src_serialized", "tgt_serialized"]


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


class _Side(NamedTuple):
    """One language of some rows, with hashes for its distinct texts, so that no corpus need fit in memory."""

    sentences: Numbers
    tokens: int
    types: Numbers


class _Piece(NamedTuple):
    rows: int
    documents: Numbers
    pairs: Numbers
    sides: list[_Side]


def corpus_stats(path: CorpusLike) -> list[Stats]:
    """For a corpus, a row for each collection and kind, then their totals. For a split folder, a row for each set."""
    if not isinstance(path, Corpus) and SPLIT.description(Path(path)):
        sets = {name: open_corpus(Path(path) / f"{name}.parquet") for name in SPLIT.opened(Path(path))["sets"]}
        return [_stats(name, [piece for *_, piece in _pieces(corpus)], corpus) for name, corpus in sets.items()]
    corpus, rows = open_corpus(path), []
    kinds: dict[str, dict[str, list[_Piece]]] = defaultdict(lambda: defaultdict(list))
    for kind, collection, piece in _pieces(corpus):
        kinds[kind][collection].append(piece)
    totals = {
        kind: [piece for pieces in collections.values() for piece in pieces] for kind, collections in kinds.items()
    }
    for kind, collections in kinds.items():
        suffix = "" if kind == "text" else f", {kind}s"
        rows += [_stats(name + suffix, pieces, corpus) for name, pieces in collections.items()]
        if len(collections) > 1 and len(kinds) > 1:
            rows.append(_stats(f"All {kind}s", totals[kind], corpus))
    if len(rows) == 1:
        return [*rows, replace(rows[0], name="All bitext")]
    return [*rows, _stats("All bitext", [piece for pieces in totals.values() for piece in pieces], corpus)]


def _pieces(corpus: Corpus) -> Iterator[tuple[str, str, _Piece]]:
    """For each batch, the rows of each kind and collection."""
    for batch in corpus.batches(["kind", "collection", "doc_id", *_SIDES]):
        group = numbered(hashes(batch["kind"], batch["collection"]))
        for rows in np.split(np.argsort(group, kind="stable"), np.cumsum(np.bincount(group))[:-1]):
            table = batch if len(rows) == len(batch) else batch.take(rows)
            yield table["kind"][0].as_py(), table["collection"][0].as_py(), _piece(table)


def _piece(rows: pa.Table) -> _Piece:
    sides, sentences = [], []
    for name in _SIDES:
        column = rows[name].combine_chunks().dictionary_encode()
        words, numbers = pc.split_pattern(column.dictionary, " "), column.indices.to_numpy()
        tokens = int(np.diff(words.offsets)[numbers].sum())
        sides.append(_Side(hashes(column.dictionary), tokens, hashes(words.flatten().unique())))
        sentences.append(sides[-1].sentences[numbers])
    return _Piece(len(rows), hashes(rows["doc_id"].unique()), pc.unique(mixed(*sentences)).to_numpy(), sides)


def _stats(name: str, pieces: Sequence[_Piece], corpus: Corpus) -> Stats:
    sides = {}
    for number, lang in enumerate(corpus.languages):
        own = [piece.sides[number] for piece in pieces]
        sentences, types = _distinct([side.sentences for side in own]), _distinct([side.types for side in own])
        sides[lang] = SideStats(sentences, sum(side.tokens for side in own), types)
    documents, pairs = _distinct([piece.documents for piece in pieces]), _distinct([piece.pairs for piece in pieces])
    return Stats(name, documents, sum(piece.rows for piece in pieces), pairs, sides)


def _distinct(keys: list[Numbers]) -> int:
    ordered = np.sort(np.concatenate([np.zeros(0, np.int64), *keys]))
    return int(np.count_nonzero(np.diff(ordered))) + bool(len(ordered))
