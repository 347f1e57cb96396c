import pytest
import weather_talk
from hypothesis import given, settings
from hypothesis import strategies as st

from corpusprep import CorpusprepError
from corpusprep.gazetteer import harvest
from corpusprep.mt import MemorySettings, Translator, train_model
from corpusprep.mt.layout import Layout

numbers = st.one_of(st.integers(2, 999).map(str), st.decimals("0.1", "99.9", places=1).map(str))


@pytest.fixture(scope="module")
def talk(talk_model):
    return Translator(talk_model)


@pytest.fixture(scope="module")
def engine_alone(talk_model):
    return Translator(talk_model, memory=MemorySettings("off"))


@pytest.fixture(scope="module")
def teletype(teletype_model):
    return Translator(teletype_model)


@given(snow=numbers, rain=numbers)
@settings(max_examples=60)
def test_values_follow_their_units_when_the_order_changes(talk, engine_alone, snow, rain):
    for translator in (talk, engine_alone):
        found = translator.translation(f"A fog will hit Gander with {snow} cm of snow and {rain} mm of rain.", "fr")
        snow_fr, rain_fr = snow.replace(".", ","), rain.replace(".", ",")
        assert found.text == f"Un brouillard frappera Gander avec {rain_fr} mm de pluie et {snow_fr} cm de neige."
        assert not found.sentences[0].warnings


UNITS = {"cm": "cm", "mm": "mm", "km/h": "km/h", "hours": "heures", "feet": "pieds", "°C": "°C"}
WORDS = [*weather_talk.NOUNS, *weather_talk.VERBS, "of", "snow", "rain", "and", "with", "zork", ","]
quantities = st.tuples(st.integers(2, 999), st.sampled_from(list(UNITS)))


@given(
    st.lists(st.tuples(st.lists(st.sampled_from(WORDS), min_size=1, max_size=3), quantities), min_size=1, max_size=5)
)
@settings(max_examples=100)
def test_no_value_is_lost_or_parted_from_its_unit_in_any_jumble(talk, teletype, parts):
    source = " ".join(f"{' '.join(words)} {number} {unit}" for words, (number, unit) in parts)
    for translator in (talk, teletype):
        text = translator.translate(source, "fr")
        assert "__" not in text
        for _, (number, unit) in parts:
            assert f"{number} {UNITS[unit]}" in text.replace("°C", " °C").replace("  ", " ")


@pytest.mark.parametrize(
    ("source", "to", "expected"),
    [
        ("A fog will hit Gander within 1 hour.", "fr", "Un brouillard frappera Gander d'ici 1 heure."),
        (
            "A fog will hit Gander with two to three cm of snow.",
            "fr",
            "Un brouillard frappera Gander avec deux à trois cm de neige.",
        ),
        ("Un gel frappera 5 % , 8 $ .", "en", "A frost will hit 5%, $8."),
        ("a cold wind", "fr", "un vent froid"),
        ("A COLD WIND WILL HIT THE COAST.", "fr", "Un vent froid frappera la côte."),
        ("  A fog will hit Gander.\tA fog", "fr", "  Un brouillard frappera Gander.\tUn brouillard"),
        ("A fog will hit {0} on Saturday.", "fr", "Un brouillard frappera {0} samedi."),
        ("A fog will hit https://example.org/A1.", "fr", "Un brouillard frappera https://example.org/A1."),
        ("__NUM__", "fr", "__NUM__"),
        ("MTCN01 CWUL 121530", "fr", "MTCN01 CWUL 121530"),
    ],
)
def test_the_output_is_properly_cased_and_spaced(engine_alone, source, to, expected):
    assert engine_alone.translate(source, to) == expected


PIECES = [
    "__NUM__",
    "__day__",
    "5",
    "-",
    "$",
    " ",
    " ",
    ".",
    "'",
    "%s",
    "cm",
    "May ",
    "Monday",
    "4:30",
    "p.m.",
    "ß",
    "İ",
    "é",
    "\u0301",
    "雪",
    "d'",
    "un",
    "@a.b",
    "\xa0",
    "1er",
    "²",
    "million",
    "\t",
]


@given(
    st.lists(
        st.one_of(st.sampled_from(PIECES), st.characters(codec="utf-8", exclude_characters="\n")), max_size=12
    ).map("".join),
    st.sampled_from(["en", "fr"]),
)
@settings(max_examples=200)
def test_any_line_gives_one_line_with_no_placeholder_of_ours(talk, teletype, text, to):
    for translator in (talk, teletype):
        [line] = translator.translate_many([text], to)
        assert "\n" not in line
        assert line.count("__") <= text.count("__")


def test_odd_lines_come_back_line_for_line(talk, teletype):
    long = " ".join(["a cold wind will hit the coast with 5 cm of snow"] * 170)
    for translator in (talk, teletype):
        lines = translator.translate_many(["", "Zork blorf McWibble", "   ", "\x00", long, "---"], "fr")
        assert lines[:4] + lines[5:] == ["", "Zork blorf McWibble", "   ", "", "---"]
        assert lines[4].count("5 cm") == 170
    [sentence] = talk.translation("A zork will hit Gander.", "fr").sentences
    assert [(flag.kind, flag.text) for flag in sentence.warnings] == [("unknown-word", "zork")]
    with pytest.raises(CorpusprepError, match="20,001 words"):
        talk.translate("fog " * 20_001, "fr")


def test_teletype_text_comes_back_restored_and_copied_words_keep_their_spelling(teletype):
    assert teletype.translate("CONDITIONS WILL IMPROVE ON MONDAY.", "fr") == "Les conditions s'amélioreront lundi."
    assert (
        teletype.translate("Gusts of 70 km/h may bring down trees.", "fr")
        == "Des rafales de 70 km/h pourraient abattre des arbres."
    )
    text = teletype.translate("Snow near McKay, Pm2x: https://example.org/aB", "fr")
    assert "McKay" in text
    assert "Pm2x" in text
    assert "https://example.org/aB" in text


def test_a_bulletin_keeps_its_sections(teletype, examples):
    source = (examples / "bulletin.txt").read_text()
    found = teletype.translation(source, "fr")
    first, second = found.text.split("\n\n")
    assert first.startswith("Une tempête apportera 45 cm de neige au Labrador mardi. Des rafales de 100 km/h")
    assert second.startswith("Les déplacements seront difficiles jusqu'à jeudi. Veuillez")
    assert found.mtcn.startswith(source[: source.index("A STORM")] + "UNE TEMPETE APPORTERA 45 CM")
    assert "\n\n>>2>> LES DEPLACEMENTS SERONT DIFFICILES JUSQU A JEUDI." in found.mtcn
    assert found.mtcn.endswith("PUBLIQUES.\n\nFIN/CWUL\n")
    assert max(map(len, found.mtcn.split("\n"))) <= 69
    assert teletype.translation(f"\x01\r\r\n{source}".replace("\n", "\r\n") + "\x03", "fr").text == found.text
    assert (
        teletype.translate(source + "\nFIND SHELTER NOW.\n" + source, "fr")
        == f"{found.text}\n\nTrouvez un abri maintenant.\n\n{found.text}"
    )


@given(
    st.lists(
        st.sampled_from(
            [">>1>>", ">>2>> 1", "SNOW.", "", "END", "NNNN", "A=1", "MTCN01 CWUL 121530", "-----", "$$", "\x03", "1"]
        )
    )
)
def test_a_layout_keeps_every_word_of_any_bulletin(lines):
    text = "\n".join(["MTCN01 CWUL 121530", *lines])
    layout = Layout.of(text)
    assert (
        layout.text(layout.blocks).count("SNOW") == layout.mtcn(layout.blocks, "en").count("SNOW") == text.count("SNOW")
    )


def test_gazetteer_twins_translate_names_that_the_corpus_lacks(tmp_path, write):
    names = harvest(
        [write({"names.csv": "en,fr\nGreat Slave Lake,Grand lac des Esclaves\nGander,Oie\n"})],
        tmp_path / "names.parquet",
    )
    translator = train_model(
        weather_talk.corpus_of(weather_talk.pairs(200), tmp_path), tmp_path / "model", gazetteer=names
    )
    assert (
        translator.translate("A fog will hit Great Slave Lake.", "fr")
        == "Un brouillard frappera Grand lac des Esclaves."
    )
    assert translator.translate("Un gel frappera Grand lac des Esclaves.", "en") == "A frost will hit Great Slave Lake."
    assert translator.translate("Gander", "fr") == "Gander"


def test_a_language_without_number_words_gets_them_from_the_corpus(tmp_path):
    words = (
        {"two": "zwei", "three": "drei"},
        {"dogs": "Hunde", "cats": "Katzen", "men": "Männer"},
        {"run": "laufen", "wait 5 hours": "warten 5 Stunden"},
    )
    rows = [
        (f"{a} {b} {c}.".capitalize(), f"{words[0][a].title()} {words[1][b]} {words[2][c]}.")
        for a in words[0]
        for b in words[1]
        for c in words[2]
    ]
    corpus = weather_talk.corpus_of(rows[:-1], tmp_path, "en\tde", tgt="de")
    translator = train_model(corpus, tmp_path / "model")
    [sentence] = translator.translation("Three men wait 7 hours.", "de").sentences
    assert (sentence.text, sentence.warnings) == ("Drei Männer warten 7 Stunden.", ())
    assert translator.translate("Drei Männer warten 7 Stunden.", "en") == "Three men wait 7 hours."
    assert translator.translation("Two dogs run.", "de").sentences[0].origin == "memory"
