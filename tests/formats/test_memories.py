import pytest
from samples import EN, FR, PAIRS

from corpusprep import CorpusprepError


def tu(en, fr, attributes="", tags=("EN-ca", "fr_CA")):
    return f'<tu {attributes}><tuv xml:lang="{tags[1]}"><seg>{fr}</seg></tuv><tuv lang="{tags[0]}"><seg>{en}</seg></tuv></tu>\n'


def tmx(*units):
    return f'<?xml version="1.0"?><!DOCTYPE tmx SYSTEM "tmx14.dtd">\n<tmx version="1.4"><header/><body>\n{"".join(units)}</body></tmx>'


def test_tmx_dates_and_fields(build):
    unit = tu(*PAIRS[0], 'tuid="7" creationdate="20200101T000000Z" changedate="20210304T050607Z"')
    built = build({"a.xml": tmx(unit.replace("<tuv", '<prop type="client">X</prop><tuv', 1)).encode("utf-16")})
    assert (built.pairs, built.dates, built.rows[0]["origin"]) == (PAIRS[:1], ["2021-03-04 05:06"], "in/a.xml, line 3")
    assert (
        built.metas[0].items() >= {"tuid": "7", "client": "X", "src_variant": "EN-ca", "tgt_variant": "fr_CA"}.items()
    )


@pytest.mark.parametrize(
    ("tags", "text"),
    [
        ("strip", "Open the file %s and {2} now."),
        ("drop", "Open the file and now."),
        ("keep", 'Open <b>the</b> file %s and <ph id="2"/><br/>now.'),
    ],
)
def test_inline_tags(build, tags, text):
    segment = (
        'Open <bpt i="1">&lt;b></bpt>the<ept i="1">&lt;/b></ept> file <ph>%s</ph> and <ph x="2"/><ph>&lt;br/></ph>now.'
    )
    built = build({"a.tmx": tmx(tu(segment, "Ouvrez le fichier maintenant."))}, settings={"reading": {"tags": tags}})
    assert built.rows[0]["src"] == text


@pytest.mark.parametrize("bad", [tu("R&D", "x"), tu("a\x0bb", "x"), tu("&#1;", "x"), tu("<b>a", "x"), "<tu><tuv>"])
def test_a_bad_unit_costs_only_itself(build, bad):
    built = build({"a.tmx": tmx(tu(*PAIRS[0]), bad, tu(*PAIRS[1]))})
    assert (built.pairs, built.reasons) == (PAIRS[:2], ["malformed"])


def test_a_memory_in_other_languages_names_them(build):
    with pytest.raises(CorpusprepError, match=r"other-language.*\n.*a.tmx, line 3: de, es"):
        build({"a.tmx": tmx(tu("Hallo", "Hola", tags=("de", "es")))})


def test_xliff_1(build):
    def unit(source, target, state="", more=""):
        return f'<trans-unit id="u"><source>{source}</source>{more}<target {state}>{target}</target></trans-unit>'

    def marked(texts):
        return " ".join(f'<mrk mtype="seg" mid="{number}">{text}</mrk>' for number, text in enumerate(texts))

    units = [
        unit(
            FR[0].replace("route", '<g id="1">route</g>'),
            EN[0],
            'state="final"',
            "<alt-trans><target>No</target></alt-trans>",
        ),
        unit("x", marked(EN[1:]), more=f"<seg-source>{marked(FR[1:])}</seg-source>"),
        unit("Le pont", "The tunnel", 'state-qualifier="fuzzy-match"'),
        unit("Le pont", "Le pont", 'state="needs-translation"'),
        "<trans-unit><source>Seul</source></trans-unit>",
    ]
    file = f'<file source-language="fr" target-language="en-GB" original="a.doc"><body>{"".join(units)}</body></file>'
    built = build({"a.xlf": f'<xliff version="1.2" xmlns="urn:oasis:names:tc:xliff:document:1.2">{file}</xliff>'})
    assert (built.pairs, built.reasons) == (PAIRS, ["fuzzy", "untranslated", "untranslated"])
    assert (built.metas[0]["state"], [row["position"] for row in built.rows]) == ("final", [0, 0, 1])


def test_xliff_2(build):
    segments = (
        '<segment state="final"><source>Hello <pc id="1">dear</pc> <ph id="2" dataRef="d"/></source>'
        '<target>Bonjour cher <ph id="2" dataRef="d"/></target></segment><ignorable><source> </source></ignorable>'
        '<segment state="initial"><source>Stop</source><target>Halte</target></segment>'
    )
    unit = f'<unit id="1"><originalData><data id="d">{{name}}</data></originalData>{segments}</unit>'
    built = build({"a.xlf": f'<xliff version="2.0" srcLang="en" trgLang="fr"><file id="f">{unit}</file></xliff>'})
    assert (built.pairs, built.reasons) == ([("Hello dear {name}", "Bonjour cher {name}")], ["untranslated"])


PO = f"""# A catalogue
msgid ""
msgstr "Content-Type: text/plain; charset=ISO-8859-1\\nLanguage: fr_CA\\n"

#: main.c:4
msgctxt "menu"
msgid ""
"The road is\\n"
"closed tonight."
msgstr "{FR[0]}"
#, fuzzy
msgid "Bridge"
msgstr "Tunnel"

msgid "A "broken" one"
msgstr "Cassé"

msgid "Stay inside."
msgstr ""

msgid "%d file"
msgid_plural "%d files"
msgstr[0] "%d fichier"
msgstr[1] "%d fichiers"

#~ msgid "Old"
#~ msgstr "Ancien"
"""


def test_po(build):
    built = build({"messages.po": PO.encode("latin-1")})
    assert built.pairs == [PAIRS[0], ("%d file", "%d fichier"), ("%d files", "%d fichiers")]
    assert built.reasons == ["fuzzy", "malformed", "untranslated", "fuzzy"]
    assert built.metas[0] == {"context": "menu", "references": "main.c:4"}
    assert build({}, src="fr", tgt="en").pairs[0] == PAIRS[0][::-1]


def test_other_xml_is_read_through_xpaths(build, tmp_path):
    beads = "".join(f"<bead><e>{en}</e><f>{fr}</f></bead>" for en, fr in PAIRS)
    files = {"a.xml": f'<meteo xmlns="urn:m"><doc id="1" date="2002-01-01">{beads}</doc></meteo>'}
    with pytest.raises(CorpusprepError, match="root <meteo> needs XPaths"):
        build(files)
    layout = (
        'unit = "//bead"\ntext = { en = "e", fr = "f" }\nissued = "../@date"\ndocument = "../@id"\nkind = "forecast"'
    )
    (tmp_path / "p.toml").write_text(f"[[reading.xml]]\n{layout}")
    built = build(files, profile=tmp_path / "p.toml")
    assert (built.pairs, set(built.dates), len(built.corpus.documents)) == (PAIRS, {"2002-01-01 00:00"}, 1)


def test_a_long_catalogue_with_a_fault_keeps_each_entry_at_its_line(build):
    entries = [f'msgid "Room {n} is closed."\nmsgstr "La salle {n} est fermée."\n\n' for n in range(350)]
    entries[150] = 'msgid "Broken"\nnonsense\nmsgstr "Cassé"\n'
    built = build({"fr.po": "".join(entries)})
    assert [(row["src"], row["origin"]) for row in built.rows] == [
        (f"Room {n} is closed.", f"in/fr.po, line {3 * n + 1}") for n in range(350) if n != 150
    ]
    assert [(row["reason"], row["origin"]) for row in built.rejects] == [("malformed", "in/fr.po, line 451")]
