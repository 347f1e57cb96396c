import random
import shutil
from concurrent.futures import ThreadPoolExecutor

import pytest
from tiny_models import PAIRS

from corpusprep import CorpusprepError
from corpusprep.mt.ape import PAPER, Adaptation, OnlinePostEditor, Verdict

#: The engine always writes "voit", and the reviser always wants "aime".
CORRECTED = [(src, mt, mt.replace("voit", "aime")) for src, mt in PAIRS if "voit" in mt]


def taught(folder, triplets, adaptation=None):
    editor = OnlinePostEditor(folder, adaptation)
    for triplet in triplets:
        editor.learn(*triplet)
    return editor


def saved_bytes(editor, folder):
    editor.save(folder)
    return {path.relative_to(folder): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture(scope="module")
def experienced(editor_folder):
    return taught(editor_folder, CORRECTED[:40])


def test_a_repeated_correction_is_learnt(editor_folder, experienced):
    new = OnlinePostEditor(editor_folder)
    for src, mt, pe in CORRECTED[-10:]:
        assert new.suggest(src, mt) == mt
        assert experienced.explain(src, mt) == (pe, Verdict.EDITED, pe)


def test_one_correction_is_enough_for_the_same_source(editor_folder):
    src, mt, _ = CORRECTED[0]
    editor = taught(editor_folder, [CORRECTED[0], (src, mt, pe := mt.replace("voit", "aperçoit ☃"))])
    assert editor.explain(src, "Another engine's.")[:2] == (pe, Verdict.REPEATED)


@pytest.mark.parametrize("adaptation", [Adaptation(), Adaptation(keep_first_update=False), PAPER])
def test_an_unanswered_suggestion_leaves_no_trace(editor_folder, tmp_path, adaptation):
    asked, quiet = (OnlinePostEditor(editor_folder, adaptation) for _ in range(2))
    for editor in (asked, quiet):
        editor.remember(CORRECTED[20:23])
    for number, triplet in enumerate(CORRECTED[:6]):
        for src, mt, _ in random.Random(number).sample([triplet, *CORRECTED[20:26]], 4):
            asked.suggest(src + " ☃" * (number == 3), mt)
        asked.learn(*triplet)
        quiet.learn(*triplet)
    asked.suggest(*CORRECTED[-1][:2])
    assert saved_bytes(asked, tmp_path / "asked") == saved_bytes(quiet, tmp_path / "quiet")


@pytest.mark.parametrize("adaptation", [None, PAPER])
def test_a_saved_editor_resumes_exactly(editor_folder, tmp_path, adaptation):
    stream = [(src, mt, "À " + pe) for src, mt, pe in CORRECTED[:8]]
    taught(editor_folder, stream[:4], adaptation).save(tmp_path / "resumed")
    resumed = saved_bytes(taught(tmp_path / "resumed", stream[4:]), tmp_path / "resumed")
    assert resumed == saved_bytes(taught(editor_folder, stream, adaptation), tmp_path / "straight")
    assert {path.suffix for path in resumed} == {".json", ".parquet", ".safetensors", ".spm"}


def test_an_edit_never_changes_a_value(editor_folder):
    """This reviser turns every 5 into a 7, and the network follows."""
    stream = [(src, mt, mt.replace("5", "7")) for src, mt in PAIRS if "5" in src]
    editor = taught(editor_folder, stream[:40])
    for src, mt, pe in (stream[0], stream[-1]):
        assert editor.explain(src, mt) == (mt, Verdict.UNFAITHFUL, pe)


def test_an_edit_keeps_the_characters_that_the_vocabulary_lacks(experienced):
    for src, mt, _ in CORRECTED[-5:]:
        assert "{☃}" in experienced.suggest(src.replace("The ", "The {☃} "), mt.replace("Le ", "Le {☃} "))


def test_the_knowledge_base_can_start_from_triplets(editor_folder):
    editor = OnlinePostEditor(editor_folder)
    editor.remember(CORRECTED[:5])
    assert editor.suggest(*CORRECTED[2][:2]) == CORRECTED[2][2]


def test_a_long_segment_is_remembered_and_not_edited(editor_folder):
    src, mt, pe = (" ".join(texts) for texts in zip(*CORRECTED[:60], strict=True))
    editor = taught(editor_folder, [(src, mt, pe)])
    assert editor.explain(src + " Yes.", mt)[:2] == (mt, Verdict.TOO_LONG)
    assert editor.suggest(src, mt) == pe
    assert editor.suggest(*CORRECTED[0][:2]) == CORRECTED[0][1]


def test_threads_take_turns(experienced):
    sources, translations, _ = zip(*CORRECTED[-8:], strict=True)
    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(experienced.suggest, sources, translations))
    assert together == list(map(experienced.suggest, sources, translations))


@pytest.mark.parametrize("triplet", [("", "a", "b"), ("a", "b", " "), ("a" * 100_001, "b", "c"), ("a", "\ud800", "c")])
def test_what_cannot_be_learnt_is_refused(experienced, triplet):
    with pytest.raises(CorpusprepError):
        experienced.learn(*triplet)


@pytest.mark.parametrize("name", ["editor.json", "knowledge.parquet", "network/model.safetensors", "record.json"])
def test_a_damaged_folder_is_named(editor_folder, tmp_path, name):
    folder = shutil.copytree(editor_folder, tmp_path / "broken")
    (folder / name).write_bytes(b"{")
    with pytest.raises(CorpusprepError, match="broken is"):
        OnlinePostEditor(folder)


def test_a_reviser_who_cannot_be_foreseen_gets_the_engine_s_translations(editor_folder):
    """Now and then the post-edit is another sentence, which unsettles a network that learns this fast."""
    rng, editor = random.Random(0), OnlinePostEditor(editor_folder, Adaptation(rate=0.1))
    verdicts = []
    for src, mt in PAIRS[:40]:
        verdicts.append(editor.explain(src, mt).verdict)
        editor.learn(src, mt, rng.choice(PAIRS)[1] if rng.random() < 0.3 else mt)
    assert Verdict.UNSURE in verdicts
    assert Verdict.EDITED not in verdicts
