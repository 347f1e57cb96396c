import pytest
from samples import EN, FR, PAIRS, line_files

from corpusprep import CorpusprepError, build_bitext

FAULTS = {
    "empty": ("The bridge is open.", " "),
    "undecodable": ("The summer is hot.", "L'\ufffdt\ufffd est chaud."),
    "no-words": ("<p>&nbsp;</p> ***", "<p></p> ***"),
    "untranslated": ("Close the door.", "Close the door"),
    "length-ratio": ("Yes.", "Oui, mais seulement si la route est ouverte avant la fin de la semaine prochaine."),
    "wrong-language": ("The road will be closed this evening.", "La carretera estará cerrada esta noche."),
    "value-conflict": ("Expect 10 cm of snow.", "Prévoyez 100 cm de neige."),
}
GOOD = [
    ("OK", "OK"),
    ("Prince George", "Prince George"),
    ("No", "Non"),
    ("Rain for 24 hours.", "Pluie pendant une journée."),
]


def test_the_default_rules_keep_text_origin_and_reason(build):
    built = build(line_files([*GOOD, *FAULTS.values()]))
    assert (built.pairs, built.reasons) == (GOOD, list(FAULTS))
    assert [built.rejects[-1][name] for name in ("src", "tgt", "origin")] == [
        *FAULTS["value-conflict"],
        "in/c.en, line 11",
    ]
    assert built.rejects[-2]["detail"] == "es, not fr"
    assert (built.rows[-1]["agreement"], built.rows[-1]["src_serialized"]) == ("unmatched", "Rain for 24 hours .")


@pytest.mark.parametrize("rule", FAULTS)
def test_each_rule_can_be_switched_off_alone(build, rule):
    built = build(line_files([*PAIRS, *FAULTS.values()]), settings={"filters": {"off": [rule]}})
    assert built.reasons == [other for other in FAULTS if other != rule]


def test_a_misspelt_rule_is_an_error(build):
    with pytest.raises(CorpusprepError, match="did you mean 'untranslated'"):
        build(line_files(PAIRS), settings={"filters": {"off": ["untranslatd"]}})


def test_settings_can_differ_for_each_collection(write, tmp_path):
    folder = write({**line_files(PAIRS, "a/c"), **line_files(PAIRS, "b/c")})
    settings = {"filters": {"max_words": 5}, "collections": {"b": {"max_words": False, "min_words": 5}}}
    rows = build_bitext([folder / "a", folder / "b"], tmp_path / "out", settings=settings).bitext.to_pylist()
    assert [(row["collection"], row["src"]) for row in rows] == [("a", EN[1]), ("a", EN[2]), ("b", EN[0]), ("b", EN[1])]


@pytest.mark.parametrize(
    ("mode", "keep", "kept"),
    [
        ("exact", "first", [0, 1, 3]),
        ("exact", "newest", [0, 2, 3]),
        ("near", "first", [0]),
        ("near", "newest", [3]),
        ("near", "frequent", [1]),
    ],
)
def test_duplicates(build, mode, keep, kept):
    pairs = [
        "Snow, 5 cm\tNeige, 5 cm",
        "SNOW 7 CM!\tNEIGE 7 CM !",
        "SNOW 7 CM!\tNEIGE 7 CM !",
        "Snow: two cm\tNeige : deux cm",
    ]
    text = "n\tdate\ten\tfr\n" + "".join(f"{n}\t202{n}-01-01\t{pair}\n" for n, pair in enumerate(pairs))
    built = build({"a.tsv": text}, settings={"filters": {"duplicates": mode, "keep": keep}})
    assert ([int(meta["n"]) for meta in built.metas], set(built.reasons)) == (kept, {"duplicate"})


@pytest.mark.parametrize(
    "test_set", [{"t.fr": FR[1].upper()}, {"t.tsv": f"{EN[1]}\tAutre chose."}, {"t.txt": f"Other. {EN[1]}"}]
)
def test_overlap_with_a_test_set(build, tmp_path, test_set):
    ((name, text),) = test_set.items()
    (tmp_path / name).write_text(text, encoding="utf-8")
    built = build(line_files(PAIRS), settings={"filters": {"exclude": [str(tmp_path / name)]}})
    assert (built.pairs, built.reasons) == (PAIRS[::2], ["test-overlap"])


def test_the_users_own_functions(build, tmp_path):
    (tmp_path / "own.py").write_text("def dry(src, tgt):\n    return 'river' not in src\n")
    settings = {"filters": {"functions": [f"{tmp_path / 'own.py'}:dry"]}}
    built = build(line_files(PAIRS), settings=settings, keep=lambda src, tgt: "hail" not in src)
    assert (built.pairs, [row["detail"] for row in built.rejects]) == (PAIRS[:1], ["dry", "<lambda>"])
    with pytest.raises(CorpusprepError, match=r"failed on 'The road.*ZeroDivisionError"):
        build({}, keep=lambda src, tgt: 1 / 0)


def test_the_least_score_finds_shuffled_pairs(build, novel):
    src, tgt = novel(1500)
    pairs = [*zip(src[:1400], tgt, strict=False), *zip(src[1400:], tgt[:1399:-1], strict=True)]
    off = ["wrong-language", "length-ratio", "value-conflict"]
    built = build(line_files(pairs), settings={"filters": {"min_score": 0.5, "off": off}})
    lines = [int(row["origin"].split()[-1]) for row in built.rejects if row["reason"] == "low-score"]
    assert sum(line > 1400 for line in lines) >= 85
    assert sum(line <= 1400 for line in lines) <= 28
    assert all(row["score"] >= 0.5 for row in built.rows)
