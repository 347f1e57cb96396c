import zipfile

import pytest
from samples import line_files

from corpusprep import CorpusprepError
from corpusprep.gazetteer import Gazetteer, harvest


@pytest.fixture
def names(write, tmp_path):
    return lambda files, **options: harvest(write(files), tmp_path / "names.parquet", **options)


def rows(gazetteer):
    return {(row["name"], row["lang"], row["twin"]) for row in gazetteer.table.to_pylist()}


def place(number, name, alternates=""):
    return f"{number}\t{name}\t{name}\t{alternates}\t45.5\t-73.5\tP\tPPL\tCA\t\t10\t\t\t\t100\t\t9\tAmerica/Toronto\t2020-01-01\n"


TWINS = {("Red River", "en", "rivière Rouge"), ("rivière Rouge", "fr", "Red River")}


@pytest.mark.parametrize(
    "files",
    [
        {"zones.csv": "CLC,NAME,NOM\n1,Red River,rivière Rouge\n"},
        {"zones.csv": "Zones\n\nclc;name;nom\r\n1;Red River;rivière Rouge\r\n".encode("cp1252")},
        {"zones.txt": "English\tFrench\nRed River\trivière Rouge\n".encode("utf-16")},
        {
            "site_list_en.csv": "Site Names,,\nCodes,English Names,Province Codes\ns1,Red River,MB\n",
            "site_list_fr.csv": "Noms des sites,,\nCodes,Noms français,Codes de province\ns1,rivière Rouge,MB\n",
        },
        {"regions.json": '{"r1": {"en": "Red River", "fr": "rivière Rouge"}}'},
        {"alternateNamesV2.txt": "1\t7\ten\tRed River\t1\t\t\t\t\t\n2\t7\tfr\trivière Rouge\t\t\t\t\t\t\n"
         "3\t7\tde\tRoter Fluss\t\t\t\t\t\t\n4\t7\ten\tOld Muddy\t\t\t1\t\t\t\n"},
        {"cgn.csv": "CGNDB ID,Geographical Name,ISO Language Code,Toponymic Feature ID\n"
         "GA,Red River,eng,f1\nGB,rivière Rouge,fra,f1\n"},
        {"result.tsv": '?place\t?label\n<x:1>\t"Red River"@en\n<x:1>\t"rivière Rouge (Manitoba)"@fr\n'},
        {"mine.md": "- Red River\trivière Rouge\n- Nowhere\n-Nowhere\n"},
        {"mine.txt": "# my names\nRed River\trivière Rouge\n"},
    ],
)  # fmt: skip
def test_each_layout_gives_names_with_their_twins(names, files):
    assert rows(names(files)) == TWINS


def test_geonames_in_a_zip_with_its_readme(tmp_path):
    with zipfile.ZipFile(tmp_path / "CA.zip", "w") as archive:
        archive.writestr("readme.txt", "The Data Format is tab-delimited text.")
        archive.writestr("CA.txt", place(1, "Montréal", "Montreal,YMQ,Монреаль,Ville-Marie"))
    assert {row[0] for row in rows(harvest(tmp_path / "CA.zip", tmp_path / "g"))} == {"Montréal", "Ville-Marie"}


def test_the_spelling_with_most_capitals_and_accents_wins_unless_it_is_shouted(names):
    spellings = ["Fort Mcmurray", "FORT MCMURRAY", "Fort McMurray", "Sept-Iles", "SEPT-ÎLES", "Sept-Îles"]
    gazetteer = names({"a.txt": "".join(place(*numbered) for numbered in enumerate(spellings))})
    assert {row[0] for row in rows(gazetteer)} == {"Fort McMurray", "Sept-Îles"}


@pytest.mark.parametrize(
    "text",
    ["Places\r" + place(1, "東京", "Tokyo").replace("\n", "\r"), "geonameid;name;alternatenames\n1;東京;Tokyo\n"],
)
def test_geonames_saved_again(names, text):
    assert {row[0] for row in rows(names({"a.txt": text}))} == {"東京", "Tokyo"}


def test_manual_lists_win(names, tmp_path):
    (tmp_path / "add").write_text("Fort Macleod\n")
    (tmp_path / "remove").write_text("NOWHERE\n")
    files = {"a.txt": place(1, "Fort MacLeod") + place(2, "Nowhere")}
    [entry] = names(files, add=[tmp_path / "add"], remove=[tmp_path / "remove"]).table.to_pylist()
    assert (entry["name"], entry["sources"]) == ("Fort Macleod", ["a.txt", "add"])


def test_names_are_mined_from_a_corpus(build, tmp_path):
    built = build(line_files([("Snow will reach Baie Verte tonight.", "La neige gagnera Baie Verte ce soir.")]))
    assert {row[:2] for row in rows(harvest(built.corpus.path, tmp_path / "g"))} == {
        ("Baie Verte", "en"),
        ("Baie Verte", "fr"),
    }


def test_lookup_near_names_and_longest_matches(names):
    gazetteer = names({"a.txt": "High Level\nGrand Falls\nGrand Falls-Windsor\nKamloops\nCold Lake\n"})
    assert [entry.ordinary for name in ("HIGH LEVEL", "kamloops") for entry in gazetteer.lookup(name)] == [True, False]
    assert gazetteer.near("Kamlops")[0].name == "Kamloops"
    text = "GRAND FALLS WINDSOR IS COLD. LAKE WINDS NEAR GRAND FALLS."
    found = [(text[start:end], entry.name) for start, end, entry in gazetteer.find(text)]
    assert found == [("GRAND FALLS WINDSOR", "Grand Falls-Windsor"), ("GRAND FALLS", "Grand Falls")]


def test_bad_input_is_named_and_no_other_file_is_replaced(names, write, tmp_path):
    with pytest.raises(CorpusprepError, match=r"a\.csv: no column of names"):
        names({"a.csv": "x,y\n1,2\n"})
    (tmp_path / "thesis").write_text("mine")
    for attempt in (Gazetteer, lambda path: harvest(write({"a.csv": "name,nom\nA b,C d\n"}), path)):
        with pytest.raises(CorpusprepError, match="not a gazetteer"):
            attempt(tmp_path / "thesis")
    assert (tmp_path / "thesis").read_text() == "mine"


def test_the_gazetteer_helps_to_repair_a_name(build, tmp_path):
    (tmp_path / "list").write_text("Finlaggan\n")
    harvest(tmp_path / "list", tmp_path / "g")
    files = line_files([("SNOW NEAR FINLAGGAN AND BAFFIN.", "NEIGE PRES DE ENDLAGGAN ET BAFEND EN END DE SOIREE.")])
    built = build(files, gazetteer=tmp_path / "g", profile="weather")
    assert built.pairs[0][1] == "NEIGE PRES DE FINLAGGAN ET BAFFIN EN FIN DE SOIREE."
