import json
import re
import shutil
import subprocess
import sys
from collections import Counter

import pandas as pd
import pyarrow.parquet as pq
import pytest
from samples import PAIRS, SNOW, WIND, line_files, mtcn, twins, warning

from corpusprep import CorpusprepError, build_bitext, open_corpus
from corpusprep.corpus.schemas import BITEXT, REJECTS

DAMAGED = ("IT WILL ENDALLY END OVER BAFEND BAY.", "CELA PRENDRA END VENDREDI SUR LA BAIE DE BAFEND.")
RESTORED = ("IT WILL FINALLY END OVER BAFFIN BAY.", "CELA PRENDRA FIN VENDREDI SUR LA BAIE DE BAFFIN.")


def test_the_example_archive(examples, tmp_path):
    corpus = build_bitext(examples / "archive", tmp_path / "corpus")
    assert Counter(corpus.rejects["reason"].to_pylist()) == {
        "no-discussion": 2,
        "reissued": 1,
        "orphan": 1,
        "value-conflict": 1,
    }
    assert len(corpus.documents) == 20
    assert sum(corpus.documents["pairs"].to_pylist()) == len(corpus) == len(pd.read_parquet(corpus.file))
    assert corpus.bitext.schema == BITEXT
    assert corpus.manifest["repairs"]["files"] == [f"archive/concatenated/2008-q{n}.txt" for n in range(1, 5)]
    assert all(len(entry["sha256"]) == 64 for entry in corpus.manifest["inputs"])


def test_only_damaged_files_are_repaired(build):
    clean = ("THE ENDE FARM WILL FINALLY SEE SNOW.", "LA FERME ENDE VERRA ENFIN LA NEIGE.")
    quiet = ("SNOW WILL FALL NEAR ENDER LAKE.", "LA NEIGE TOMBERA PRES DU LAC ENDER.")
    files = {
        "a": twins(DAMAGED),
        "b": twins(clean, time="221200"),
        "other/c": mtcn(quiet[0]),
        "other/d": mtcn(quiet[1], end="FIN"),
    }
    built = build(files)
    assert built.pairs == [RESTORED, clean, quiet]
    assert built.manifest["repairs"]["files"] == ["in/a"]
    assert [tuple(change.values()) for change in built.manifest["repairs"]["changes"]] == [
        ("en", "BAFEND", "BAFFIN", 1),
        ("en", "ENDALLY", "FINALLY", 1),
        ("fr", "BAFEND", "BAFFIN", 1),
        ("fr", "END", "FIN", 1),
    ]


def test_other_formats_are_repaired_only_under_a_profile_that_says_so(build):
    assert build(line_files([DAMAGED])).pairs == [DAMAGED]
    assert build({}, profile="weather").pairs == [RESTORED]


def test_the_weather_profile_drops_a_pair_with_two_unaligned_sentences(build):
    extra = [
        "RESIDENTS OF KAMLOOPS, MERRITT AND LYTTON SHOULD PREPARE FOR 72 HOURS WITHOUT POWER OR TELEPHONE SERVICE.",
        "CREWS FROM PENTICTON, OSOYOOS AND PRINCETON EXPECT TO REOPEN HIGHWAYS 3 AND 97 AFTER 48 HOURS OF WORK.",
    ]
    text = "".join(
        twins((" ".join([SNOW[0], WIND[0], *extra[:count]]), f"{SNOW[1]} {WIND[1]}"), time=f"22113{count}")
        for count in (1, 2)
    )
    built = build({"a": text})
    assert (built.pairs, built.reasons) == ([SNOW, WIND], ["unaligned", "too-many-unaligned", "too-many-unaligned"])
    assert build({}, profile="general").pairs == [SNOW, WIND] * 2


def test_a_pair_that_is_no_translation_is_dropped(examples, build, tmp_path):
    english = "A WARM FRONT WILL BRING HEAVY RAIN TO THE COAST TONIGHT. RIVERS MAY FLOOD THE ROADS NEAR THE LAKE."
    french = "LE FROID ARCTIQUE PERSISTERA DEMAIN MATIN DANS LE NORD. DES ENGELURES SONT POSSIBLES EN APRES-MIDI."
    shutil.copytree(examples / "archive", tmp_path / "in")
    rejects = build({"z": twins((english, french))}).rejects[-2:]
    assert [(row["level"], row["src"] or row["tgt"]) for row in rejects] == [
        ("document", english),
        ("document", french),
    ]


def test_a_pair_that_shares_no_value_is_dropped_even_from_a_tiny_corpus(build):
    wrong = (
        "SNOW WILL GIVE 15 CM. WINDS WILL REACH 60 KM/H ON MONDAY.",
        "IL FERA 35 DEGRES JEUDI. BUVEZ 2 LITRES D EAU PAR JOUR.",
    )
    built = build({"a": twins(SNOW) + twins(wrong, time="221200")})
    assert (built.pairs, [row["level"] for row in built.rejects]) == ([SNOW], ["document"] * 2)


def test_nothing_vanishes(build, novel):
    src, tgt = novel(300)
    files = {
        **{"a.en.txt": " ".join(src[:100]), "a.he.txt": " ".join(tgt[10:110]), "orphan.en.txt": " ".join(src[110:120])},
        **{"b.en.txt": " ".join(src[120:160]), "b.he.txt": " ".join(tgt[160:200])},
        **line_files(
            [*zip(src[200:], tgt[200:], strict=True), *zip(src[200:210], tgt[200:], strict=False), (src[0], "")],
            languages=("en", "he"),
        ),
    }
    built = build(
        files, tgt="he", settings={"filters": {"max_words": 20, "duplicates": "exact", "off": ["wrong-language"]}}
    )
    assert {"orphan", "unaligned", "length", "duplicate", "empty"} <= set(built.reasons)
    written = " ".join(row[side] or "" for row in built.rows + built.rejects for side in ("src", "tgt"))
    assert Counter(written.split()) == Counter(" ".join(files.values()).split())


def test_the_result_does_not_depend_on_jobs_or_on_where_the_input_lies(write, tmp_path, monkeypatch):
    monkeypatch.setattr("corpusprep.build.inventory._TASK_FILES", 3)
    folder = write({f"{n}": twins(SNOW if n % 2 else WIND, time=f"2211{n:02}") for n in range(20)})
    one = build_bitext(folder, tmp_path / "one", jobs=1)
    two = build_bitext(shutil.copytree(folder, tmp_path / "moved/in"), tmp_path / "two", jobs=2)
    assert (one.bitext, one.manifest) == (two.bitext, two.manifest)
    assert one.bitext["src"].to_pylist() == [WIND[0], SNOW[0]] * 10


def test_a_mix_of_formats_must_name_a_profile(build):
    with pytest.raises(CorpusprepError, match=r"in/a, line 1.*in/c.en.*--profile"):
        build({"a": twins(SNOW), **line_files(PAIRS)})
    assert build({}, profile="general").pairs == [SNOW, *PAIRS]


def test_our_own_corpus_can_be_filtered_again(examples, tmp_path):
    first = build_bitext(examples / "archive", tmp_path / "corpus").bitext
    assert build_bitext(tmp_path / "corpus", tmp_path / "corpus").bitext == first
    turned = build_bitext(tmp_path / "corpus/bitext.parquet", tmp_path / "turned", src="fr", tgt="en")
    assert (turned.bitext["src"], turned.profile.name) == (first["tgt"], "weather")


def test_files_have_their_schema_and_metadata_even_when_empty(build):
    corpus = build(line_files(PAIRS)).corpus
    assert (corpus.rejects.schema, len(corpus.rejects)) == (REJECTS, 0)
    assert json.loads(pq.read_schema(corpus.file).metadata[b"corpusprep"])["format_version"] == 1
    alone = open_corpus(shutil.copy(corpus.file, corpus.path.parent / "alone.parquet"))
    assert (alone.languages, alone.profile, list(alone.to_pandas().src)) == (
        ("en", "fr"),
        corpus.profile,
        [en for en, _ in PAIRS],
    )


def test_a_folder_that_is_not_ours_is_never_replaced(write):
    folder = write({**line_files(PAIRS), "manifest.json": "{}"})
    with pytest.raises(CorpusprepError, match="not a corpus that corpusprep wrote"):
        build_bitext(folder / "c.en", folder)
    assert len(list(folder.iterdir())) == 3


def test_a_rebuild_keeps_the_users_files_and_a_failed_one_changes_nothing(write):
    folder = write(line_files(PAIRS))
    build_bitext(folder, folder / "out")
    (folder / "out/notes.txt").write_text("mine")
    assert len(build_bitext(folder, folder / "out")) == 3
    with pytest.raises(CorpusprepError, match="no usable en-de pair"):
        build_bitext(folder, folder / "out", tgt="de")
    assert ((folder / "out/notes.txt").read_text(), len(open_corpus(folder / "out"))) == ("mine", 3)
    assert {path.name for path in folder.iterdir()} == {"c.en", "c.fr", "out"}


def test_real_alerts(shared, tmp_path):
    corpus = build_bitext(shared / "data/eccc/naad-feed", tmp_path / "corpus")
    command = [
        sys.executable,
        shared / "tools/check_archive.py",
        shared / "data/reference/naad-feed.jsonl",
        corpus.file,
    ]
    printed = subprocess.run([*command, "--only-known-times"], capture_output=True, text=True, check=True).stdout
    precision, recall = map(float, re.findall(r"\d\.\d+", printed))
    assert precision >= 0.99
    assert recall >= 0.95


def test_a_twin_in_another_shard_is_repaired_too(build, monkeypatch):
    monkeypatch.setattr("corpusprep.build.inventory._TASK_FILES", 1)
    assert build({"a": warning(DAMAGED[0]), "b": warning(DAMAGED[1], 71)}).pairs == [RESTORED]
