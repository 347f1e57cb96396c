"""The compiled search against brute force."""

import numpy as np
import pytest
import sacrebleu
import weather_talk

from corpusprep.mt import Translator
from corpusprep.mt.phrase import features as f
from corpusprep.mt.phrase.inputs import Inputs
from corpusprep.mt.phrase.joint import HISTORY, JUMP_CLASSES, source_contexts
from corpusprep.mt.phrase.mira import STATISTICS, bleu_of, bleu_statistics, mira
from corpusprep.mt.phrase.model import PhraseModel
from corpusprep.mt.phrase.options import Judges, collect_options
from corpusprep.ngram import END


@pytest.fixture(scope="module")
def engine(talk_model):
    direction = Translator(talk_model).model.direction("fr")
    model = PhraseModel.load(talk_model / "directions/en-fr/engine")
    inputs = Inputs(model, direction, None)
    return model, lambda text: inputs(direction.source(text), None).input


def derivations(options, tied, covered=frozenset(), last=0):
    """Every sequence of options that the distortion limit and the ties allow."""
    size = len(tied) - 1
    if len(covered) == size:
        yield []
    gap = min(set(range(size + 1)) - covered)
    for option, (start, end) in enumerate(options.span.tolist()):
        is_near = start == gap or end - gap <= f.DISTORTION_LIMIT
        if is_near and covered.isdisjoint(range(start, end)) and (start == last or not (tied[start] or tied[last])):
            yield from ([option, *rest] for rest in derivations(options, tied, covered | set(range(start, end)), end))


def features_of(model, source, options, derivation):
    total, joint = np.zeros(f.FEATURES), model.joint
    words = [word for option in derivation for word in options.words[option, : options.length[option]]]
    links = [at for option in derivation for at in options.linked_to[option, : options.length[option]]]
    total[f.LANGUAGE] = model.language.scores([*(model.language.words[word] for word in words), END]).sum()
    rows = joint.tgt_rows[[1] * HISTORY + words]
    for index, (old, at) in enumerate(zip([-1, *links], links, strict=False)):
        hidden = source.hidden[at] + sum(
            joint.target[back, rows[HISTORY + index - 1 - back]] for back in range(HISTORY)
        )
        total[f.JOINT] += np.maximum(hidden, 0) @ joint.target[HISTORY, rows[HISTORY + index]]
        jump = np.clip(at - old, -4, 4) + 4
        total[f.JUMPS] += source.jumps[at, jump] + (source.jumps[old, JUMP_CLASSES + jump] if index else 0)
    for previous, option in zip([None, *derivation], derivation, strict=False):
        (start, end), (before, last) = options.span[option], (-1, 0) if previous is None else options.span[previous]
        turn = f.MONOTONE if start == last else f.SWAP if end == before else f.DISCONTINUOUS
        total[: f.LANGUAGE] += options.features[option]
        total[f.DISTORTION] += abs(start - last)
        total[f.BEFORE + turn] += options.orientations[option, turn]
        total[f.AFTER + turn] += 0 if previous is None else options.orientations[previous, 3 + turn]
    return total


@pytest.mark.parametrize("text", ["A cold wind will", "dense fog Gander zork", "with 5 to 8 cm", "rain the dry sky ."])
@pytest.mark.parametrize("seed", [0, 1])
def test_an_unlimited_beam_finds_what_exhaustive_search_finds(engine, text, seed):
    model, prepare = engine
    sentence, weights = prepare(text), np.random.default_rng(seed).normal(0.3, 1, f.FEATURES)
    source = source_contexts(model.joint, sentence.tokens)
    judges = Judges(model.language.trie, model.joint, source)
    options = collect_options(model.table, judges, weights, sentence.tokens, sentence.copies, *sentence[3:])
    scores = [features_of(model, source, options, found) @ weights for found in derivations(options, sentence.tied)]
    assert len(scores) > 3
    found = model.decode(sentence, weights, beam=20_000, samples=30)
    assert found.features[0] @ weights == pytest.approx(max(scores), abs=1e-3)
    for sampled in found.features @ weights:
        assert np.abs(np.array(scores) - sampled).min() < 1e-3


def test_the_narrowest_beam_still_translates_every_word(engine):
    model, prepare = engine
    weights = model.default_weights()
    weights[f.DISTORTION] = 9  # lures it into dead ends
    sentence = prepare("zork zork zork zork zork 5 to 8 cm zork 2 to 3 cm zork")
    assert len(model.decode(sentence, weights, beam=1).words) >= len(sentence.tokens)


def test_bleu_statistics_give_sacrebleus_score():
    rng = np.random.default_rng(0)
    ours, theirs = ([rng.integers(0, 3, rng.integers(1, 14), np.int32) for _ in range(40)] for _ in range(2))
    total = sum(bleu_statistics(a, np.array([0, len(a)]), b)[0] for a, b in zip(ours, theirs, strict=True))
    texts = [[" ".join(map(str, words)) for words in side] for side in (ours, theirs)]
    expected = sacrebleu.corpus_bleu(texts[0], [texts[1]], tokenize="none").score
    assert 100 * bleu_of(total, np.zeros(STATISTICS)) == pytest.approx(expected)


def test_mira_finds_the_feature_that_tells_good_from_bad():
    rng = np.random.default_rng(0)
    features = rng.normal(size=(500, 2))
    matches = np.clip(5 + 2 * features[:, 1], 0, 10)
    statistics = np.column_stack([matches] * 4 + [np.full(500, 10.0)] * 5)
    orders = np.tile(np.arange(50), (10, 1))
    weights = mira(np.array([1.0, -1.0]), features, statistics, np.arange(0, 501, 10), orders, 0.01)
    assert weights[1] > 3 * abs(weights[0])


def test_unseen_sentences_are_translated_with_their_words_reordered(talk_model):
    translator = Translator(talk_model)
    known = translator.pipeline("fr")
    fresh = [pair for pair in weather_talk.pairs(300, 1) if not known.memory.knows(known.direction.source(pair[0]))]
    english, french = ([pair[side].replace(" h 30", "h30") for pair in fresh] for side in (0, 1))
    assert len(fresh) > 100
    assert [text.replace("\xa0h\xa030", "h30") for text in translator.translate_many(english, "fr")] == french
    assert translator.translate_many(french, "en") == english
