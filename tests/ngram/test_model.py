import math

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpusprep.ngram import END, START, NgramModel, train_ngrams

words = st.sampled_from("abcdef")


def probability(model, context, word):
    return math.exp(model.scores([*context, word])[-1])


@settings(max_examples=60)
@given(
    st.lists(st.lists(words, max_size=8), max_size=40), st.lists(words | st.just("?"), max_size=6), st.integers(1, 5)
)
def test_each_distribution_sums_to_one(sentences, context, order):
    model = train_ngrams(sentences, order)
    for history in (context, *(sentence[:4] for sentence in sentences[:3])):
        assert sum(probability(model, history, word) for word in model.words if word != START) == pytest.approx(1, 1e-4)


def test_distributions_sum_to_one_with_estimated_discounts():
    rng = np.random.default_rng(0)
    sentences = [list(map(str, rng.zipf(1.6, 9) % 300)) for _ in range(3000)]
    model = train_ngrams(sentences)
    for history in (sentences[0][:4], sentences[1][:2], ["unseen", "1"]):
        assert sum(probability(model, history, word) for word in model.words if word != START) == pytest.approx(1, 1e-4)


def test_a_bigram_by_hand():
    # Words before each word: a 1, b 1, c 1, end 2. Discounts are 0.5 and 1, so 2.5 of 5 is shared among 5 words.
    model = train_ngrams([["a", "b"], ["a", "c"]], order=2)
    assert probability(model, ["a"], "b") == pytest.approx(0.5 / 2 + 0.5 * (0.5 / 5 + 0.5 / 5))


def test_a_word_with_one_context_is_unlikely_in_a_new_one():
    model = train_ngrams([["san", "francisco"]] * 20 + [[word, "rain"] for word in ("some", "no", "heavy")])
    assert probability(model, ["new"], "rain") > probability(model, ["new"], "francisco")


def test_a_saved_model_gives_the_same_scores(tmp_path):
    model = train_ngrams([["neige", "légère"], ["pluie", "légère"]])
    model.save(tmp_path / "lm")
    sentence = ["pluie", "forte", "légère", END]
    assert NgramModel.load(tmp_path / "lm").scores(sentence).tolist() == model.scores(sentence).tolist()
