import subprocess
import sys

import pytest
import urllib3


class Server:
    """`corpusprep serve` in a process of its own, on a free port."""

    def __init__(self, model, *options):
        command = [sys.executable, "-m", "corpusprep", "serve", model, "--port", "0", *options]
        self.process = subprocess.Popen(list(map(str, command)), stderr=subprocess.PIPE, encoding="utf-8")
        said = next((line for line in self.process.stderr if line.startswith("Serving")), "it did not start")
        self.url = said.rpartition(" at ")[2].strip()
        self._pool = urllib3.PoolManager(retries=False, timeout=120, maxsize=8)

    def ask(self, method, path, **options):
        return self._pool.request(method, self.url + path, **options)

    def post(self, path, **body):
        response = self.ask("POST", path, json=body)
        assert response.status == 200, response.data
        return response.json()

    def translate(self, text, to="fr", **options):
        return self.post("/translate", text=text, to=to, **options)["text"]

    def stop(self):
        self.process.terminate()
        assert "Traceback" not in self.process.communicate()[1]


@pytest.fixture
def start():
    """Starts servers, and stops those that still run at the end."""
    servers = []
    yield lambda *args: servers.append(Server(*args)) or servers[-1]
    for server in servers:
        if server.process.poll() is None:
            server.stop()
        server.process.stderr.close()


@pytest.fixture(scope="session")
def teletype_server(teletype_model, tmp_path_factory):
    server = Server(teletype_model, "--edits", tmp_path_factory.mktemp("edits") / "edits.sqlite")
    yield server
    server.stop()


@pytest.fixture
def server(teletype_server):
    """One server for many tests, each of which starts with no edits."""
    for edit in teletype_server.ask("GET", "/edits").json()["edits"]:
        teletype_server.ask("DELETE", f"/edits/{edit['id']}")
    return teletype_server
