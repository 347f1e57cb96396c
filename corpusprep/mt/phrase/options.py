"""The ways to translate each span of one sentence, with all that can be known of them before the search."""

from typing import NamedTuple

import numpy as np

from corpusprep.compiled import Floats, Ints, inner_kernel, kernel
from corpusprep.mt.phrase.features import (
    COPIED,
    GUIDE_BIGRAMS,
    JOINT,
    JUMPS,
    LANGUAGE,
    LONGEST_PHRASE,
    OUTSIDE_GUIDE,
    PHRASES,
    WORDS,
)
from corpusprep.mt.phrase.joint import JointModel, SourceContexts, jump_score, word_score
from corpusprep.mt.phrase.table import PhraseTable, extended
from corpusprep.ngram.model import Trie, step


class Options(NamedTuple):
    """Span `start * LONGEST_PHRASE + length - 1` has the options from `starts[span]`."""

    starts: Ints  # (spans + 1,)
    ranked: Ints  # (options,) those of each span, by falling estimate
    span: Ints  # (options, 2) start and end in the source
    length: Ints  # (options,)
    words: Ints  # (options, LONGEST_PHRASE)
    linked_to: Ints  # (options, LONGEST_PHRASE) each word's place in the source
    features: Floats  # (options, LANGUAGE)
    orientations: Floats  # (options, 6)
    score: Floats  # (options,) of its features
    estimate: Floats  # (options,) with the two models' scores out of context


class Judges(NamedTuple):
    """The models that judge words in their context, ready for one sentence."""

    language: Trie
    joint: JointModel
    source: SourceContexts


class Context(NamedTuple):
    """What the models know of the words so far."""

    state: int
    history: tuple[int, int, int]
    link: int  # the last word's place in the source; -1 at the start


_UNKNOWN_LINK = -2


@inner_kernel
def continued(judges: Judges, options: Options, option: int, before: Context) -> tuple[float, float, float, Context]:
    """The language, joint and jump models' scores of an option's words, and the context after them."""
    language = joint = jumps = 0.0
    state, history, link = before
    for index in range(options.length[option]):
        word, at = options.words[option, index], options.linked_to[option, index]
        score, state = step(judges.language, state, word)
        language += score
        joint += word_score(judges.joint, judges.source, at, history, word)
        jumps += 0.0 if link == _UNKNOWN_LINK else jump_score(judges.source, link, at)
        history, link = (word, history[0], history[1]), at
    return language, joint, jumps, Context(state, history, link)


@kernel
def _pairs_of_spans(table: PhraseTable, tokens: Ints) -> Ints:
    """(spans, 2) where each span's pairs start and end in the table."""
    found = np.zeros((len(tokens) * LONGEST_PHRASE, 2), np.int64)
    for start in range(len(tokens)):
        phrase = 0
        for end in range(start, min(start + LONGEST_PHRASE, len(tokens))):
            phrase = extended(phrase, tokens[end])
            low, high = 0, len(table.hashes)
            while low < high:
                middle = (low + high) >> 1
                low, high = (middle + 1, high) if table.hashes[middle] < phrase else (low, middle)
            if low < len(table.hashes) and table.hashes[low] == phrase:
                span = start * LONGEST_PHRASE + end - start
                found[span, 0], found[span, 1] = table.starts[low], table.starts[low + 1]
    return found


@inner_kernel
def _compare_with_guide(options: Options, option: int, guide: Ints, trust: float) -> None:
    for index in range(options.length[option] if len(guide) else 0):
        is_inside = is_bigram = False
        for at in range(len(guide)):
            if guide[at] == options.words[option, index]:
                is_inside = True
                is_bigram |= index > 0 and at > 0 and guide[at - 1] == options.words[option, index - 1]
        options.features[option, OUTSIDE_GUIDE] += trust * (not is_inside)
        options.features[option, GUIDE_BIGRAMS] += trust * is_bigram


@kernel
def collect_options(
    table: PhraseTable,
    judges: Judges,
    weights: Floats,
    tokens: Ints,
    copies: Ints,  # (tokens,) the target word that stands for each token, if the table has none
    guide: Ints,  # the translation of a near match
    trust: float,
) -> Options:
    """Each token has at least one option of its own."""
    pairs = _pairs_of_spans(table, tokens)
    starts = np.zeros(len(pairs) + 1, np.int64)
    for span in range(len(pairs)):
        starts[span + 1] = starts[span] + max(pairs[span, 1] - pairs[span, 0], span % LONGEST_PHRASE == 0)
    count = starts[-1]
    options = Options(
        starts,
        np.empty(count, np.int64),
        np.empty((count, 2), np.int64),
        np.empty(count, np.int64),
        np.empty((count, LONGEST_PHRASE), np.int64),
        np.empty((count, LONGEST_PHRASE), np.int64),
        np.zeros((count, LANGUAGE)),
        np.zeros((count, 6)),
        np.zeros(count),
        np.zeros(count),
    )
    for span in range(len(pairs)):
        start, end = span // LONGEST_PHRASE, span // LONGEST_PHRASE + span % LONGEST_PHRASE + 1
        for option in range(starts[span], starts[span + 1]):
            options.span[option, 0], options.span[option, 1] = start, end
            if pairs[span, 0] == pairs[span, 1]:
                _copy_token(options, option, copies[start])
            else:
                _copy_pair(options, option, table, pairs[span, 0] + option - starts[span])
            _compare_with_guide(options, option, guide, trust)
            for feature in range(LANGUAGE):
                options.score[option] += weights[feature] * options.features[option, feature]
            language, joint, jumps, _ = continued(judges, options, option, Context(0, (0, 0, 0), _UNKNOWN_LINK))
            judged = weights[LANGUAGE] * language + weights[JOINT] * joint + weights[JUMPS] * jumps
            options.estimate[option] = options.score[option] + judged
            _rank(options, starts[span], option)
    return options


@inner_kernel
def _copy_token(options: Options, option: int, word: int) -> None:
    options.length[option], options.words[option, 0], options.linked_to[option, 0] = 1, word, options.span[option, 0]
    options.features[option, WORDS] = options.features[option, PHRASES] = options.features[option, COPIED] = 1
    for orientation in range(6):
        options.orientations[option, orientation] = -0.3 if orientation % 3 == 0 else -2.0


@inner_kernel
def _copy_pair(options: Options, option: int, table: PhraseTable, pair: int) -> None:
    start, end = options.span[option, 0], options.span[option, 1]
    options.length[option] = table.tgt_length[pair]
    for index in range(options.length[option]):
        at = table.tgt_at[pair] + index
        options.words[option, index] = table.text[at]
        options.linked_to[option, index] = min(max(start + table.linked_to[at] - table.src_at[pair], start), end - 1)
    for feature in range(COPIED):
        options.features[option, feature] = table.features[pair, feature]
    for orientation in range(6):
        options.orientations[option, orientation] = table.orientations[pair, orientation]


@inner_kernel
def _rank(options: Options, first: int, option: int) -> None:
    """Insert the newest option among those of its span."""
    rank = option
    while rank > first and options.estimate[options.ranked[rank - 1]] < options.estimate[option]:
        options.ranked[rank] = options.ranked[rank - 1]
        rank -= 1
    options.ranked[rank] = option
