import json

import pytest
from lxml import etree

FROST = {"source": "Frost will give 5 cm of snow and 20 mm of rain.", "to": "fr"}
REVISED = "Le gel donnera 20 mm de pluie et 5 cm de neige."


def test_both_directions_text_batches_and_bulletins(server, examples):
    assert server.ask("GET", "/health").json()["directions"] == [["en", "fr"], ["fr", "en"]]
    assert server.translate("DRINK PLENTY OF WATER.") == "Buvez beaucoup d'eau."
    batch = server.post("/translate/batch", texts=["Buvez beaucoup d'eau.", ""], to="en")["translations"]
    assert [found["text"] for found in batch] == ["Drink plenty of water.", ""]
    bulletin = server.post("/translate", text=(examples / "bulletin.txt").read_text(), to="fr")
    assert bulletin["mtcn"].startswith("MTCN01 CWUL 121530\n")
    assert [(found["block"], found["origin"]) for found in bulletin["sentences"]] == [
        (0, "memory"),
        (0, "memory"),
        (0, "near-match"),
        (1, "memory"),
        (1, "memory"),
    ]
    assert {"/translate", "/edits", "/effort"} < set(server.ask("GET", "/openapi.json").json()["paths"])


def test_a_sentence_comes_with_its_warnings(server):
    [sentence] = server.post("/translate", text="THE SNWO WILL END NEAR PENGUINS.", to="fr")["sentences"]
    assert [(flag["kind"], flag["text"]) for flag in sentence["warnings"]] == [
        ("unknown-word", "SNWO"),
        ("unknown-word", "PENGUINS"),
        ("spelling", "SNWO"),
    ]


def test_the_writing_aid_marks_words_but_no_value_or_address(server):
    text = "MTCN01 CWUL 121530\nHEADER=WW\n>>1>> 😀 Heavy snwo and twenty centimetres of penguins on Monday, see www.example.org/qq."
    marks = server.post("/check", text=text, to="fr")
    found = {text[mark["start"] : mark["end"]]: (mark["kind"], mark["suggestions"][:1]) for mark in marks}
    assert found == {
        "snwo": ("spelling", ["snow"]),
        "and": ("unknown-word", []),
        "penguins": ("unknown-word", []),
        "see": ("unknown-word", []),
    }


def test_an_edit_is_reused_with_other_numbers_until_it_is_withdrawn(server):
    other = "FROST WILL GIVE 12.5 CM OF SNOW AND 3 MM OF RAIN."
    before = server.translate(other)
    first = server.post("/edits", **FROST, edited=REVISED)
    second = server.post("/edits", **FROST, edited="LE GEL : 5 CM, PUIS 20 MM.")
    assert server.translate(other) == "LE GEL : 12,5 CM, PUIS 3 MM."
    assert server.translate(other, edits=False) == before
    assert [edit["id"] for edit in server.ask("GET", "/edits").json()["edits"]] == [second["id"], first["id"]]
    server.ask("DELETE", f"/edits/{second['id']}")
    assert server.translate(other) == "Le gel donnera 3 mm de pluie et 12,5 cm de neige."
    assert [server.ask("DELETE", f"/edits/{first['id']}").status for _ in range(2)] == [200, 404]
    assert server.translate(other) == before


@pytest.mark.parametrize(
    ("old", "new", "can_insist"), [("5 cm", "50 cm", False), ("20 mm", "20 cm", False), ("20 mm de", "de la", True)]
)
def test_an_edit_whose_values_differ_is_queried_and_not_learnt(server, old, new, can_insist):
    edit = FROST | {"edited": REVISED.replace(old, new)}
    response = server.ask("POST", "/edits", json=edit)
    assert (response.status, response.json()["can_insist"]) == (409, can_insist)
    assert old.split()[0] in response.json()["values"]
    assert server.ask("GET", "/edits").json()["total"] == 0
    assert server.ask("POST", "/edits", json=edit | {"insist": True}).status == (200 if can_insist else 409)
    assert (server.translate(FROST["source"]) == edit["edited"]) == can_insist
    assert "30 mm" in server.translate(FROST["source"].replace("20", "30"))


def test_an_edit_of_several_sentences_teaches_each_unless_their_values_cross(server):
    server.post("/edits", source="Expect 5 cm. Stay home.", to="fr", edited="Prévoyez 5 cm. Restez chez vous.")
    server.post("/edits", source="Expect 5 mm. Stay dry.", to="fr", edited="Restez au sec. Prévoyez 5 mm.")
    assert server.translate("Stay home. Expect 9 cm.") == "Restez chez vous. Prévoyez 9 cm."
    assert server.translate("Expect 9 mm. Stay dry.") == "Restez au sec. Prévoyez 9 mm."
    assert "Prévoyez" not in server.translate("Stay dry.")


def test_effort_counts_changes_for_each_bulletin_and_the_agreement(server):
    shown = {"source": "A cloud.", "to": "fr", "shown": "Un nuage a été observé ce soir."}
    server.post("/edits", **shown, edited="Un nuage noir.", reviser="T1", document="a")
    server.post("/edits", **shown, edited="Le nuage a été aperçu ce soir.", reviser="T1", document="a")
    server.post("/edits", **shown, edited="Un nuage a été aperçu ce soir.", reviser="T2", document="a")
    server.post("/edits", **shown, edited=shown["shown"], reviser="T2", document="b")
    effort = server.ask("GET", "/effort").json()
    assert [(own["reviser"], own["bulletins"], own["changes_per_bulletin"]) for own in effort["revisers"]] == [
        ("T1", 1, 2),
        ("T2", 2, 0.5),
    ]
    assert effort["agreements"] == [
        {"revisers": ["T1", "T2"], "sentences": 1, "changes": [2, 1], "agreed": 1, "percent": pytest.approx(200 / 3)}
    ]


def test_text_stays_text_in_tmx(server):
    nasty = "</seg><b>x</b> & ]]> \x01=1+1"
    server.post("/edits", source="Look.", to="fr", edited=nasty)
    sentences = [{"block": 0, "source": "Look.", "text": nasty}]
    download = server.ask(
        "POST", "/download", json={"text": "Look.", "to": "fr", "format": "tmx", "sentences": sentences}
    )
    for response in (download, server.ask("GET", "/edits/export")):
        assert response.headers["Content-Disposition"].startswith("attachment")
        assert [seg.text for seg in etree.fromstring(response.data).iter("seg")] == [
            "Look.",
            nasty.replace("\x01", " "),
        ]


@pytest.mark.parametrize(
    "headers",
    [
        {"Origin": "http://example.org"},
        {"Origin": "null"},
        {"Origin": "http://127.0.0.1:1"},
        {"Host": "example.org"},
        {"Host": "localhost.example.org", "Origin": "http://localhost.example.org"},
        {"Sec-Fetch-Site": "cross-site"},
    ],
)
def test_another_site_can_neither_post_nor_read(server, headers):
    assert server.ask("POST", "/edits", json=FROST | {"edited": REVISED}, headers=headers).status == 403
    assert server.ask("GET", "/edits", headers=headers).status == 403
    assert server.ask("GET", "/edits", headers={"Origin": server.url}).json()["total"] == 0


@pytest.mark.parametrize(
    ("body", "status", "cause"),
    [
        (json.dumps({"text": "a" * 1_000_000}), 413, "at most 1,000,000 bytes"),
        (iter([b" " * 600_000] * 2), 413, "at most 1,000,000 bytes"),
        ('{"text": "a", "to": "de"}', 422, "fr or en, not de"),
        ('{"text": "\\ud800", "to": "fr"}', 422, "text:"),
        ('{"to": "fr"}', 422, "text: Field required"),
        ("{", 422, "JSON decode error"),
    ],
    ids=["large", "chunked", "language", "surrogate", "missing", "broken"],
)
def test_a_bad_request_gets_its_cause_in_json(server, body, status, cause):
    response = server.ask("POST", "/translate", body=body, headers={"Content-Type": "application/json"})
    assert response.status == status
    assert cause in response.json()["detail"]


def test_the_batch_client_answers_as_the_model_does(server, run, teletype_model, examples, tmp_path):
    (tmp_path / "lines.txt").write_text("DRINK PLENTY OF WATER.\n\nSNOW WILL END.\n" * 150)
    for file, form in (("lines.txt", "text"), (examples / "bulletin.txt", "mtcn")):
        remote = run("translate", "--server", server.url, file, "--to", "fr", "--format", form)
        assert remote.stdout == run("translate", teletype_model, file, "--to", "fr", "--format", form).stdout != ""
    assert "fr or en, not de" in run("translate", "--server", server.url, "--to", "de", stdin="Snow.").stderr
