import json
from itertools import count

import pytest
from faults import is_killed_at

from corpusprep.corpus import folders
from corpusprep.corpus.folders import FolderKind, new_folder
from corpusprep.errors import CorpusprepError

KIND = FolderKind("model", "model.json", (), ("a", "b"))


def write(output, text):
    with new_folder(output, KIND) as (folder, _):
        for name in KIND.others:
            (folder / name).write_text(text)
        KIND.describe(folder, {"text": text})


@pytest.mark.parametrize("can_exchange", [True, False])
def test_a_kill_at_any_step_leaves_one_whole_folder(tmp_path, monkeypatch, can_exchange):
    if not can_exchange:
        monkeypatch.setattr(folders, "_exchange", lambda *_: False)
    output, seen = tmp_path / "model", set()
    write(output, "old")
    (output / "notes.txt").write_text("mine")
    for step in count():
        was_killed = is_killed_at(step, lambda: write(output, "new"))
        if not can_exchange:  # then the next writer puts things back, even one that fails
            with pytest.raises(KeyError), new_folder(output, KIND):
                raise KeyError
        (text,) = {KIND.opened(output)["text"], *((output / name).read_text() for name in KIND.others)}
        seen.add((was_killed, text))
        write(output, "old")
        assert (output / "notes.txt").read_text() == "mine"
        assert list(tmp_path.iterdir()) == [output]
        if not was_killed:
            break
    assert seen == {(True, "old"), (True, "new"), (False, "new")}


def test_a_second_writer_is_refused(tmp_path):
    with new_folder(tmp_path / "model", KIND) as (folder, _):
        KIND.describe(folder, {"text": "first"})
        with pytest.raises(CorpusprepError, match="another run of corpusprep is writing"):
            write(tmp_path / "model", "second")
    assert KIND.opened(tmp_path / "model")["text"] == "first"


def test_opening_checks_kind_and_version(tmp_path):
    with pytest.raises(CorpusprepError, match="is not a model that corpusprep wrote"):
        KIND.opened(tmp_path)
    (tmp_path / KIND.marker).write_text(json.dumps(KIND.describe(tmp_path, {}) | {"format_version": 99}))
    with pytest.raises(CorpusprepError, match="99 needs a newer corpusprep"):
        KIND.opened(tmp_path)
