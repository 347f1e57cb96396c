import pytest

from corpusprep.restore import Speller


@pytest.fixture(scope="module")
def speller(tmp_path_factory, gazetteer):
    corpus = tmp_path_factory.mktemp("spelling") / "text.fr"
    corpus.write_text("".join(f"DU FRASIL ET DE LA NEIGE VERS {hour} HEURES.\n" for hour in range(9)))
    return Speller("fr", corpus, gazetteer)


@pytest.mark.parametrize(
    ("text", "fixed"),
    [
        ("PRES DE LA RIVIERE ROUNGE.", "PRES DE LA RIVIERE ROUGE."),
        ("DE LA NIEGE A KUUJJUAK.", "DE LA NEIGE A KUUJJUAQ."),
        ("Une tempêtte approche.", "Une tempête approche."),
    ],
)
def test_the_first_suggestion(speller, text, fixed):
    assert speller.fix(text)[0] == fixed


def test_names_jargon_numbers_and_codes_pass(speller):
    assert speller.check("DU FRASIL A KUUJJUAQ ET NAIN A 12Z, 1ER WWCN71 CWUL, WWW.METEO.GC.CA #QCMETEO.") == []


def test_the_command_changes_text_only_when_asked_and_lists_each_change(run):
    assert run("spell", "--lang", "en", stdin="OK\nHEAVY SNWO.\n").stdout.startswith("2:7\tSNWO\tSNOW")
    done = run("spell", "--lang", "en", "--fix", stdin="OK\nHEAVY SNWO.\n")
    assert (done.stdout, done.stderr) == ("OK\nHEAVY SNOW.\n", "2:7\tSNWO -> SNOW\n")
