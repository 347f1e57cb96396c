import json
import shutil
import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from itertools import count

import pytest
import tiny_models
import urllib3
import weather_talk

from corpusprep import CorpusprepError, open_corpus
from corpusprep.mt import train_model
from corpusprep.mt.edits import Edits
from corpusprep.mt.server import serve


def until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


def test_no_acknowledged_edit_is_lost_to_a_kill_or_a_new_training(start, talk_model, tmp_path, run):
    model = shutil.copytree(talk_model, tmp_path / "model")
    server, acknowledged = start(model), {}

    def revise(reviser):
        with suppress(urllib3.exceptions.HTTPError):
            for number in count():
                source, edited = f"Fog near {reviser}{number} at 5 km.", f"Brume à 5 km de {reviser}{number}."
                server.post("/edits", source=source, to="fr", edited=edited)
                acknowledged[source] = edited

    with ThreadPoolExecutor(4) as pool:
        revisers = pool.map(revise, "ABCD")
        try:
            until(lambda: len(acknowledged) >= 60)
        finally:
            server.process.kill()
    list(revisers)
    train_model(weather_talk.corpus_of(weather_talk.pairs(50), tmp_path), model)
    server = start(model)
    assert server.translate("\n".join(acknowledged).replace(" 5 ", " 8 ")) == "\n".join(acknowledged.values()).replace(
        " 5 ", " 8 "
    )

    first = json.loads(run("edits", "list", "model").stdout.splitlines()[0])
    assert "none was withdrawn" in run("edits", "withdraw", "model", first["id"], 10**30).stderr
    assert run("edits", "withdraw", "model", first["id"]).returncode == 0
    assert server.translate(first["source"]) != first["edited"]
    run("edits", "export", "model", "-o", "revised")
    exported = {row["src"]: row["tgt"] for row in open_corpus(tmp_path / "revised").bitext.to_pylist()}
    assert dict(acknowledged.items() - exported.items()) == {first["source"]: first["edited"]}


def test_a_token_guards_all_that_holds_data(start, talk_model, tmp_path, run):
    server = start(talk_model, "--token", "s3cret", "--edits", tmp_path / "edits.sqlite")
    for headers, status in [
        ({}, 401),
        ({"Authorization": "Bearer s3creé"}, 401),
        ({"Authorization": "Bearer s3cret", "Host": "mt.example.org"}, 200),
    ]:
        assert server.ask("GET", "/edits", headers=headers).status == status
    assert server.ask("GET", "/static/%2e%2e/edits").status == 404
    assert "token is missing" in run("translate", "--server", server.url, "--to", "fr", stdin="A fog").stderr
    assert (
        run("translate", "--server", server.url, "--to", "fr", "--token", "s3cret", stdin="A fog").stdout
        == "Un brouillard\n"
    )
    with pytest.raises(CorpusprepError, match="cannot listen"):
        serve(talk_model, port=int(server.url.rpartition(":")[2]))


def test_what_would_be_unsafe_is_refused(talk_model, tmp_path):
    with pytest.raises(CorpusprepError, match="needs a token"):
        serve(talk_model, host="0.0.0.0")
    with pytest.raises(CorpusprepError, match="in the model folder"):
        serve(talk_model, edits=talk_model / "edits.sqlite")
    Edits(tmp_path / "newer").close()
    for name, statement, cause in [
        ("other", "CREATE TABLE t (x)", "not a file of edits"),
        ("newer", "PRAGMA user_version = 2", "newer corpusprep"),
    ]:
        with closing(sqlite3.connect(tmp_path / name)) as database:
            database.execute(statement)
        with pytest.raises(CorpusprepError, match=cause):
            Edits(tmp_path / name)


def test_the_post_editor_learns_in_the_background_resumes_and_unlearns(start, tmp_path):
    model = train_model(
        weather_talk.corpus_of([pair for pair in tiny_models.PAIRS if "wolf" not in pair[0][:8]][:200], tmp_path),
        tmp_path / "model",
    ).model.path
    editor = tiny_models.tiny_editor(tmp_path / "editor")
    taught, asked = (
        [pair for pair in tiny_models.PAIRS if pair[0].startswith("The wolf")][part]
        for part in (slice(25), slice(25, 35))
    )

    def origins(server):
        until(lambda: server.ask("GET", "/health").json()["learning"] == {"en-fr": False})
        sentences = server.post("/translate", text="\n".join(source for source, _ in asked), to="fr")["sentences"]
        return [sentence["text"] for sentence in sentences if sentence["origin"] == "post-editor"]

    server = start(model, "--ape", editor)
    assert not any("cheval" in text[:10] for text in origins(server))
    edits = [
        server.post("/edits", source=source, to="fr", edited=target.replace("loup", "cheval", 1))
        for source, target in taught
    ]
    learnt = origins(server)
    assert sum(text.startswith("Le cheval") for text in learnt) >= 5
    server.stop()
    assert len(list(tmp_path.glob("model.edits.post-editors/en-fr/25-*"))) == 1
    server = start(model, "--ape", editor)
    assert origins(server) == learnt
    for edit in edits:
        server.ask("DELETE", f"/edits/{edit['id']}")
    assert not any("cheval" in text[:10] for text in origins(server))
