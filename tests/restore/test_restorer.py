import json
import pickle
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from corpusprep import CorpusprepError
from corpusprep.normalize.folding import unaccented
from corpusprep.restore import Restorer, train_restorer

TOWNS = ("Gander", "Moncton", "Regina", "Kelowna", "Timmins", "Brandon")
TEXT = {
    "en": [f"{what} is expected near {town}." for town in TOWNS for what in ("Snow", "A high risk of frost")],
    "fr": [f"Il y a de la neige à {town} et sur la Montérégie." for town in TOWNS],
}


def teletype(text):
    return unaccented(text.upper().replace("'", " "))


def trained(folder, gazetteer, change=str):
    for lang, lines in TEXT.items():
        (folder / f"text.{lang}").write_text(change("\n".join(lines)), encoding="utf-8")
    return train_restorer([folder / "text.en", folder / "text.fr"], folder / "restorer", gazetteer=gazetteer)


@pytest.fixture(scope="module")
def restorer(tmp_path_factory, gazetteer):
    return trained(tmp_path_factory.mktemp("cased"), gazetteer)


@pytest.mark.parametrize(
    ("lang", "text"),
    [
        ("en", "A high level of humidity is expected near High Level."),
        ("en", "Rain near St. John's on Monday. Gusts to 90 km/h."),
        ("en", "It's snowing in Fort McMurray and Val-d'Or."),
        ("en", "Frost may form at 4:00 AM EDT on 3 May, with 5 cm of snow."),
        ("en", "CWAO has issued a warning for area XVIII."),
        ("fr", "Il y a de la neige à Matapédia lundi."),
        ("fr", "De la pluie ou du grésil dans les secteurs où il fait doux."),
        ("fr", "L'arrivée d'un front sur la Côte-Nord aujourd'hui à 16h30 HNE."),
        ("fr", "Les problèmes préexistants et les bébés."),
    ],
)
def test_proper_text_comes_back(restorer, lang, text):
    assert restorer.restore(teletype(text), lang) == text


@pytest.mark.parametrize(
    ("lang", "text", "expected"),
    [
        ("en", "NOTE..SNOW TONIGHT .", "Note: Snow tonight."),
        ("en", "WINDS OF 40 KM/H..GUSTING TO 60..", "Winds of 40 km/h, gusting to 60."),
        ("fr", "AU NORD OUEST CET APRES MIDI.", "Au nord-ouest cet après-midi."),
    ],
)
def test_typography(restorer, lang, text, expected):
    assert restorer.restore(text, lang) == expected


def test_a_hard_wrapped_sentence_goes_on_without_a_capital(restorer):
    text = (
        "Snowfall warning\nStrong winds and heavy snow are expected tonight near Fort\n"
        "McMurray, where drifts will block the roads until late in\nthe morning.\n\nStay inside"
    )
    assert restorer.restore(teletype(text), "en") == text


def test_cased_lines_are_left_alone(restorer):
    assert restorer.restore("Deja  vu a MONTREAL\n\nNEIGE.", "fr") == "Deja  vu a MONTREAL\n\nNeige."


@given(
    st.lists(st.sampled_from([*teletype(" ".join(TEXT["fr"])).split(), *"AL1.,-'É(", "VAL D OR", "..", "KM/H"])).map(
        " ".join
    )
    | st.text("AEIOULDSTÉŒİ019 \n.,-'@#/:"),
    st.sampled_from(["en", "fr"]),
)
def test_no_letter_or_digit_changes(restorer, text, lang):
    def letters(text):
        return re.findall(r"[^\W_]", unaccented(text.upper()))

    assert letters(restorer.restore(text, lang)) == letters(text)


def test_a_corpus_in_capitals_gives_a_useful_restorer(tmp_path, gazetteer):
    text = "Une dépression donnera de fortes précipitations à Kuujjuaq mardi."
    assert trained(tmp_path, gazetteer, teletype).restore(teletype(text), "fr") == text


def test_it_pickles_and_names_its_faults(restorer, tmp_path):
    assert pickle.loads(pickle.dumps(restorer)).restore("SNOW.", "en-CA") == "Snow."
    with pytest.raises(CorpusprepError, match="restores en and fr, not de"):
        restorer.restore("SCHNEE", "de")
    with pytest.raises(CorpusprepError, match="not a restorer"):
        Restorer(tmp_path)
    description = json.loads((restorer.path / "restorer.json").read_bytes())
    (tmp_path / "restorer.json").write_text(json.dumps(description | {"format_version": 99}))
    with pytest.raises(CorpusprepError, match="needs a newer corpusprep"):
        Restorer(tmp_path)


def test_the_commands(run, tmp_path):
    (tmp_path / "names.txt").write_text("Kuujjuaq\n")
    (tmp_path / "text.fr").write_text("\n".join(TEXT["fr"]), encoding="utf-8")
    run("gazetteer", "harvest", "names.txt", "-o", "names.parquet")
    assert "near   Kuujjuaq" in run("gazetteer", "lookup", "names.parquet", "kujuaq").stdout
    run("train-restorer", "text.fr", "--gazetteer", "names.parquet", "-o", "restorer")
    assert run("restore", "restorer", "--lang", "fr", stdin="GRELE A KUUJJUAQ.\n").stdout == "Grêle à Kuujjuaq.\n"
