"""Which stems translate which: learnt from beads, or guessed from a shared spelling."""

from typing import NamedTuple

import numpy as np

from corpusprep.align.sides import Side
from corpusprep.align.stems import Stems
from corpusprep.align.weights import Weights
from corpusprep.align.words import Sentences, train_words
from corpusprep.compiled import Floats, Ints, offsets, ranges

MOST_LINKS = 8
_TENSIONS = (4.0, 4.0)  # more rounds only sharpen links that are already clear
_MOST_COGNATES = 12
_LEAST_SHARE = 0.02


class Vocabulary(NamedTuple):
    """Stems by their sorted keys, with how often each occurred in the beads that were learnt from."""

    keys: Ints = np.zeros(0, np.int64)
    counts: Floats = np.zeros(0)


class Lexicon(NamedTuple):
    """Link counts by stem keys, so that what one batch taught serves any other."""

    src: Vocabulary = Vocabulary()
    tgt: Vocabulary = Vocabulary()
    pairs: tuple[Ints, Ints] = (np.zeros(0, np.int64), np.zeros(0, np.int64))  # indices into the vocabularies
    links: Floats = np.zeros(0)

    def plus(self, other: "Lexicon") -> "Lexicon":
        """The counts of both."""
        vocabularies, pairs = [], []
        for side, (own, others) in enumerate([(self.src, other.src), (self.tgt, other.tgt)]):
            keys, index = np.unique(np.concatenate([own.keys, others.keys]), return_inverse=True)
            vocabularies.append(
                Vocabulary(keys, np.bincount(index, np.concatenate([own.counts, others.counts])).astype(np.float64))
            )
            pairs.append(index[np.concatenate([self.pairs[side], other.pairs[side] + len(own.keys)])])
        return Lexicon(
            vocabularies[0], vocabularies[1], (pairs[0], pairs[1]), np.concatenate([self.links, other.links])
        )


class Links(NamedTuple):
    """A lexicon in one batch's numbers. A token's likelihood ratio is its `miss` plus the mean of its links."""

    starts: Ints  # (source stems + 1,)
    targets: Ints  # (links,)
    ratios: Floats  # (links, 2) for the target token, and for the source token
    src_miss: Floats  # (source stems,) the share of a stem's tokens that no link explains
    tgt_miss: Floats


def learn_lexicon(
    src: Sentences, tgt: Sentences, counts: Floats, src_stems: Stems, tgt_stems: Stems, weights: Weights
) -> Lexicon:
    """Learn from sentence pairs. Each link loses one meeting's worth, so that no bead vouches for itself."""
    model = train_words(src, tgt, counts, (src_stems.cognates, tgt_stems.cognates), _TENSIONS)
    links = model.links - np.minimum(model.links * weights.discount / model.meetings, weights.discount)
    rarer = np.minimum(model.src_counts[model.src], model.tgt_counts[model.tgt])
    kept = links > _LEAST_SHARE * (rarer + weights.smoothing)
    vocabularies, pairs = [], []
    for stems, seen, words in ((src_stems, model.src_counts, model.src), (tgt_stems, model.tgt_counts, model.tgt)):
        order = np.argsort(stems.keys)
        vocabularies.append(Vocabulary(stems.keys[order], seen[order]))
        pairs.append(np.argsort(order)[words[kept]])
    return Lexicon(vocabularies[0], vocabularies[1], (pairs[0], pairs[1]), links[kept])


def links_for(lexicon: Lexicon, src: Side, tgt: Side, weights: Weights) -> Links:
    """Join what was learnt with the cognates of this batch, which count as a few beads more."""
    (src_seen, src_number), (tgt_seen, tgt_number) = _look_up(lexicon.src, src), _look_up(lexicon.tgt, tgt)
    learnt_src, learnt_tgt = src_number[lexicon.pairs[0]], tgt_number[lexicon.pairs[1]]
    present = (learnt_src >= 0) & (learnt_tgt >= 0)
    kin_src, kin_tgt, kin_shares = _cognates(src, tgt, weights)
    width = max(len(tgt.counts), 1)
    keys = np.concatenate([learnt_src[present] * width + learnt_tgt[present], kin_src * width + kin_tgt])
    keys, link = np.unique(keys, return_inverse=True)
    sources, targets = np.divmod(keys, width)
    # What share of a target stem's tokens each source stem explains, and the other way round.
    shares = np.stack(
        [
            np.bincount(link, np.concatenate([lexicon.links[present], weights.smoothing * prior]), len(keys))
            / (seen + weights.smoothing)
            for prior, seen in zip(kin_shares, (tgt_seen[targets], src_seen[sources]), strict=True)
        ],
        axis=1,
    )
    order = np.lexsort((-shares.prod(axis=1), sources))
    rank = np.arange(len(order)) - np.searchsorted(sources, sources)
    order = order[rank < MOST_LINKS]
    sources, targets, shares = sources[order], targets[order], shares[order]
    src_chance, tgt_chance = (
        (side.counts + seen + weights.rarity) / (side.counts.sum() + vocabulary.counts.sum() + 300)
        + weights.least_chance
        for side, seen, vocabulary in ((src, src_seen, lexicon.src), (tgt, tgt_seen, lexicon.tgt))
    )
    ratios = shares / np.stack([src_chance[sources], tgt_chance[targets]], axis=1)
    src_miss = 1.0 - np.bincount(sources, shares[:, 1], len(src.counts))
    tgt_miss = 1.0 - np.bincount(targets, shares[:, 0], len(tgt.counts))
    for miss, side in ((src_miss, src), (tgt_miss, tgt)):  # a number is expected on the other side, seen there or not
        np.minimum(miss, weights.number_miss, out=miss, where=side.stems.numeric)
    return Links(
        offsets(np.bincount(sources, minlength=len(src.counts))),
        targets.astype(np.int32),
        ratios.astype(np.float32),
        np.maximum(src_miss, weights.least_miss).astype(np.float32),
        np.maximum(tgt_miss, weights.least_miss).astype(np.float32),
    )


def _look_up(vocabulary: Vocabulary, side: Side) -> tuple[Floats, Ints]:
    """The learnt count of each of the side's stems, and the side's number for each learnt stem, or -1."""
    _, known, own = np.intersect1d(vocabulary.keys, side.stems.keys, assume_unique=True, return_indices=True)
    seen, number = np.zeros(len(side.counts)), np.full(len(vocabulary.keys), -1)
    seen[own], number[known] = vocabulary.counts[known], own
    return seen, number


def _cognates(src: Side, tgt: Side, weights: Weights) -> tuple[Ints, Ints, tuple[Floats, Floats]]:
    """The pairs of stems that start alike, with the shares that each is expected to explain of the other."""
    order = np.argsort(tgt.stems.cognates, kind="stable")
    first, last = (np.searchsorted(tgt.stems.cognates[order], src.stems.cognates, end) for end in ("left", "right"))
    sizes = np.minimum(last - first, _MOST_COGNATES)
    sources, targets = np.repeat(np.arange(len(sizes)), sizes), order[ranges(first, sizes)]
    likeness = np.where(src.stems.keys[sources] == tgt.stems.keys[targets], 1.0, weights.near_cognate)
    src_counts, tgt_counts = src.counts[sources], tgt.counts[targets]
    # Stems with the same start share out their family's tokens; the rarer side bounds how many can be linked.
    src_family = np.bincount(targets, src_counts * likeness, len(tgt.counts))[targets]
    tgt_family = np.bincount(sources, tgt_counts * likeness, len(src.counts))[sources]
    linked = (
        weights.cognate
        * likeness
        * src_counts
        * tgt_counts
        / np.maximum.reduce([src_family, tgt_family, src_counts, tgt_counts])
    )
    return sources, targets, (linked / tgt_counts, linked / src_counts)
