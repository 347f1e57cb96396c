import os
import signal
import socket
import sys

import pytest
from samples import day_of_warnings

from corpusprep import CorpusprepError, build_bitext, open_corpus

distributed = pytest.importorskip("distributed")

DAYS = {f"{day:02}": day_of_warnings(day) for day in range(1, 13)}


@pytest.fixture(scope="module")
def client():
    options = {"host": "127.0.0.1", "dashboard_address": None, "worker_dashboard_address": "127.0.0.1:0"}
    with (
        distributed.LocalCluster(n_workers=2, threads_per_worker=1, **options) as cluster,
        distributed.Client(cluster, set_as_default=False) as client,
    ):
        yield client


def tables(corpus):
    return corpus.bitext, corpus.documents, corpus.rejects, corpus.manifest


def test_one_job_two_jobs_and_a_cluster_that_loses_a_worker_write_the_same(client, write, tmp_path, monkeypatch):
    monkeypatch.setattr("corpusprep.build.inventory._TASK_FILES", 1)
    folder, killed = write(DAYS), []

    def kill_a_busy_worker(stage, done, _):
        if stage.startswith("Aligning") and done == 0 and not killed:
            client.register_plugin(Assassin(tmp_path / "killed"))
            killed.append(True)

    class Assassin(distributed.WorkerPlugin):
        def __init__(self, mark):
            self.mark = mark

        def transition(self, key, start, finish, **_):
            if finish == "executing" and not self.mark.exists():
                self.mark.touch()
                os.kill(os.getpid(), signal.SIGKILL)

    one, two = (build_bitext(folder, tmp_path / f"{jobs}", jobs=jobs) for jobs in (1, 2))
    address = client.scheduler.address
    clustered = build_bitext(folder, tmp_path / "dask", scheduler=address, progress=kill_a_busy_worker)
    assert (tmp_path / "killed").exists()
    assert tables(one) == tables(two) == tables(clustered)
    assert len(one) == 72


def test_the_command_appends_on_a_cluster(client, write, run, tmp_path):
    build_bitext(write({"01": DAYS["01"]}), tmp_path / "corpus")
    write(DAYS)
    done = run("build-bitext", "in", "-o", "corpus", "--append", "--scheduler", client.scheduler.address)
    assert (done.returncode, len(open_corpus(tmp_path / "corpus"))) == (0, 72)


def test_a_worker_with_another_version_is_refused(client, write, tmp_path, monkeypatch):
    monkeypatch.setattr("corpusprep.build.resuming.code_digest", lambda: "later")
    with pytest.raises(CorpusprepError, match="a worker has another version"):
        build_bitext(write(DAYS), tmp_path / "corpus", scheduler=client.scheduler.address)


def test_an_input_that_a_worker_lacks_stops_the_build(client, write, tmp_path):
    def hide(stage, *_):
        if stage == "Reading":
            (tmp_path / "in/05").unlink(missing_ok=True)

    with pytest.raises(FileNotFoundError, match=r"in/05 has gone .* a worker does not see"):
        build_bitext(write(DAYS), tmp_path / "corpus", scheduler=client.scheduler.address, progress=hide)


def test_a_scheduler_that_does_not_answer(write, tmp_path, monkeypatch):
    monkeypatch.setattr("corpusprep.build.cluster._SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        with pytest.raises(CorpusprepError, match="no Dask scheduler answers at tcp://127"):
            build_bitext(write(DAYS), tmp_path / "corpus", scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")


def test_without_dask_the_message_names_the_extra(write, tmp_path, monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(CorpusprepError, match=r"\[dask\]"):
        build_bitext(write(DAYS), tmp_path / "corpus", scheduler="unused")
