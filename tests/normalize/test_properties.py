import pickle
import subprocess
import sys
from functools import partial

import pandas as pd
import pyarrow as pa
from hypothesis import given
from hypothesis import strategies as st

from corpusprep import normalize
from corpusprep.build.serializing import serialize_column
from corpusprep.corpus.chunks import Chunks
from corpusprep.normalize import (
    Serialized,
    clean,
    compare_values,
    deserialize,
    explain,
    protect,
    serialize,
    split_sentences,
    tokenize,
)
from corpusprep.normalize.cleaning import clean_line
from corpusprep.normalize.number_words import NUMBER_WORDS
from corpusprep.normalize.serialization import serializer
from corpusprep.profiles import load_profile

PIECES = [
    "0",
    "1",
    "5",
    "12",
    "24",
    "100",
    "1500",
    "007",
    ".",
    "..",
    ",",
    ":",
    "-",
    "−",
    "+",
    "/",
    "(",
    ")",
    "'",
    "’",
    '"',
    "«",
    "»",
    "%",
    "$",
    "°",
    "h",
    "H",
    "cm",
    "mm",
    "km/h",
    "am",
    "p.m.",
    "may",
    "May",
    "mars",
    "sept.",
    "Monday",
    "minus",
    "moins",
    "plus",
    "to",
    "à",
    "and",
    "one",
    "two",
    "un",
    "vingt",
    "cent",
    "hundred",
    "heures",
    "st",
    "er",
    "the",
    "Ste.",
    "P.E.I.",
    "hail",
    "golf",
    "size",
    "__NUM__",
    "__day__",
    "{0}",
    "Ã",
    "©",
    "â€™",
    "é",
    "ß",
    "İ",
    "١",
    "五",
    "月",
    "。",
    "x@y.ca",
]
SPACES = [" ", " ", " ", "", "\n", "\xa0", "\t", "\0"]
texts = st.text() | st.lists(st.tuples(st.sampled_from(PIECES), st.sampled_from(SPACES)).map("".join)).map("".join)
languages = st.sampled_from(["en", "fr", "de", "zh", "xx"])
profiles = st.sampled_from(["general", "weather"])


def alphanumerics(text):
    return [character for character in text if character.isalnum()]


@given(texts)
def test_cleaning_twice_changes_nothing_more(text):
    assert clean(clean(text)) == clean(text)


@given(texts, languages, profiles)
def test_splitting_loses_no_letter_or_digit(text, lang, profile):
    sentences = split_sentences(text, lang, profile)
    assert alphanumerics("".join(sentences)) == alphanumerics(text)
    assert all(sentence.strip() and "\n" not in sentence for sentence in sentences)


@given(texts, languages)
def test_tokenizing_changes_no_character(text, lang):
    tokens = tokenize(text, lang)
    assert "".join(tokens) == "".join(text.split())
    assert "".join(normalize.detokenize(tokens, lang).split()) == "".join(tokens)


@given(texts, languages, profiles)
def test_any_values_fit_their_own_text(text, lang, profile):
    result = serialize(text, lang, profile)
    assert compare_values(result, result) == "match"
    assert deserialize(result.text, result.values, lang, profile).count("__NUM__") <= text.upper().count("__NUM__")
    explain(text, lang, profile)


@given(texts, languages, profiles)
def test_protected_text_comes_back_untouched(text, lang, profile):
    protected = protect(text, lang, profile)
    assert protected.restore(protected.text) == text


quantities = st.builds(
    "{}{} {}".format,
    st.sampled_from(["", "-", "minus "]),
    st.integers(1, 10**7).map("{:,}".format)
    | st.decimals("0.01", "999", places=2)
    | st.integers(2, 9999).map(NUMBER_WORDS["en"].spell).map(" {}".format),
    st.sampled_from(["cm", "mm", "km/h", "%", "°C"]),
).filter(lambda text: "- " not in text)
times = st.builds("{}:{:02} {}".format, st.integers(1, 12), st.integers(0, 59), st.sampled_from(["a.m.", "PM"]))
dates = st.builds(
    "{} {} {}".format,
    st.sampled_from(["Monday", "Sunday"]),
    st.integers(1, 28),
    st.sampled_from(["May", "March", "August"]),
)


@given(st.lists(quantities | times | dates, min_size=1, max_size=5), profiles)
def test_values_survive_the_way_through_french_and_back(phrases, profile):
    english = serialize(" ; ".join(phrases), "en", profile)
    french = serialize(deserialize(english.text, english.values, "fr", profile), "fr", profile)
    back = serialize(deserialize(french.text, french.values, "en", profile), "en", profile)
    assert len(english.values) >= len(phrases)
    assert english.values == french.values == back.values


@given(st.integers(0, 999_999), st.sampled_from(["en", "fr"]))
def test_number_words_read_back(number, lang):
    words = NUMBER_WORDS[lang].spell(number).replace("é", "e")
    assert NUMBER_WORDS[lang].read(words, 0) == (number, len(words))


def test_functions_work_in_series_map_and_pickle():
    function = pickle.loads(pickle.dumps(partial(serialize, lang="en", profile="weather")))
    results = pd.Series(["Low -7.", "High 3."]).map(clean).map(function)
    assert [result.text for result in pickle.loads(pickle.dumps(results))] == ["LOW __NUM__ .", "HIGH __NUM__ ."]


def test_import_is_light():
    code = "import sys, corpusprep.normalize as n; n.serialize('Two', 'en'); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout.split()
    assert not {"pyarrow", "pandas", "numba", "numpy", "torch"} & set(loaded)


@given(st.lists(texts.map(clean_line), max_size=8), languages, profiles)
def test_a_column_is_serialized_like_each_of_its_sentences(sentences, lang, profile):
    column, rules = pa.array(sentences, pa.string()), serializer(lang, profile)
    serialized, templates = serialize_column(column, Chunks.of(column), lang, load_profile(profile))
    for sentence, text, template in zip(sentences, serialized.to_pylist(), templates, strict=True):
        assert serialize(sentence, lang, profile) == Serialized(text, template.values)
        assert template.values == rules.template(sentence).values  # the screen hides no value
