"""The neural engine and the post-editor with the models that `train` writes."""

import pyarrow.parquet as pq
import pytest
from tiny_models import PAIRS, tiny_marian

from corpusprep import CorpusprepError, build_bitext
from corpusprep.mt import Translator, train_model
from corpusprep.mt.ape import simulate, train_post_editor

SEEN = [pair for pair in PAIRS if "here" in pair[0]]
UNSEEN = [pair for pair in PAIRS if "often" in pair[0]][:20]


def corpus(folder, pairs):
    folder.with_suffix(".tsv").write_text("en\tfr\n" + "".join(f"{src}\t{tgt}\n" for src, tgt in pairs))
    return build_bitext(folder.with_suffix(".tsv"), folder, jobs=1)


@pytest.fixture(scope="module")
def work(tmp_path_factory):
    """Holds `base`, the corpora `seen` and `unseen`, and a neural `model` trained on the first."""
    work = tmp_path_factory.mktemp("models")
    corpus(work / "unseen", UNSEEN)
    options = {"engine": "neural", "base": str(tiny_marian(work / "base")), "epochs": 1, "directions": "en-fr"}
    train_model(corpus(work / "seen", SEEN), work / "model", **options)
    return work


def test_the_neural_engine_sits_behind_the_translator(work):
    (first, second), (premier, deuxieme) = zip(SEEN[0], UNSEEN[0], strict=True)
    translation = Translator(work / "model").translation(f"{first} {second}")
    assert [(each.text, each.origin) for each in translation.sentences] == [(premier, "memory"), (deuxieme, "engine")]


def test_a_model_makes_the_translations_of_a_stream(work, editor_folder, tmp_path):
    scores = simulate(work / "unseen", editor_folder, tmp_path / "out", engine=work / "model", learn=False)
    assert scores["mt"]["bleu"] == pytest.approx(100)


def test_synthetic_triplets_come_from_what_the_engine_has_not_seen(work, tmp_path):
    options = {"base": str(work / "base"), "engine": work / "model", "remember": True}
    train_post_editor([*SEEN, *UNSEEN], tmp_path / "editor", **options)
    assert set(pq.read_table(tmp_path / "editor/knowledge.parquet")["src"].to_pylist()) == {src for src, _ in UNSEEN}
    with pytest.raises(CorpusprepError, match="was trained on all these sources"):
        train_post_editor(work / "seen", tmp_path / "editor", **options)
    with pytest.raises(CorpusprepError, match="translates en-fr, not de-fr"):
        train_post_editor(UNSEEN, tmp_path / "editor", src="de", **options)
