"""Count and score phrase pairs. The table points into the training text, and finds a source phrase by its hash."""

from typing import NamedTuple

import numpy as np

from corpusprep.compiled import Floats, Ints, inner_kernel, kernel, offsets
from corpusprep.mt.phrase.extraction import Occurrences, occurrences
from corpusprep.mt.phrase.links import Linked
from corpusprep.mt.phrase.sentences import Bitext

MOST_TRANSLATIONS = 20
#: A larger corpus is counted in parts of this many source tokens, and loses its long phrases that occur only once.
_MOST_TOKENS = 1_000_000
_SHORT = 3
_DISCOUNT = 0.75
_PRIOR = 2  # how many occurrences the coarser estimate of an orientation is worth


class PhraseTable(NamedTuple):
    """The translations of each source phrase."""

    hashes: Ints  # (source phrases,) sorted
    starts: Ints  # (source phrases + 1,) where its pairs start
    tgt_at: Ints  # (pairs,) the place of the target phrase in `text`
    tgt_length: Ints  # (pairs,)
    src_at: Ints  # (pairs,) the place that `linked_to` gives for the first source word
    features: Floats  # (pairs, stored features)
    orientations: Floats  # (pairs, 6) log probabilities
    text: Ints  # (target tokens,)
    linked_to: Ints  # (target tokens,)


class _Counted(NamedTuple):
    """Distinct phrase pairs, each at the place where its words are best linked."""

    src_hash: Ints
    tgt_hash: Ints
    src_at: Ints
    src_length: Ints
    tgt_at: Ints
    tgt_length: Ints
    times: Floats
    orientations: Floats  # (pairs, 6) counts


@inner_kernel
def extended(phrase: int, word: int) -> int:
    """The hash of a phrase with one more word. That of no words is 0."""
    mixed = (phrase + word + 1) * -0x61C8864680B583EB
    return (mixed ^ (mixed >> 29)) * 0x2545F4914F6CDD1D


@kernel
def hashes_of(text: Ints, at: Ints, lengths: Ints) -> Ints:
    """The hash of each phrase of a text."""
    hashes = np.zeros(len(at), np.int64)
    for index in range(len(at)):
        for place in range(at[index], at[index] + lengths[index]):
            hashes[index] = extended(hashes[index], text[place])
    return hashes


def phrase_table(bitext: Bitext, src: Linked, tgt: Linked, maxdelta: int) -> PhraseTable:
    """The best translations of each source phrase of up to seven words."""
    tokens = bitext.src.sentences.tokens
    parts = 1 + len(tokens) // _MOST_TOKENS
    part_of = tokens % parts
    counted = [
        _count(occurrences(bitext, src, tgt, part_of == part, maxdelta), bitext, src, tgt, parts > 1)
        for part in range(parts)
    ]
    pairs = _Counted(*map(np.concatenate, zip(*counted, strict=True)))
    del counted
    hashes, source = np.unique(pairs.src_hash, return_inverse=True)
    features = _features(pairs, source, src, tgt)
    order = np.lexsort((-features[:, :4] @ np.array([3, 1, 1, 1], np.float32), source))
    sizes = np.bincount(source, minlength=len(hashes))
    best = order[np.arange(len(order)) - offsets(sizes)[source[order]] < MOST_TRANSLATIONS]
    return PhraseTable(
        hashes,
        offsets(np.minimum(sizes, MOST_TRANSLATIONS)),
        pairs.tgt_at[best],
        pairs.tgt_length[best],
        pairs.src_at[best],
        features[best],
        _orientations(pairs.orientations, source, best),
        bitext.tgt.sentences.tokens,
        tgt.strongest,
    )


def _count(found: Occurrences, bitext: Bitext, src: Linked, tgt: Linked, is_large: bool) -> _Counted:
    src_hash = hashes_of(bitext.src.sentences.tokens, found.src_at, found.src_length)
    tgt_hash = hashes_of(bitext.tgt.sentences.tokens, found.tgt_at, found.tgt_length)
    keys, pair = np.unique(src_hash * 31 + tgt_hash, return_inverse=True)
    fit = _sums(src.lexical, found.src_at, found.src_length) + _sums(tgt.lexical, found.tgt_at, found.tgt_length)
    best_fit, best = np.full(len(keys), -np.inf), np.zeros(len(keys), np.int64)
    np.maximum.at(best_fit, pair, fit)
    best[pair[fit == best_fit[pair]]] = np.flatnonzero(fit == best_fit[pair])
    times = np.bincount(pair, found.weight, len(keys)).astype(np.float32)
    turns = np.append(pair * 6 + found.before, pair * 6 + 3 + found.after)
    orientations = np.bincount(turns, np.tile(found.weight, 2), 6 * len(keys)).astype(np.float32).reshape(-1, 6)
    kept = (times > 1) | (found.src_length[best] <= _SHORT) | (not is_large)
    places = found.src_at, found.src_length.astype(np.int8), found.tgt_at, found.tgt_length.astype(np.int8)
    chosen = [column[best[kept]] for column in (src_hash, tgt_hash, *places)]
    return _Counted._make([*chosen, times[kept], orientations[kept]])


def _sums(running: Floats | Ints, at: Ints, lengths: Ints) -> Floats:
    return running[at + lengths] - running[at]


def _features(pairs: _Counted, source: Ints, src: Linked, tgt: Linked) -> Floats:
    """The first features of `DEFAULT_WEIGHTS`, in its order."""
    target = np.unique(pairs.tgt_hash, return_inverse=True)[1]
    src_span, tgt_span = (pairs.src_at, pairs.src_length), (pairs.tgt_at, pairs.tgt_length)
    forward, backward = _sums(tgt.lexical, *tgt_span), _sums(src.lexical, *src_span)
    columns = [
        _smoothed(pairs.times, source, forward),
        _smoothed(pairs.times, target, backward),
        forward,
        backward,
        pairs.times <= 1,
        (pairs.times > 1) & (pairs.times <= 2),
        _sums(offsets(src.last < 0), *src_span),
        _sums(offsets(tgt.last < 0), *tgt_span),
        pairs.tgt_length,
        np.ones(len(source), np.int8),
    ]
    return np.stack(columns, 1, dtype=np.float32)


def _smoothed(times: Floats, given: Ints, lexical: Floats) -> Floats:
    """Log probabilities by absolute discounting, which backs off to the words' (Foster et al. 2006)."""
    discount = np.minimum(times, 1) * _DISCOUNT
    spare = np.bincount(given, discount)[given]
    return np.log((times - discount + spare * np.exp(lexical)) / np.bincount(given, times)[given])


def _orientations(counts: Floats, source: Ints, chosen: Ints) -> Floats:
    """Log probabilities that back off to those of the source phrase, and then to those of all phrases."""
    overall = (counts.sum(0) + 1) / (counts.sum() / 2 + 3)
    by_source = np.stack([np.bincount(source, column) for column in counts.T], 1).astype(np.float32)
    probabilities = overall
    for level in (by_source[source[chosen]], counts[chosen]):
        probabilities = (level + _PRIOR * probabilities) / (level[:, :3].sum(1, keepdims=True) + _PRIOR)
    return np.log(probabilities).astype(np.float32)
