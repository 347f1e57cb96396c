"""Phrase extraction against brute force, and the paper's filters."""

import numpy as np
import pytest
import weather_talk

from corpusprep.mt.direction import Direction
from corpusprep.mt.pairs import distinct_pairs, rows_of
from corpusprep.mt.phrase import table as tables
from corpusprep.mt.phrase.extraction import occurrences
from corpusprep.mt.phrase.links import link_words
from corpusprep.mt.phrase.sentences import Bitext
from corpusprep.mt.phrase.tokens import Tokens
from corpusprep.profiles import load_profile

EN_FR = Direction("en", "fr", load_profile())
ODD = [
    ("Hail of 20 mm will hit the town.", "De la grêle de 2 cm frappera la ville."),
    ("Snow will hit the town.", "Environ 5 cm de neige frappera la ville."),
    ("Write to us about the fog.", "Écrivez à meteo@example.org sur le brouillard."),
    ("The fog will hit route A3.", "Le brouillard frappera la route A4."),
    ("The fog will hit %s.", "Le brouillard frappera %d."),
]


@pytest.fixture(scope="module")
def bitext(tmp_path_factory):
    corpus = weather_talk.corpus_of(weather_talk.pairs(120) + ODD * 3, tmp_path_factory.mktemp("phrases"))
    assert len(corpus) > 125
    return Bitext.of(distinct_pairs(rows_of(corpus, ("en", "fr"))), EN_FR)


@pytest.mark.parametrize("maxdelta", [1, 5])
def test_extraction_finds_every_consistent_pair_and_no_other(bitext, maxdelta):
    src, tgt = link_words(bitext)
    found = occurrences(bitext, src, tgt, np.ones(len(src.first), bool), maxdelta)
    whole = found.weight >= 1
    ours = set(zip(*(column[whole].tolist() for column in found[:4]), strict=True))

    def spans(side, pair):
        start, end = side.sentences.starts[pair : pair + 2]
        every = ((at, size) for at in range(start, end) for size in range(1, 8) if at + size <= end)
        return [(at, size) for at, size in every if not side.stray[at : at + size].any()]

    def stays(links, at, size, other, other_size):
        own = [(links.first[i], links.last[i]) for i in range(at, at + size) if links.last[i] >= 0]
        return own and all(other <= first and last < other + other_size for first, last in own)

    assert ours == {
        (*left, *right)
        for pair in range(len(bitext.weights))
        for left in spans(bitext.src, pair)
        for right in spans(bitext.tgt, pair)
        if abs(left[1] - right[1]) <= maxdelta and stays(src, *left, *right) and stays(tgt, *right, *left)
    }


def test_no_phrase_pair_loses_invents_or_converts_a_value_or_an_address(bitext):
    found = occurrences(bitext, *link_words(bitext), np.ones(len(bitext.src.stray), bool), 5)

    def guards(side, lang, at, size):
        guard = Tokens(lang, EN_FR).guard
        return [
            sorted(filter(None, (guard(side.words[word]) for word in side.sentences.tokens[a : a + n])))
            for a, n in zip(at, size, strict=True)
        ]

    left = guards(bitext.src, "en", found.src_at, found.src_length)
    assert ["__NUM__ cm", "__NUM__ mm"] in left
    assert left == guards(bitext.tgt, "fr", found.tgt_at, found.tgt_length)


def test_counting_in_parts_keeps_the_short_phrases_and_their_counts(bitext, monkeypatch):
    links = link_words(bitext)
    whole = tables.phrase_table(bitext, *links, 5)
    monkeypatch.setattr(tables, "_MOST_TOKENS", 300)
    parted = tables.phrase_table(bitext, *links, 5)
    assert set(parted.hashes) < set(whole.hashes)
    word = tables.hashes_of(
        np.array([bitext.src.words.index("fog")], np.int32), np.zeros(1, np.int32), np.ones(1, np.int32)
    )
    best = [table.features[table.starts[np.searchsorted(table.hashes, word)], 0] for table in (whole, parted)]
    assert best[0] == best[1] > np.log(0.5)


def test_a_number_and_its_unit_are_one_token():
    tokens = Tokens("en", EN_FR)
    found = tokens(EN_FR.source("A 10-year-old paid $5 for 3 hours, 2 cats and 5%").text)
    assert [(token, tokens.guard(token)) for token in found if tokens.guard(token)] == [
        ("__NUM__-year-old", "__NUM__ year"),
        ("$ __NUM__", "__NUM__ $"),
        ("__NUM__ hours", "__NUM__ hour"),
        ("__NUM__", "__NUM__"),
        ("__NUM__ %", "__NUM__ %"),
    ]
