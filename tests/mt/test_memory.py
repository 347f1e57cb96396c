import pyarrow as pa
import pytest
import weather_talk

from corpusprep import CorpusprepError
from corpusprep.mt import MemorySettings, Translator, train_model
from corpusprep.mt.direction import Direction
from corpusprep.mt.memory import Memory, Overrides
from corpusprep.mt.pairs import distinct_pairs, rows_of
from corpusprep.profiles import load_profile

WEATHER = Direction("en", "fr", load_profile("weather"))
ROWS = [
    *[("Snow ending.", "Neige cessant.", "2010-01-01")] * 3,
    *[("Snow ending.", "Fin de la neige.", "2020-01-01")] * 2,
    ("Rain in Gaspé.", "Pluie à GASPÉ.", "2010-01-01"),
    *[("RAIN IN GASPE.", "PLUIE A GASPE.", "2015-01-01")] * 2,
    ("High 5 and low minus 3.", "Minimum moins 3 et maximum 5.", "2010-01-01"),
    ("Fog will be dense. Drive slowly.", "Ralentissez, car le brouillard sera épais.", "2010-01-01"),
    ("Hail of 20 mm is likely.", "Grêle de 2 cm probable.", "2010-01-01"),
]


@pytest.fixture(scope="module")
def corpus(tmp_path_factory):
    return weather_talk.corpus_of(ROWS, tmp_path_factory.mktemp("memory"), "en\tfr\tdate", profile="weather")


@pytest.fixture(scope="module")
def model(corpus):
    return train_model(corpus, corpus.path.parent / "model").model.path


def recalled(model, text, to="fr", **settings):
    [sentence] = Translator(model, memory=MemorySettings(**settings)).translation(text, to).sentences
    return sentence.text if sentence.origin == "memory" else None


def test_the_most_frequent_wording_answers_unless_the_recent_is_preferred(model):
    assert recalled(model, "SNOW ENDING.") == "Neige cessant."
    assert recalled(model, "Snow ending.", prefer="recent") == "Fin de la neige."
    assert recalled(model, "Snow ending.", size="off") is None


def test_an_entry_keeps_its_authors_case_and_skips_restoration(model):
    assert recalled(model, "RAIN IN GASPE.") == "Pluie à GASPÉ."


def test_values_of_one_class_go_where_the_entry_had_them(model):
    assert recalled(model, "High -1 and low minus 12.5.") == "Minimum moins 12,5 et maximum -1."
    assert recalled(model, "Minimum 2 et maximum 9.", "en") == "High 9 and low 2."
    assert recalled(model, "High 5 and low minus 3.", size="small") is None


def test_an_entry_of_several_sentences_answers_whole(model):
    assert recalled(model, "Fog will be dense. Drive slowly.") == "Ralentissez, car le brouillard sera épais."


def test_an_entry_that_converts_a_value_never_answers(model):
    for size in (20, 30):
        assert recalled(model, f"Hail of {size} mm is likely.") is None
        assert f"{size} mm" in Translator(model).translate(f"Hail of {size} mm is likely.", "fr")


@pytest.mark.parametrize(("floor", "expected"), [(2, "Neige cessant."), (3, None)])
def test_a_forecast_must_be_seen_more_often_than_the_floor(corpus, tmp_path, floor, expected):
    [rows] = rows_of(corpus, ("en", "fr"))
    Memory.write(
        distinct_pairs([rows.drop_columns("kind").append_column("kind", pa.repeat("forecast", len(rows)))]), tmp_path
    )
    assert (
        Memory(tmp_path, WEATHER, MemorySettings(forecast_floor=floor)).find(WEATHER.source("Snow ending.")) == expected
    )


@pytest.mark.parametrize(
    ("entry", "asked", "expected"),
    [
        (
            ("Snow Monday night.", "Neige dans la nuit de lundi à mardi."),
            "Snow Sunday night.",
            "Neige dans la nuit de dimanche à lundi.",
        ),
        (("Snow in March.", "Neige du mois de mars."), "Snow in August.", "Neige du mois d'août."),
        (("SNOW IN APRIL.", "NEIGE DU MOIS D AVRIL."), "Snow in June.", "NEIGE DU MOIS DE JUIN."),
        (("Snow on March 3.", "Neige le 3 mars."), "Snow on July 22nd.", "Neige le 22 juillet."),
        (("Monday: snow.", "Lundi : neige."), "Friday: snow.", "Vendredi : neige."),
        (("Pea size hail.", "Grêle de la taille d'un pois."), "Pea size hail.", "Grêle de la taille d'un pois."),
        (("Pea size hail.", "Grêle de la taille d'un pois."), "Golf ball size hail.", "Grêle de 45 mm."),
        (("Drive 10 miles.", "Roulez 10 milles (16 km)."), "Drive 20 miles.", None),
        (("High 5, low 5.", "Minimum 5, maximum 5."), "High 7, low 7.", "Minimum 7, maximum 7."),
        (("High 5, low 5.", "Minimum 5, maximum 5."), "High 7, low 2.", None),
        (("Snow by 12:00 a.m.", "Neige d'ici minuit."), "Snow by 3:00 a.m.", None),
    ],
)
def test_an_entry_is_reused_with_other_values_only_where_that_is_safe(entry, asked, expected):
    assert Overrides(WEATHER, [entry]).find(WEATHER.source(asked)) == expected


def test_overrides_win_in_both_directions_and_outlive_training(corpus, tmp_path):
    model = train_model(corpus, tmp_path / "model").model.path
    (model / "overrides.tsv").write_bytes(
        "Snow ending.\tLa neige cesse.\nWind of 5 km/h in the bay.\tVent à 5 km/h dans la baie.\n".encode("cp1252")
    )
    translator = train_model(corpus, model)
    assert translator.translate("Snow ending.", "fr") == "La neige cesse."
    assert translator.translate("Vent à 40 km/h dans la baie.", "en") == "Wind of 40 km/h in the bay."
    (tmp_path / "other.csv").write_text("French;English\nPlus de neige.;Snow ending.\n;Rain.\n")
    with pytest.raises(CorpusprepError, match=r"other\.csv: 'Rain\.' has no translation"):
        Translator(model, overrides=tmp_path / "other.csv")
    (tmp_path / "other.csv").write_text("en,fr\nSnow 10 cm.,Neige 100 cm.\n")
    with pytest.raises(CorpusprepError, match="state different values"):
        Translator(model, overrides=tmp_path / "other.csv")


def test_a_near_match_is_shown_with_its_differences_and_never_passed_off(talk_model):
    found = Translator(talk_model).translation("A fog will hit the valley soon.", "fr")
    [sentence] = found.as_json()["sentences"]
    assert (sentence["origin"], sentence["text"]) == ("near-match", "Un brouillard frappera la vallée soon.")
    best = sentence["near"][0]
    assert best["translation"].startswith("Un brouillard frappera la vallée")
    assert [piece["new"] for piece in best["differences"] if piece["changed"]] == ["soon"]
    assert not Translator(talk_model).translation("Zork and blorf.", "fr").sentences[0].near
