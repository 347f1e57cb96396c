import json

import pyarrow.parquet as pq
import pytest
from tiny_models import PAIRS, TRIPLETS, tiny_marian
from typer.testing import CliRunner

from corpusprep import CorpusprepError
from corpusprep.cli import app
from corpusprep.mt.ape import OnlinePostEditor, simulate, train_post_editor
from corpusprep.mt.metrics import bleu

STREAM = [(src, mt, mt.replace("voit", "aime")) for src, mt in PAIRS if "voit" in mt][:40]


def column(folder, name):
    return pq.read_table(folder / "segments.parquet")[name].to_pylist()


def tsv(path, header, rows):
    path.write_text("".join("\t".join(row) + "\n" for row in [header, *rows]), encoding="utf-8")
    return path


def run(*args):
    """In this process, which has imported torch already."""
    return CliRunner().invoke(app, list(map(str, args)), catch_exceptions=False)


def test_the_commands(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    base = tiny_marian(tmp_path / "base")
    done = run("ape", "train", tsv(tmp_path / "a.tsv", ["src", "mt", "pe"], TRIPLETS[:100]), "--base", base, "-o", "e")
    assert done.stderr.endswith("Wrote a post-editor to e, from 100 triplets.\n")
    stream = tsv(tmp_path / "b.tsv", ["PE", "src", "mt"], [(pe, src, mt) for src, mt, pe in STREAM])
    done = run("ape", "simulate", stream, "--editor", "e", "-o", "out", "--save", "e")
    out = tmp_path / "out"
    scores = json.loads((out / "scores.json").read_text())
    assert list(zip(*(column(out, name) for name in ("src", "mt", "pe")), strict=True)) == STREAM
    assert scores["ape"]["bleu"] == bleu(column(out, "ape"), column(out, "pe")) > scores["mt"]["bleu"] + 10
    assert scores["ape"]["ter"] < scores["mt"]["ter"]
    assert max(scores["p"].values()) < 0.05
    assert f"{scores['ape']['bleu']:.2f}" in done.stdout
    assert (out / "curve.png").read_bytes().startswith(b"\x89PNG")
    assert OnlinePostEditor(tmp_path / "e").suggest(*STREAM[0][:2]) == STREAM[0][2]


def test_no_suggestion_depends_on_its_own_reference(editor_folder, tmp_path):
    """From one row on, the post-edits are others. The suggestions differ only after that row."""
    stream = [*STREAM[:14], STREAM[0], STREAM[0]]
    simulate(stream, editor_folder, tmp_path / "first")
    for cut in (0, 10, 14):
        other = [*stream[:cut], *((src, mt, pe.replace("aime", "suit")) for src, mt, pe in stream[cut:])]
        simulate(other, editor_folder, tmp_path / "other")
        for name in ("ape", "unchecked"):
            ours, theirs = (column(tmp_path / folder, name) for folder in ("first", "other"))
            assert ours[: cut + 1] == theirs[: cut + 1]
            assert ours[cut + 1 :] != theirs[cut + 1 :]


def test_the_generic_editor_learns_nothing(editor_folder, tmp_path):
    scores = simulate(STREAM[:3] * 2, editor_folder, tmp_path / "out", learn=False)
    assert scores["ape"] == scores["mt"]


def test_a_row_without_a_post_edit_is_kept_and_not_scored(editor_folder, tmp_path):
    stream = [STREAM[0], (*STREAM[1][:2], ""), ("", "", "Oui."), (STREAM[2][0], "", STREAM[2][2])]
    assert simulate(stream, editor_folder, tmp_path / "out")["segments"] == 2
    assert column(tmp_path / "out", "src") == [row[0] for row in stream]


def test_an_engine_makes_the_translations(editor_folder, tmp_path):
    stream = tsv(tmp_path / "stream.tsv", ["en", "fr"], PAIRS[:3])
    with pytest.raises(CorpusprepError, match="has no column mt"):
        simulate(stream, editor_folder, tmp_path / "out")
    assert not (tmp_path / "out").exists()
    simulate(stream, editor_folder, tmp_path / "out", engine=lambda sources: [text.upper() for text in sources])
    assert column(tmp_path / "out", "mt") == [src.upper() for src, _ in PAIRS[:3]]


@pytest.mark.parametrize("header", [["src", "pe"], ["src", "tgt"], ["en", "fr"]])
def test_the_base_makes_synthetic_triplets(tmp_path, header):
    bitext = tsv(tmp_path / "bitext.tsv", header, [(src, pe) for src, _, pe in STREAM])
    base = str(tiny_marian(tmp_path / "base"))
    facts = train_post_editor(bitext, tmp_path / "editor", base=base, sample=20, remember=True)
    known = [tuple(row.values()) for row in pq.read_table(tmp_path / "editor/knowledge.parquet").to_pylist()]
    assert facts["synthetic"]
    assert len(known) == 20
    assert set(known) < set(STREAM)


def test_another_folder_is_never_replaced(editor_folder, tmp_path):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine/notes.txt").write_text("mine")
    with pytest.raises(CorpusprepError, match="name a new or empty folder"):
        simulate(STREAM, editor_folder, tmp_path / "out", save=tmp_path / "mine")
    with pytest.raises(CorpusprepError, match="name a new or empty folder"):
        simulate(STREAM, editor_folder, editor_folder)
