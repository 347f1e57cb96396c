import math
import random
from statistics import mean

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from corpusprep.align import Paragraphs, align, align_many, align_words, lattice
from corpusprep.align.lexicon import Lexicon
from corpusprep.align.model import Model
from corpusprep.align.sides import Side
from corpusprep.align.weights import Weights

sentences = st.lists(st.text(max_size=30) | st.sampled_from(["", "Snow.", "12 cm", "a " * 300]), max_size=80)


def shapes(beads):
    return [bead[:2] for bead in beads]


@settings(max_examples=60)
@given(st.lists(st.tuples(sentences, sentences), max_size=4))
def test_beads_cover_every_sentence_once_and_in_order(pairs):
    for (src, tgt), beads in zip(pairs, align_many(pairs), strict=True):
        assert [index for bead in beads for index in bead.src] == list(range(len(src)))
        assert [index for bead in beads for index in bead.tgt] == list(range(len(tgt)))
        assert all(0 <= bead.score <= 1 and (bead.src or bead.tgt) for bead in beads)


def test_merges_and_omissions_are_found_without_any_shared_spelling(novel):
    rng, pairs = random.Random(1), iter(zip(*novel(900), strict=True))
    src, tgt, gold = [], [], set()
    for a, b in rng.choices([(1, 1), (1, 2), (2, 1), (1, 3), (4, 1), (1, 0), (0, 1)], [70, 10, 10, 3, 2, 2, 2], k=500):
        left, right = zip(*(next(pairs) for _ in range(max(a, b))), strict=True)
        gold.add((tuple(range(len(src), len(src) + a)), tuple(range(len(tgt), len(tgt) + b))))
        src += [" ".join(left)] if a == 1 else left[:a]
        tgt += [" ".join(right)] if b == 1 else right[:b]
    assert len(gold.intersection(shapes(align(src, tgt)))) > 0.97 * len(gold)


@pytest.mark.parametrize(("at", "count"), [(0, 40), (200, 150), (400, 300)])
def test_a_chapter_on_one_side_only(novel, at, count):
    src, tgt = novel(400)
    beads = align(src, tgt[:at] + novel(count, seed=1)[1] + tgt[at:])
    assert sum(bead.tgt == (bead.src[0] + count * (bead.src[0] >= at),) for bead in beads if bead.src) >= 395


def test_one_sentence_against_fifty():
    tgt = [f"Il a neigé {number} cm à {number}h." for number in range(100, 150)]
    assert ((0,), (31,)) in shapes(align(["It snowed 131 cm at 131h."], tgt))


def test_hundreds_of_identical_lines():
    assert shapes(align(["Sunny."] * 400, ["Ensoleillé."] * 400)) == [((n,), (n,)) for n in range(400)]


@pytest.mark.parametrize("seed", [1, 3, 5, 7, 9, 11])
def test_unrelated_documents_get_low_scores(novel, seed):
    unrelated = novel(60, seed=seed)[0], novel(60, seed=seed + 1)[1]
    true, false = align_many([novel(300), unrelated])
    assert mean(bead.score for bead in true) > 0.95
    assert all(bead.score < 0.1 for bead in false + align(*unrelated) if bead.src and bead.tgt)


def test_more_documents_than_the_sample(novel):
    src, tgt = novel(600)
    pairs = [(src[start % 590 :][:8], tgt[start % 590 :][:8]) for start in range(4000)]
    assert all(shapes(beads) == [((n,), (n,)) for n in range(8)] for beads in align_many(pairs))


def test_paragraph_breaks_are_evidence_not_law():
    a, b, c, x, y = "A" * 40 + ".", "Bbb.", "C" * 40 + ".", "X" * 42 + ".", "Y" * 42 + "."
    assert shapes(align(Paragraphs([[a, b], [c]]), Paragraphs([[x], [y]]))) == [((0, 1), (0,)), ((2,), (1,))]
    assert shapes(align(Paragraphs([[a], [b, c]]), Paragraphs([[x], [y]]))) == [((0,), (0,)), ((1, 2), (1,))]
    assert shapes(
        align(Paragraphs([["Gander had 12 cm."], ["Regina had 31 mm."]]), ["Gander: 12 cm, Regina: 31 mm."])
    ) == [((0, 1), (0,))]


@pytest.mark.parametrize(
    ("src", "right", "wrong", "evidence"),
    [
        ("Our red dog", "Chien rouge", "Vieux bœufs", {"dictionary": {"dog": "chien", "red": "rouge", "cat": "vieux"}}),
        ("Monday, forty", "Lundi, vers 40", "Jeudi, vers 60", {"languages": ("en", "fr")}),
    ],
)
def test_a_dictionary_and_values_are_evidence(src, right, wrong, evidence):
    def lead(**options):
        return align([src], [right], **options)[0].score - align([src], [wrong], **options)[0].score

    assert lead(**evidence) > 0.01 > abs(lead())


def test_a_string_is_not_a_document():
    with pytest.raises(TypeError, match="split_sentences"):
        align("One. Two.", "Un. Deux.")


def test_probabilities_are_those_of_brute_force():
    src, tgt = (
        Side.of([["Snow 12 cm.", "Wind.", "Low 3 by 6."]]),
        Side.of([["Neige 12 cm, vent.", "Minimum 3.", "Vers 6."]]),
    )
    scoring = Model(Weights(), 1.0, Lexicon()).scoring(src, tgt)
    scoring = scoring._replace(edges=np.zeros_like(scoring.edges))

    def search(i, j, a, b, scoring):
        path = lattice.Path(np.zeros((6, 2), np.int8), np.zeros(6), np.zeros(6), np.zeros(6, bool))
        lattice.search(
            scoring, np.array([[i, j, a, b]]), np.zeros(a + 1, int), np.full(a + 1, b), len(lattice.SHAPES), path
        )
        return path

    def score(i, j, shape):
        """A bead's score, from a search in which no other is allowed."""
        only = np.where(np.arange(len(scoring.shapes)) == shape, 0.0, -1e3)
        path = search(
            i, j, *lattice.SHAPES[shape], scoring._replace(shapes=only, weights=scoring.weights._replace(gap_open=1e2))
        )
        return (
            path.evidence[i + j] + scoring.shapes[shape]
            if (path.sizes[i + j] == lattice.SHAPES[shape]).all()
            else -math.inf
        )

    def paths(i=0, j=0, in_gap=False):
        if (i, j) == (3, 3):
            yield [], 0.0
        opening = 0 if in_gap else -scoring.weights.gap_open
        steps = [(a, b, score(i, j, shape)) for shape, (a, b) in enumerate(lattice.SHAPES) if i + a <= 3 and j + b <= 3]
        steps += [(1, 0, opening + scoring.src.omission[i])] if i < 3 else []
        steps += [(0, 1, opening + scoring.tgt.omission[j])] if j < 3 else []
        for a, b, gain in steps:
            yield from (([(i, j, a, b), *rest], gain + total) for rest, total in paths(i + a, j + b, not a * b))

    every, found, (i, j) = list(paths()), search(0, 0, 3, 3, scoring), (0, 0)
    while i + j < 6:
        a, b = found.sizes[i + j].tolist()
        share = sum(math.exp(total) for beads, total in every if (i, j, a, b) in beads) / sum(
            math.exp(total) for _, total in every
        )
        assert found.probability[i + j] == pytest.approx(share, abs=1e-3)
        i, j = i + a, j + b


def test_word_alignment_finds_reordered_words(novel):
    src, tgt = ([sentence[:-1].split() for sentence in side] for side in novel(1500))
    links = align_words((words, [other[1], other[0], *other[2:]]) for words, other in zip(src, tgt, strict=True))
    gold = {(n, i, {0: 1, 1: 0}.get(i, i)) for n, words in enumerate(src) for i in range(len(words))}
    found = {(n, i, j) for n, pair in enumerate(links) for i, j in pair}
    assert 2 * len(found & gold) / (len(found) + len(gold)) > 0.93
    assert align_words([([], ["a"])]) == [[]]
