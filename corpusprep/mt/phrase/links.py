"""Symmetric word links from the aligner's posteriors, and the word translation probabilities that they give."""

from typing import NamedTuple

import numpy as np

from corpusprep.align.words import Sentences, word_links
from corpusprep.compiled import Flags, Floats, Ints, offsets, ranges
from corpusprep.mt.phrase.sentences import Bitext, Side
from corpusprep.normalize.folding import plain

#: A larger corpus is aligned in parts of this many word pairs, at 8 bytes each.
_MOST_CELLS = 100_000_000
_LEAST = 0.3  # the geometric mean of a link's probabilities in the two directions
_STEM = 5  # letters


class Linked(NamedTuple):
    """What each token of one side is linked to. Places count from the start of the other side's first sentence."""

    first: Ints  # (tokens,) the first place, or -1
    last: Ints  # (tokens,) the last place, or -1
    strongest: Ints  # (tokens,) for a token with no link, that of the next one that has
    lexical: Floats  # (tokens + 1,) running sum of the log probability of each word given those that it is linked to


def link_words(bitext: Bitext) -> tuple[Linked, Linked]:
    """The links of the source's tokens, and of the target's."""
    sides = bitext.src.sentences, bitext.tgt.sentences
    (src, src_kin), (tgt, tgt_kin) = _stems(bitext.src, bitext.tgt)
    parts = 1 + int(np.diff(src.starts) @ np.diff(tgt.starts)) // _MOST_CELLS
    found = []
    for part in range(parts):
        pairs = np.arange(part, len(bitext.weights), parts)
        (left, left_at), (right, right_at) = _part(src, pairs), _part(tgt, pairs)
        rows, columns, strength = word_links(left, right, _LEAST, bitext.weights[pairs], (src_kin, tgt_kin))
        found.append((left_at[rows], right_at[columns], strength))
    rows, columns, strength = map(np.concatenate, zip(*found, strict=True))
    # Two values are linked if they are twins, and only then.
    kept = ~(bitext.src.guarded[rows] & bitext.tgt.guarded[columns])
    rows, columns = np.append(rows[kept], bitext.twins[0]), np.append(columns[kept], bitext.twins[1])
    strength = np.append(strength[kept], np.full(bitext.twins.shape[1], 2.0))
    return (
        _linked(*sides, rows, columns, strength, bitext.weights),
        _linked(*sides[::-1], columns, rows, strength, bitext.weights),
    )


def _stems(*sides: Side) -> list[tuple[Sentences, Ints]]:
    """Each side with its words cut to their first letters, which makes rare forms meet; and a key for each stem."""
    keys: dict[str, int] = {}
    found = []
    for side in sides:
        stems = [keys.setdefault(word if "_" in word else plain(word)[:_STEM], len(keys)) for word in side.words]
        kin, numbers = np.unique(stems, return_inverse=True)
        found.append((Sentences(numbers.astype(np.int32)[side.sentences.tokens], side.sentences.starts, len(kin)), kin))
    return found


def _part(sentences: Sentences, chosen: Ints) -> tuple[Sentences, Ints]:
    lengths = np.diff(sentences.starts)[chosen]
    at = ranges(sentences.starts[chosen], lengths)
    return Sentences(sentences.tokens[at], offsets(lengths), sentences.vocabulary), at


def _linked(own: Sentences, other: Sentences, at: Ints, to: Ints, strength: Floats, weights: Floats) -> Linked:
    size = len(own.tokens)
    first, last, strongest = np.full(size, len(other.tokens)), np.full(size, -1), np.full(size, -1)
    np.minimum.at(first, at, to)
    np.maximum.at(last, at, to)
    best = np.zeros(size)
    np.maximum.at(best, at, strength)
    strongest[at[strength == best[at]]] = to[strength == best[at]]
    is_linked, pair = last >= 0, np.repeat(np.arange(len(weights)), np.diff(own.starts))
    following = np.minimum.accumulate(np.where(is_linked, np.arange(size), size - 1)[::-1])[::-1]
    strongest = np.where(strongest[following] < 0, len(other.tokens), strongest[following])
    lexical = _lexical(own.tokens, other.tokens[to], at, is_linked, weights[pair])
    places = np.array(
        [np.where(is_linked, first, -1), last, np.minimum(strongest, other.starts[pair + 1] - 1)], np.int32
    )
    return Linked(places[0], places[1], places[2], np.append(0, np.cumsum(lexical)))


def _lexical(tokens: Ints, given: Ints, at: Ints, is_linked: Flags, weights: Floats) -> Floats:
    """Each token's log probability, as the mean over its links (Koehn et al. 2003, 4.4). Word 0 stands for no link."""
    alone = np.flatnonzero(~is_linked)
    at, given = np.append(at, alone), np.append(given, np.zeros(len(alone), np.int64))
    pair = np.unique(given << 32 | tokens[at], return_inverse=True)[1]
    probability = np.bincount(pair, weights[at])[pair] / np.bincount(given, weights[at])[given]
    return np.log(np.bincount(at, probability) / np.bincount(at))
