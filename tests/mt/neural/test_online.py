import math
import random

import pytest
import torch
from tiny_models import PAIRS

from corpusprep import CorpusprepError
from corpusprep.mt.neural import PAPER, Adaptation, AdaptiveEngine
from corpusprep.mt.neural.decoding import decode
from corpusprep.mt.neural.descent import Descent
from corpusprep.mt.neural.knowledge import Entry, KnowledgeBase
from corpusprep.mt.neural.network import Network, Precedent
from corpusprep.mt.neural.online import OnlineLearner


def test_the_nearest_entries_are_those_of_brute_force():
    rng = random.Random(0)
    texts = [tuple(" ".join(rng.choices("abcdefghijkl", k=rng.randint(1, 6))) for _ in "12") for _ in range(320)]
    entries = [Entry(inputs, str(number)) for number, inputs in enumerate(texts[20:])]
    knowledge = KnowledgeBase(entries)

    def cosine(first, second):
        a, b = ({(side, word) for side in (0, 1) for word in inputs[side].split()} for inputs in (first, second))
        return len(a & b) / math.sqrt(len(a) * len(b))

    for inputs in texts[:20]:
        ranked = sorted(((entry, cosine(inputs, entry.inputs)) for entry in entries[::-1]), key=lambda each: -each[1])
        assert knowledge.nearest(inputs, 3) == ranked[:3]
    assert knowledge.nearest(("z", "z"), 3) == []


@torch.no_grad()
def test_drafts_do_not_change_the_output(base):
    network = Network.from_base(base, ("en", "fr"))
    for (src, tgt), (_, other) in zip(PAIRS[:10], PAIRS[10:], strict=False):
        example = network.example([src], tgt)
        for drafts in ([], [tgt], [other], [other + other, tgt]):
            precedents = tuple(Precedent(network.vocabulary.target(draft).ids, 1.0) for draft in drafts)
            assert decode(network, example._replace(precedents=precedents)) == example.target


@pytest.mark.parametrize(("query", "updates"), [("The dog sees the wolf.", 2), ("A wolf hears a dog.", 1)])
def test_the_updates_of_algorithm_1(base, monkeypatch, query, updates):
    learner = OnlineLearner(Network.from_base(base, ("en", "fr")), PAPER)
    known = Entry(("The dog sees the cat.",), "Le chien voit le chat.")
    learner.remember(known)
    steps, step = [], Descent.step
    monkeypatch.setattr(Descent, "step", lambda *args: steps.append((args[1][0].target, args[2])) or step(*args))
    learner.prepare((query,))
    learner.learn((query,), "Le loup.")
    targets = [learner.network.vocabulary.target(text).ids for text in (known.target, "Le loup.")][-updates:]
    assert steps == [(target, 0.01 / epoch) for target in targets for epoch in (1, 2, 3)]


@pytest.mark.parametrize("keep", [True, False])
def test_the_second_update_goes_on_top_of_the_first_or_replaces_it(base, keep):
    def weights(threshold):
        adaptation = Adaptation(threshold=threshold, keep_first_update=keep)
        learner = OnlineLearner(Network.from_base(base, ("en", "fr")), adaptation)
        learner.learn(("The dog sees the cat.",), "Un chien voit un chat.")
        learner.learn(("The dog sees the wolf.",), "Un chien voit un loup.")
        return torch.cat([tensor.flatten() for tensor in learner.network.trainable().values()])

    assert torch.equal(weights(0.5), weights(1.0)) != keep


@pytest.mark.parametrize("adaptation", [Adaptation(), PAPER])
def test_the_engine_itself_adapts(engine_folder, adaptation):
    engine, pairs = AdaptiveEngine(engine_folder, adaptation), [pair for pair in PAIRS if "sees" in pair[0]]
    src, tgt = pairs[-1]
    assert engine.suggest(src) == tgt
    for source, target in pairs[: 60 // adaptation.epochs**2]:
        engine.learn(source, target.replace("voit", "aime"))
    assert engine.suggest(src) == tgt.replace("voit", "aime")


@pytest.mark.parametrize("settings", [{"rate": 0}, {"rate": math.nan}, {"epochs": 0}, {"optimizer": "sgd"}])
def test_settings_are_checked(settings):
    with pytest.raises(CorpusprepError, match="must be"):
        Adaptation(**settings)
