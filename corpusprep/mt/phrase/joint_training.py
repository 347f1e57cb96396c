"""Train the joint model to tell each target word from other translations of its source word (Zhang et al. 2015).

That needs no softmax over the vocabulary, and leaves a word that it has seldom seen to the phrase table.
"""

from typing import NamedTuple

import numpy as np

from corpusprep.align.words import Sentences
from corpusprep.compiled import Floats, Ints, inner_kernel, kernel, offsets
from corpusprep.mt.phrase.joint import (
    HISTORY,
    JUMP_CLASSES,
    REACH,
    SOURCE_PLACES,
    WIDTH,
    JointModel,
    jump_class,
    predict_jumps,
    word_at,
)
from corpusprep.mt.phrase.sentences import Bitext, Side
from corpusprep.ngram.model import END_NUMBER

_OUTPUT = SOURCE_PLACES + HISTORY
_MOST_WORDS, _MOST_ENDINGS = 20_000, 500  # with rows of their own
_EPOCHS, _MOST_EXAMPLES = 6, 30_000_000
_RATE, _JUMP_RATE = 0.05, 0.2  # the second is a share of the first
_NOISE = 6  # false words for each true one
_ANY_WORD = 0.2  # the share of them that translate any source word
_DROPOUT, _SHORT_HISTORY = 0.1, 0.15


class _Examples(NamedTuple):
    """Each target token is an example."""

    src: Sentences
    tgt: Sentences
    src_rows: Ints  # (source words, 2) a word is the sum of its own row and its ending's
    tgt_rows: Ints  # (target words, 2)
    pair: Ints  # (target tokens,)
    linked_to: Ints  # (target tokens,)
    noise: Ints  # (target tokens,) the words again, sorted by the source word that they are linked to
    noise_starts: Ints  # (source words + 1,)


def train_joint(bitext: Bitext, linked_to: Ints, seed: int) -> JointModel:
    """`linked_to` gives each target token's place in the source."""
    src, tgt, rng = bitext.src.sentences, bitext.tgt.sentences, np.random.default_rng(seed)
    pair, heads = np.repeat(np.arange(len(bitext.weights), dtype=np.int32), np.diff(tgt.starts)), src.tokens[linked_to]
    noise = tgt.tokens[np.argsort(heads, kind="stable")], offsets(np.bincount(heads, minlength=src.vocabulary))
    examples = _Examples(src, tgt, _rows(bitext.src), _rows(bitext.tgt), pair, linked_to, *noise)
    rows = max(examples.src_rows.max(), examples.tgt_rows.max()) + 1
    layers, jumps = (
        rng.standard_normal(shape, np.float32) * np.float32(0.03)
        for shape in [(_OUTPUT + 1, rows, WIDTH), (2 * JUMP_CLASSES, WIDTH)]
    )
    epochs = int(np.clip(_MOST_EXAMPLES // len(pair), 1, _EPOCHS))
    order = np.concatenate([rng.permutation(len(pair)).astype(np.int32)[:_MOST_EXAMPLES] for _ in range(epochs)])
    _descend(layers, jumps, examples, order, seed)
    src_rows, source = _summed(layers[:SOURCE_PLACES], examples.src_rows)
    tgt_rows, target = _summed(layers[SOURCE_PLACES:], examples.tgt_rows)
    return JointModel(src_rows, tgt_rows, source, target, jumps)


def _rows(side: Side) -> Ints:
    """A word that is seen once has the unknown word's row. An ending is a word's case and its last two letters."""
    is_frequent = np.bincount(side.sentences.tokens, minlength=len(side.words)) > 1
    is_frequent[: END_NUMBER + 1], is_frequent[_MOST_WORDS:] = True, False
    own = np.where(is_frequent, np.arange(len(side.words)), 0)
    _, ending, times = np.unique([f"{word[0].isupper():d}{word[-2:]}" for word in side.words], False, True, True)
    rank = np.argsort(np.argsort(-times, kind="stable"))
    return np.stack([own, own.max() + 1 + np.minimum(rank[ending], _MOST_ENDINGS)], 1).astype(np.int32)


def _summed(layers: Floats, rows: Ints) -> tuple[Ints, Floats]:
    """One row for each word, in the place of its two."""
    distinct, numbers = np.unique(rows, return_inverse=True, axis=0)
    return numbers.astype(np.int32), np.ascontiguousarray(layers[:, distinct[:, 0]] + layers[:, distinct[:, 1]])


@kernel
def _descend(layers: Floats, jumps: Floats, examples: _Examples, order: Ints, seed: int) -> None:
    """Stochastic gradient descent, in place. `layers` is (places, rows, WIDTH), and its last place is the output."""
    np.random.seed(seed)
    rows, scores = np.empty((_OUTPUT, 2), np.int32), np.empty(2 * JUMP_CLASSES, np.float32)
    hidden, gradient, jump_gradient = (
        np.empty(WIDTH, np.float32),
        np.empty(WIDTH, np.float32),
        np.empty(WIDTH, np.float32),
    )
    for step, token in enumerate(order):
        rate = _RATE * (1 - step / len(order))
        _context(examples, token, rows)
        hidden[:] = gradient[:] = jump_gradient[:] = 0
        _gather(layers, rows, 0, SOURCE_PLACES, hidden)
        _learn_jumps(jumps, examples, token, hidden, rate * _JUMP_RATE, scores, jump_gradient)
        _gather(layers, rows, SOURCE_PLACES, _OUTPUT, hidden)
        _learn_word(layers[_OUTPUT], examples, token, hidden, rate, gradient)
        _scatter(layers, rows, SOURCE_PLACES, _OUTPUT, gradient)
        for unit in range(WIDTH):
            gradient[unit] += jump_gradient[unit]
        _scatter(layers, rows, 0, SOURCE_PLACES, gradient)


@inner_kernel
def _context(examples: _Examples, token: int, rows: Ints) -> None:
    """Fill `rows`. Now and then a word is hidden, or all before some place, as they are from the search's estimates."""
    src, tgt, pair = examples.src, examples.tgt, examples.pair[token]
    known = HISTORY if np.random.random() > _SHORT_HISTORY else int(np.random.random() * HISTORY)
    for place in range(SOURCE_PLACES):
        word = word_at(src.tokens, src.starts[pair], src.starts[pair + 1], examples.linked_to[token] + place - REACH)
        rows[place, 0], rows[place, 1] = examples.src_rows[word, 0], examples.src_rows[word, 1]
    for back in range(HISTORY):
        word, place = (
            word_at(tgt.tokens, tgt.starts[pair], token, token - 1 - back) * (back < known),
            SOURCE_PLACES + back,
        )
        rows[place, 0], rows[place, 1] = examples.tgt_rows[word, 0], examples.tgt_rows[word, 1]
    for place in range(_OUTPUT):
        rows[place, 0] *= np.random.random() > _DROPOUT


@inner_kernel
def _gather(layers: Floats, rows: Ints, first: int, end: int, hidden: Floats) -> None:
    for place in range(first, end):
        own, ending = rows[place, 0], rows[place, 1]
        for unit in range(WIDTH):
            hidden[unit] += layers[place, own, unit] + layers[place, ending, unit]


@inner_kernel
def _scatter(layers: Floats, rows: Ints, first: int, end: int, gradient: Floats) -> None:
    for place in range(first, end):
        for row in (rows[place, 0], rows[place, 1]):
            for unit in range(WIDTH):
                layers[place, row, unit] += gradient[unit]


@inner_kernel
def _learn_word(
    outputs: Floats, examples: _Examples, token: int, hidden: Floats, rate: float, gradient: Floats
) -> None:
    """One step on the noise-contrastive loss."""
    head = examples.src.tokens[examples.linked_to[token]]
    for unit in range(WIDTH):
        hidden[unit] = max(hidden[unit], np.float32(0))
    for sample in range(_NOISE + 1):
        low, high = examples.noise_starts[head], examples.noise_starts[head + 1]
        if np.random.random() < _ANY_WORD:
            low, high = 0, len(examples.noise)
        word = examples.noise[low + int(np.random.random() * (high - low))] if sample else examples.tgt.tokens[token]
        own, ending, score = examples.tgt_rows[word, 0], examples.tgt_rows[word, 1], np.float32(0)
        for unit in range(WIDTH):
            score += hidden[unit] * (outputs[own, unit] + outputs[ending, unit])
        change = np.float32(rate * ((sample == 0) - 1 / (1 + _NOISE * np.exp(-score))))
        for unit in range(WIDTH):
            gradient[unit] += change * (outputs[own, unit] + outputs[ending, unit]) * np.float32(hidden[unit] > 0)
        for row in (own, ending):
            for unit in range(WIDTH):
                outputs[row, unit] += change * hidden[unit]


@inner_kernel
def _learn_jumps(
    jumps: Floats, examples: _Examples, token: int, hidden: Floats, rate: float, scores: Floats, gradient: Floats
) -> None:
    """One step on the cross-entropy of the jumps to and from the token's source word."""
    src, tgt, pair, at = examples.src.starts, examples.tgt.starts, examples.pair[token], examples.linked_to[token]
    arrival = jump_class(examples.linked_to[token - 1] if token > tgt[pair] else src[pair] - 1, at)
    departure = jump_class(at, examples.linked_to[token + 1] if token + 1 < tgt[pair + 1] else src[pair + 1])
    predict_jumps(jumps, hidden, scores)
    for jump in range(2 * JUMP_CLASSES):
        is_true = jump == arrival or jump == JUMP_CLASSES + departure
        change = np.float32(rate * (is_true - np.exp(scores[jump])))
        for unit in range(WIDTH):
            gradient[unit] += change * jumps[jump, unit] * np.float32(hidden[unit] > 0)
            jumps[jump, unit] += change * max(hidden[unit], np.float32(0))
