import gzip
import random
import shutil
from collections import Counter

import pytest
from samples import EN, FR, PAIRS, SNOW, WIND, day_of_warnings, line_files, mtcn, twins, warning

from corpusprep import CorpusprepError, build_bitext
from corpusprep.build import aligning, reading

FOG = ("Fog will lift by noon.", "Le brouillard se dissipera d'ici midi.")


def table(*pairs):
    return "en\tfr\n" + "".join(f"{src}\t{tgt}\n" for src, tgt in pairs)


def contents(corpus):
    """What a corpus says, whatever the order of its rows and the aligner's confidence in them."""
    rows = corpus.bitext.drop_columns("score").to_pylist() + corpus.rejects.to_pylist()
    return Counter(map(str, rows)), corpus.manifest["counts"], sorted(corpus.documents["doc_id"].to_pylist())


@pytest.fixture
def work(monkeypatch):
    """The files that are parsed, and how many pairs of documents are aligned."""
    done = {"read": [], "aligned": 0}
    read_file, align_pairs = reading.read_file, aligning.align_pairs

    def read(file, *rest):
        done["read"].append(file.label)
        return read_file(file, *rest)

    def align(pairs, *rest):
        done["aligned"] += len(pairs)
        return align_pairs(pairs, *rest)

    monkeypatch.setattr(reading, "read_file", read)
    monkeypatch.setattr(aligning, "align_pairs", align)
    return done


def test_three_nights(build, tmp_path, work):
    late = {"time": "012359", "date": "1 NOVEMBER 2011"}
    nights = [
        {"1": day_of_warnings(1) + warning("IT WILL ENDALLY END OVER BAFEND BAY.", **late)},
        {"2": warning("CELA PRENDRA ENFIN FIN SUR LA BAIE DE BAFFIN.", 71, **late) + day_of_warnings(2)},
        {"3": day_of_warnings(3) + day_of_warnings(1, 1) + warning(SNOW[0], **late)},
    ]
    first = build(nights[0], append=True)
    assert (len(first.rows), first.reasons) == (6, ["orphan"])

    work.update(read=[], aligned=0)
    second = build(nights[1], append=True)
    assert work == {"read": ["in/2"], "aligned": 4}
    assert (second.rows[:6], second.reasons) == (first.rows, [])
    assert second.pairs[6] == ("IT WILL FINALLY END OVER BAFFIN BAY.", "CELA PRENDRA ENFIN FIN SUR LA BAIE DE BAFFIN.")

    (tmp_path / "in/1").unlink()
    work.update(read=[], aligned=0)
    third = build(nights[2], append=True)
    assert work == {"read": ["in/3"], "aligned": 3}
    assert (third.rows[:13], third.reasons) == (second.rows, ["copy", "copy", "reissued"])
    assert third.manifest["appended"]["counts"]["pairs"]["kept"] == 6

    with pytest.raises(CorpusprepError, match=r"would lose rows .*\(in/1\): give --append .* --overwrite"):
        build({})
    assert build({}, append=True).rows == third.rows
    appended, repairs = contents(third.corpus), third.corpus.manifest["repairs"]
    at_once = build(nights[0])
    assert (contents(at_once.corpus), at_once.manifest["repairs"]) == (appended, repairs)


@pytest.mark.parametrize("reissued", ["first", "last"])
def test_any_way_of_cutting_an_archive_into_nights_gives_the_same_corpus(write, tmp_path, reissued):
    rng, options = random.Random(0), {"jobs": 1, "settings": {"pairing": {"reissued": reissued}}}
    for night in range(5):
        sent = [
            warning(rng.choice(["", "NOTE. "]) + SNOW[side], 11 + 60 * side, time=f"2211{rng.randrange(9):02}")
            for side in rng.choices((0, 1), k=8)
        ]
        folder = write(
            {f"{night}": twins(WIND, time=f"22120{night}") + "".join(sent) + "\nWWCN11 CWTO 221300\nNOTHING."}
        )
        appended = build_bitext(folder, tmp_path / "nightly", append=True, **options)
        assert contents(appended) == contents(build_bitext(folder, tmp_path / "whole", **options))


def test_a_file_that_grows_is_aligned_only_where_it_has_grown(build, work):
    whole = day_of_warnings(1) + "WWCN11 CWTO 011300\nNO DISCUSSION.\n" + day_of_warnings(2)
    cut_short = build({"log": whole[: whole.rindex("EN RAFALES")]})
    work.update(aligned=0)
    grown = build({"log": whole + day_of_warnings(3)}, append=True)
    assert work["aligned"] == 4
    assert grown.rows[:10] == cut_short.rows[:10]
    assert contents(grown.corpus) == contents(
        build_bitext(grown.corpus.path.parent / "in", grown.corpus.path.with_name("whole"))
    )


@pytest.mark.parametrize(
    ("yesterday", "today", "pairs"),
    [
        ({"feed": twins(SNOW)}, {"feed": twins(WIND, time="221200")}, [SNOW, WIND]),
        ({"feed.tsv": table(*PAIRS)}, {"feed.tsv": table(FOG)}, [*PAIRS, FOG]),
        ({"a.en.txt": EN[0], "a.fr.txt": FR[0]}, {"a.en.txt": FOG[0], "a.fr.txt": FOG[1]}, [PAIRS[0], FOG]),
        (line_files(PAIRS), line_files([FOG]), [*PAIRS, FOG]),
        ({"feed": twins(SNOW), "b": twins(WIND, time="221200")}, {"feed": ""}, [WIND, SNOW]),
    ],
)
def test_rows_outlive_a_file_that_is_overwritten(build, yesterday, today, pairs):
    build(yesterday)
    for _ in range(2):
        built = build(today, append=True)
        assert built.pairs == pairs
        assert len(built.corpus.documents) == len(pairs)
    with pytest.raises(CorpusprepError, match="gone or overwritten"):
        build({})
    assert len(build({}, overwrite=True).pairs) == 1


@pytest.mark.parametrize(
    "files",
    [
        lambda pairs: {"a.tsv": table(*pairs)},
        lambda pairs: {"a.tsv.gz": gzip.compress(table(*pairs).encode(), mtime=0)},
        line_files,
        lambda pairs: {f"a.{lang}.txt": " ".join(side) for lang, *side in zip(("en", "fr"), *pairs, strict=True)},
        lambda pairs: {"a": twins([" ".join(side) for side in zip(*pairs, strict=True)])},
    ],
)
def test_a_correction_replaces_what_it_corrects(build, files):
    corrected = [PAIRS[0], (EN[1], "Abritez-vous en cas de grêle."), PAIRS[2]]
    build(files(PAIRS))
    assert build(files(corrected), append=True).pairs == corrected
    assert build({}).pairs == corrected


def test_texts_that_take_turns_under_one_name_are_all_kept_and_the_last_can_be_corrected(build):
    for src, tgt in PAIRS:
        ids = [row["doc_id"] for row in build({"a.en.txt": src, "a.fr.txt": tgt}, append=True).rows]
    built = build({"a.fr.txt": "La rivière monte vite."}, append=True)
    assert built.pairs == [*PAIRS[:2], (EN[2], "La rivière monte vite.")]
    assert ([row["doc_id"] for row in built.rows], len(set(ids)), built.reasons) == (ids, 3, [])


def test_a_file_that_is_renamed_or_rotated_adds_nothing(build, tmp_path, work):
    build({"a.tsv": table(*PAIRS[:2]), "today.tsv": table(PAIRS[2])})
    (tmp_path / "in/a.tsv").rename(tmp_path / "in/b.tsv")
    work.update(read=[])
    assert (build({}, append=True).pairs, work["read"]) == (PAIRS, [])
    (tmp_path / "in/today.tsv").rename(tmp_path / "in/monday.tsv")
    assert build({"today.tsv": table(FOG)}, append=True).pairs == [*PAIRS, FOG]
    assert build({}).pairs == [*PAIRS, FOG]


@pytest.mark.parametrize(("names", "joint"), [(("a.en", "a.fr"), "\n"), (("a.en.txt", "a.fr.txt"), " ")])
def test_an_orphan_waits_for_its_twin_though_its_file_is_gone(build, tmp_path, names, joint):
    assert build({"0.tsv": table(FOG), "x.de.txt": "Guten Tag.", names[0]: joint.join(EN)}).reasons == [
        "orphan",
        "other-language",
    ]
    (tmp_path / "in" / names[0]).unlink()
    built = build({names[1]: joint.join(FR)}, append=True)
    assert (built.pairs, built.reasons) == ([FOG, *PAIRS], ["other-language"])


def test_a_broken_file_that_is_mended_is_no_longer_a_reject(build):
    packed = gzip.compress(table(FOG).encode())
    assert build({"a.tsv": table(*PAIRS), "b.tsv.gz": packed[:30]}).reasons == ["unreadable"]
    built = build({"b.tsv.gz": packed}, append=True)
    assert (built.pairs, built.reasons) == ([*PAIRS, FOG], [])


def test_options_are_inherited_and_duplicates_are_found_across_nights(build):
    build(
        {"1.tsv": table(*(pair[::-1] for pair in PAIRS)).replace("en\tfr", "fr\ten")},
        src="fr",
        tgt="en",
        settings={"filters": {"duplicates": "exact"}},
    )
    built = build({"2.tsv": table(PAIRS[0], FOG)}, append=True)
    assert (built.pairs, built.reasons) == ([pair[::-1] for pair in [*PAIRS, FOG]], ["duplicate"])
    assert not built.manifest["appended"]["made_anew"]
    with pytest.raises(CorpusprepError, match="is fr-en, so fr-de cannot be appended"):
        build({}, tgt="de", append=True)


def test_other_options_make_the_earlier_rows_again_even_without_their_files(build, tmp_path):
    limit = {"filters": {"max_words": 6}}
    files = {"a": mtcn(f"{SNOW[0]} {WIND[0]}") + mtcn(f"{SNOW[1]} {WIND[1]}", end="FIN"), "b.tsv": table(*PAIRS)}
    assert build(files, profile="general", settings=limit).pairs == PAIRS
    shutil.rmtree(tmp_path / "in")
    built = build({"c.tsv": table(FOG)}, append=True, profile="weather", settings={"filters": {"max_words": 20}})
    assert built.manifest["appended"]["made_anew"]
    assert built.pairs == [*PAIRS, SNOW, WIND, FOG]
    assert all(row["src_serialized"].isupper() for row in built.rows)


def test_another_version_makes_the_earlier_rows_again(build, monkeypatch, work):
    first = build({"a": day_of_warnings(1)})
    monkeypatch.setattr("corpusprep.build.recipe.code_digest", lambda: "later")
    work.update(read=[], aligned=0)
    assert (build({}, append=True).rows, work) == (first.rows, {"read": ["in/a"], "aligned": 3})


def test_a_changed_test_set_gives_back_the_rows_that_it_excluded(build, tmp_path):
    (tmp_path / "test.tsv").write_text(table(PAIRS[0]))
    assert (
        build({"a.tsv": table(*PAIRS)}, settings={"filters": {"exclude": [f"{tmp_path}/test.tsv"]}}).pairs == PAIRS[1:]
    )
    (tmp_path / "test.tsv").write_text(table(PAIRS[2]))
    assert build({}, append=True).pairs == PAIRS[:2]


def test_a_rebuild_from_other_files_is_free_while_the_old_ones_exist(write, tmp_path):
    folder = write({"a.tsv": table(*PAIRS), "b.tsv": table(FOG)})
    build_bitext(folder / "a.tsv", tmp_path / "corpus")
    assert len(build_bitext(folder / "b.tsv", tmp_path / "corpus")) == 1


def test_strict_judges_only_what_was_appended(write, run):
    write({"a.tsv": table(*PAIRS), "bad.zip": b"PK\x03\x04"})
    assert run("build-bitext", "in", "-o", "corpus", "--append", "--strict").returncode == 1
    write({"b.tsv": table(FOG)})
    done = run("build-bitext", "in", "-o", "corpus", "--append", "--strict")
    assert (done.returncode, "Appended: +1 pairs" in done.stderr) == (0, True)
