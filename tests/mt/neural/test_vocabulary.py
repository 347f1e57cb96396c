import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusprep.mt.neural.bases import load_tokenizer
from corpusprep.mt.neural.characters import put_back
from corpusprep.mt.neural.vocabulary import Vocabulary

TEXTS = st.lists(
    st.text("aàÀœ²ﬁ▁☃中\xa0\n<>/s.qxz", min_size=1) | st.sampled_from(["</s>", "<pad>", ">>fr<<", "chien"])
)


@pytest.fixture(scope="module")
def vocabulary(base):
    vocabulary = Vocabulary(load_tokenizer(base))
    vocabulary.borrow([("At heart ☃", "À cœur\xa0: ☃")])
    return vocabulary


@given(words=TEXTS)
def test_any_text_survives_the_round_trip(vocabulary, words):
    text = " ".join(words).strip()
    assert vocabulary.decode(*vocabulary.target(text)) == text


def test_only_what_a_model_cannot_copy_borrows_an_id(vocabulary, tmp_path):
    vocabulary.save(tmp_path)
    encoded = Vocabulary.load(tmp_path).target("À cœur\xa0: ☃")
    assert encoded == vocabulary.target("À cœur\xa0: ☃")
    assert encoded.unknown == ("☃",)


def test_a_piece_that_lent_its_id_is_spelt_out(base):
    tokenizer = load_tokenizer(base)
    vocabulary = Vocabulary(tokenizer, borrowed={"À": tokenizer.convert_tokens_to_ids("▁chien")})
    assert vocabulary.decode(*vocabulary.target("À chien")) == "À chien"


@given(words=TEXTS, translation=st.text("ab .☃", min_size=1))
def test_no_lacking_character_stays_lost(vocabulary, words, translation):
    source = vocabulary.readable(" ".join(words))
    assert set("".join(vocabulary.lacking(source))) <= set(put_back(source, translation, vocabulary.lacking))


def test_a_word_that_is_put_back_replaces_no_other_number(vocabulary):
    assert put_back("25 or 5µ", "25 ou", vocabulary.lacking) == "25 ou 5µ"
