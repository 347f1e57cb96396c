"""Pair documents by what they say: first by shared numbers and names, then by the words that those pairs teach."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from corpusprep.align.lexicon import Lexicon, Links, links_for
from corpusprep.align.passes import learn, sample_of
from corpusprep.align.sides import Side
from corpusprep.align.weights import Weights
from corpusprep.compiled import Floats, Ints, kernel, offsets

_READ = 20_000  # characters of each document
_LOOKUPS = 3000  # index entries for each document, rarest stems first; so the work grows in step with the documents
_CANDIDATES = 12
_LEAST_SIMILARITY = 0.05


class _Vectors(NamedTuple):
    """Sparse rows of unit length. Within a row, the rarest columns come first."""

    starts: Ints
    columns: Ints
    values: Floats


def pair_by_content(src_texts: Sequence[str], tgt_texts: Sequence[str]) -> list[tuple[int, int]]:
    """The (source, target) indices of the likeliest twins, each document at most once.

    >>> pair_by_content(["Gander got 12 cm.", "Regina is at 31."], ["Il fait 31 à Regina.", "Gander a reçu 12 cm."])
    [(0, 1), (1, 0)]
    """
    if not (src_texts and tgt_texts):
        return []
    src_lines, tgt_lines = ([_lines(text) for text in texts] for texts in (src_texts, tgt_texts))
    src, tgt = Side.of(src_lines), Side.of(tgt_lines)
    sizes = [np.log1p([(len(text), text.count("\n")) for text in texts]) for texts in (src_texts, tgt_texts)]
    pairs = _best_pairs(src, tgt, links_for(Lexicon(), src, tgt, Weights()), sizes)
    surest = pairs[: len(pairs) // 2 + 1]
    if len(pairs) > 20:
        surest = [surest[index] for index in sample_of([len(src_lines[index]) for index, _ in surest])]
        model, _ = learn(
            Side.of([src_lines[index] for index, _ in surest]), Side.of([tgt_lines[index] for _, index in surest])
        )
        pairs = _best_pairs(src, tgt, links_for(model.lexicon, src, tgt, Weights()), sizes)
    return sorted(pairs)


def _lines(text: str) -> list[str]:
    return [line for line in text[:_READ].split("\n") if line.strip()]


def _best_pairs(src: Side, tgt: Side, links: Links, sizes: list[Floats]) -> list[tuple[int, int]]:
    """Pairs from the surest down. `sizes` holds (documents, 2) log lengths in characters and lines, for each side."""
    linked = np.diff(links.starts) > 0
    translation = np.where(linked, np.append(links.targets, 0)[links.starts[:-1]], -1)
    reachable = np.full(len(tgt.counts), -1)
    reachable[translation[linked]] = translation[linked]
    counted = [_counts(src, translation), _counts(tgt, reachable)]
    spread = sum(np.bincount(columns, minlength=len(reachable)) for _, columns, _ in counted)
    rarity = np.log((len(sizes[0]) + len(sizes[1]) + 1) / np.maximum(spread, 1))
    src_vectors, tgt_vectors = (
        _vectors(*entries, rarity, len(size)) for entries, size in zip(counted, sizes, strict=True)
    )
    by_column = np.argsort(tgt_vectors.columns, kind="stable")
    index = _Vectors(
        offsets(np.bincount(tgt_vectors.columns, minlength=len(reachable))),
        np.repeat(np.arange(len(sizes[1])), np.diff(tgt_vectors.starts))[by_column],
        tgt_vectors.values[by_column],
    )
    candidates, cosines = _nearest(src_vectors, tgt_vectors, index)
    usual = np.median(sizes[1], axis=0) - np.median(sizes[0], axis=0)
    similarity = cosines * np.exp(-np.abs(sizes[1][candidates] - sizes[0][:, None] - usual * [1, 0]).sum(axis=2) / 2)
    order = np.argsort(-similarity, axis=None, kind="stable")[: np.count_nonzero(similarity > _LEAST_SIMILARITY)]
    pairs: dict[int, int] = {}
    taken: set[int] = set()
    for source, target in zip((order // _CANDIDATES).tolist(), candidates.ravel()[order].tolist(), strict=True):
        if source not in pairs and target not in taken:
            pairs[source] = target
            taken.add(target)
    return list(pairs.items())


def _counts(side: Side, column_of: Ints) -> tuple[Ints, Ints, Ints]:
    """Document, column and count, for the stems that have a column."""
    text = side.joined(side.documents[:-1], np.diff(side.documents))
    rows, columns = np.repeat(np.arange(len(text.starts) - 1), np.diff(text.starts)), column_of[text.tokens]
    keys, counts = np.unique((rows << 32 | columns)[columns >= 0], return_counts=True)
    return keys >> 32, keys & 0xFFFFFFFF, counts


def _vectors(rows: Ints, columns: Ints, counts: Ints, rarity: Floats, documents: int) -> _Vectors:
    values = np.sqrt(counts) * rarity[columns]
    values /= np.sqrt(np.bincount(rows, values**2, documents))[rows]
    order = np.lexsort((-rarity[columns], rows))
    return _Vectors(offsets(np.bincount(rows, minlength=documents)), columns[order], values[order])


@kernel
def _nearest(src: _Vectors, tgt: _Vectors, index: _Vectors) -> tuple[Ints, Floats]:
    """(sources, _CANDIDATES) the targets that share most of each source's rare columns, and their full cosines."""
    sources = len(src.starts) - 1
    candidates, cosines = np.zeros((sources, _CANDIDATES), np.int64), np.zeros((sources, _CANDIDATES))
    shared, met, dense = np.zeros(len(tgt.starts) - 1), np.empty(_LOOKUPS, np.int64), np.zeros(len(index.starts) - 1)
    for source in range(sources):
        count = lookups = 0
        for at in range(src.starts[source], src.starts[source + 1]):
            column = src.columns[at]
            dense[column] = src.values[at]
            for entry in range(
                index.starts[column], min(index.starts[column + 1], index.starts[column] + _LOOKUPS - lookups)
            ):
                if not shared[index.columns[entry]]:
                    met[count], count = index.columns[entry], count + 1
                shared[index.columns[entry]] += src.values[at] * index.values[entry]
                lookups += 1
        for rank in range(min(count, _CANDIDATES)):
            target = met[0]
            for other in met[:count]:
                target = other if shared[other] > shared[target] else target
            candidates[source, rank], shared[target] = target, -1.0
            for at in range(tgt.starts[target], tgt.starts[target + 1]):
                cosines[source, rank] += dense[tgt.columns[at]] * tgt.values[at]
        for other in met[:count]:
            shared[other] = 0.0
        for at in range(src.starts[source], src.starts[source + 1]):
            dense[src.columns[at]] = 0.0
    return candidates, cosines
