import socket
import subprocess
import sysconfig
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import pytest
import urllib3

from corpusprep import CorpusprepError
from corpusprep.gazetteer import harvest, sparql

DATA = """
@prefix rdfs: <http://www.w3.org/2000/01/rdf-schema#> . @prefix : <http://example.org/> .
@prefix dbo: <http://dbpedia.org/ontology/> . @prefix dbr: <http://dbpedia.org/resource/> .
@prefix wd: <http://www.wikidata.org/entity/> . @prefix wdt: <http://www.wikidata.org/prop/direct/> .
:a a dbo:PopulatedPlace ; dbo:country dbr:Canada ; rdfs:label "Hope, British Columbia"@en .
:b a dbo:PopulatedPlace ; dbo:country dbr:Canada ; rdfs:label "Quebec City"@en, "Québec (ville)"@fr, "Stadt"@de .
:c a dbo:PopulatedPlace ; dbo:country dbr:France ; rdfs:label "Lyon"@fr .
:d wdt:P17 wd:Q16 ; wdt:P31 :town ; rdfs:label "Gaspé"@fr . :town wdt:P279 wd:Q486972 .
"""
PLACES = {"Hope": None, "Quebec City": "Québec", "Québec": "Quebec City"}


@pytest.fixture(scope="module")
def endpoint():
    with socket.create_server(("127.0.0.1", 0)) as free:
        address = f"127.0.0.1:{free.getsockname()[1]}"
    with subprocess.Popen([Path(sysconfig.get_path("scripts"), "oxigraph"), "serve", "--bind", address]) as server:
        try:
            patience = urllib3.Retry(20, backoff_factor=0.05, backoff_max=1)
            headers = {"Content-Type": "text/turtle"}
            urllib3.request(
                "POST", f"http://{address}/store?default", body=DATA.encode(), headers=headers, retries=patience
            )
            yield f"http://{address}/query"
        finally:
            server.terminate()


def twins(gazetteer):
    return {row["name"]: row["twin"] for row in gazetteer.table.to_pylist()}


def test_the_built_in_queries_page_by_page(endpoint, tmp_path, monkeypatch):
    monkeypatch.setattr(sparql, "PAGE", 2)
    assert twins(harvest(endpoint, tmp_path / "g")) == PLACES
    assert twins(harvest(endpoint, tmp_path / "g", query="wikidata")) == {"Gaspé": None}


def test_a_busy_endpoint_is_asked_again(endpoint, tmp_path):
    statuses = [503, 429]

    class Busy(BaseHTTPRequestHandler):
        def do_GET(self):
            answer = urllib3.request("GET", endpoint + self.path[1:], headers={"Accept": self.headers["Accept"]})
            self.send_response(statuses.pop() if statuses else 200)
            self.end_headers()
            self.wfile.write(answer.data)

    with HTTPServer(("127.0.0.1", 0), Busy) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        assert twins(harvest(f"http://127.0.0.1:{server.server_port}/", tmp_path / "g")) == PLACES
        server.shutdown()
    assert not statuses


@pytest.mark.parametrize("kind", ["json", "xml", "tsv"])
def test_saved_results(endpoint, tmp_path, kind):
    query = (
        "SELECT ?place ?label { ?place ?p <http://dbpedia.org/resource/Canada> ; ?q ?label FILTER isLiteral(?label) }"
    )
    accept = "text/tab-separated-values" if kind == "tsv" else f"application/sparql-results+{kind}"
    answer = urllib3.request("GET", endpoint, fields={"query": query}, headers={"Accept": accept})
    (tmp_path / f"result.{kind}").write_bytes(answer.data)
    assert twins(harvest(tmp_path / f"result.{kind}", tmp_path / "g")) == PLACES


def test_a_bad_query_is_reported(endpoint, tmp_path):
    (tmp_path / "query").write_text("SELECT nothing")
    with pytest.raises(CorpusprepError, match="gave no SPARQL results: status 400"):
        harvest(endpoint, tmp_path / "g", query=str(tmp_path / "query"))
