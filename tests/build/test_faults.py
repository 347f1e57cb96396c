import os
import shlex
import shutil
import signal
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from itertools import count

import psutil
import pytest
from faults import is_killed_at
from samples import PAIRS, day_of_warnings, line_files

from corpusprep import CorpusprepError, build_bitext, open_corpus

DAYS = {f"{day:02}": day_of_warnings(day) for day in range(1, 5)}


class Interruption(Exception):
    pass


@pytest.fixture(autouse=True)
def a_task_for_each_file(monkeypatch):
    monkeypatch.setattr("corpusprep.build.inventory._TASK_FILES", 1)


def everything(path):
    corpus = open_corpus(path)
    return corpus.bitext, corpus.documents, corpus.rejects, corpus.manifest, (path / "report.html").read_text()


def interrupted(inputs, output, stage, after, **options):
    def stop(name, done, _):
        if name.startswith(stage) and done == after:
            raise Interruption

    with pytest.raises(Interruption):
        build_bitext(inputs, output, jobs=1, progress=stop, **options)


def tasks_done(inputs, output, **options):
    """How many tasks a build needs to read, and how many to align."""
    totals = {}
    build_bitext(inputs, output, progress=lambda name, _, total: totals.update({name[:7]: total}), **options)
    return totals["Reading"], totals["Alignin"]


@pytest.mark.parametrize("append", [False, True])
def test_a_kill_at_any_moment_leaves_a_whole_corpus_and_the_next_run_finishes(write, tmp_path, append):
    output, folder = tmp_path / "corpus", write(dict(list(DAYS.items())[:2]))
    earlier = [folder / name for name in list(DAYS)[:2]]
    later = [write(DAYS) / name for name in DAYS]
    build_bitext(earlier, output, jobs=1)
    old = everything(output)
    build_bitext(later, output, jobs=1, append=append)
    new, outcomes = everything(output), set()
    for step in count(0, 17):
        build_bitext(earlier, output, jobs=1)
        if not is_killed_at(step, lambda: build_bitext(later, output, jobs=1, append=append)):
            break
        outcomes.add(is_old := everything(output) == old)
        if is_old:
            build_bitext(later, output, jobs=1, append=append)
        assert everything(output) == new
    assert outcomes == {True, False}
    assert {path.name for path in tmp_path.iterdir()} == {"in", "corpus"}


@pytest.mark.parametrize(("stage", "left"), [("Reading", (1, 4)), ("Aligning", (0, 1)), ("Writing", (0, 0))])
def test_a_build_resumes_with_another_number_of_jobs(write, tmp_path, stage, left):
    interrupted(folder := write(DAYS), tmp_path / "corpus", stage, 3)
    assert not (tmp_path / "corpus").exists()
    assert tasks_done(folder, tmp_path / "corpus", jobs=2) == left
    build_bitext(folder, tmp_path / "clean", jobs=1)
    assert everything(tmp_path / "corpus") == everything(tmp_path / "clean")


def test_an_input_that_changed_is_read_again_though_its_size_and_time_did_not(write, tmp_path):
    interrupted(folder := write(DAYS), tmp_path / "corpus", "Writing", 1)
    before = (folder / "02").stat()
    write({"02": DAYS["02"].replace("2 CM", "7 CM")})
    os.utime(folder / "02", ns=(before.st_atime_ns, before.st_mtime_ns))
    assert tasks_done(folder, tmp_path / "corpus", jobs=1) == (1, 4)
    assert "SNOW WILL GIVE 7 CM TONIGHT." in open_corpus(tmp_path / "corpus").bitext["src"].to_pylist()


@pytest.mark.parametrize("change", ["profile", "dictionary", "version", "bytes"])
def test_stale_or_torn_work_is_not_used(write, tmp_path, monkeypatch, change):
    options = {"profile": tmp_path / "own.toml", "dictionary": tmp_path / "words.tsv"}
    options["profile"].write_text('extends = "weather"')
    options["dictionary"].write_text("en\tfr\nsnow\tneige\n")
    interrupted(folder := write(DAYS), tmp_path / "corpus", "Writing", 1, **options)
    if change == "profile":
        options["profile"].write_text('extends = "weather"\nteletype = false')
    elif change == "dictionary":
        options["dictionary"].write_text("en\tfr\nwind\tvent\n")
    elif change == "version":
        for module in ("resuming", "reading", "recipe"):
            monkeypatch.setattr(f"corpusprep.build.{module}.code_digest", lambda: "later")
    else:
        next(tmp_path.glob(".corpus*/files/make_rows/*/rows.rows")).write_bytes(b"")
    expected = {"profile": (4, 4), "dictionary": (0, 4), "version": (4, 4), "bytes": (0, 1)}[change]
    assert tasks_done(folder, tmp_path / "corpus", jobs=1, **options) == expected


def test_two_builds_into_one_folder_do_not_mix(write, run, tmp_path):
    folder, rivals = write({**DAYS, **line_files(PAIRS)}), []

    def start_rival(stage, done, _):
        if stage == "Reading" and done == 1:
            rivals.append(run("build-bitext", folder / "c.en", folder / "c.fr", "-o", "corpus"))

    corpus = build_bitext([folder / "01", folder / "02"], tmp_path / "corpus", progress=start_rival)
    assert (rivals[0].returncode, len(corpus)) == (1, 12)
    assert "another run of corpusprep is writing" in rivals[0].stderr


def test_any_executor_serves(write, tmp_path):
    build_bitext(folder := write(DAYS), tmp_path / "one", jobs=1)
    with ThreadPoolExecutor(2) as threads:
        build_bitext(folder, tmp_path / "threads", scheduler=threads)
        with pytest.raises(CorpusprepError, match="either jobs or a scheduler"):
            build_bitext(folder, tmp_path / "threads", scheduler=threads, jobs=2)
    assert everything(tmp_path / "threads") == everything(tmp_path / "one")


@pytest.mark.parametrize(
    ("victim", "sent"), [("main", signal.SIGKILL), ("worker", signal.SIGKILL), ("all", signal.SIGINT)]
)
def test_no_worker_outlives_a_build_that_is_killed(write, tmp_path, victim, sent):
    write({f"{n}.tsv": "en\tfr\n" + "Snow.\tNeige.\n" * 400_000 for n in range(2)})
    command = [sys.executable, "-m", "corpusprep", "build-bitext", "in", "-o", "corpus", "--jobs", "2"]
    with subprocess.Popen(command, cwd=tmp_path, stderr=subprocess.PIPE, text=True, start_new_session=True) as build:
        while len(list(tmp_path.glob(".corpus*/files/read_files/*"))) < 2:
            assert build.poll() is None
            time.sleep(0.01)
        workers = psutil.Process(build.pid).children()
        os.kill({"main": build.pid, "worker": workers[0].pid, "all": -build.pid}[victim], sent)
        message = build.communicate(timeout=60)[1]  # which ends only when all workers have closed the pipe
    assert (len(workers), bool(build.returncode), "Traceback" in message) == (2, True, False)
    assert ("a worker was killed" in message) == (victim == "worker")
    assert not (tmp_path / "corpus").exists()


ON_A_SMALL_DISK = """
import os
from pathlib import Path
from corpusprep import CorpusprepError, build_bitext, export_corpus, open_corpus, split_corpus, write_report

def files():
    return {path: path.read_bytes() for path in Path("disk").glob("[!.f]*/**/*") if path.is_file()}

build_bitext("in/archive/concatenated", "disk/corpus")
split_corpus("disk/corpus", "disk/split")
export_corpus("disk/corpus", "disk/out/a.tmx", "tmx")
for job in (
    lambda: build_bitext("in", "disk/corpus", jobs=1), lambda: split_corpus("disk/corpus", "disk/split"),
    lambda: export_corpus("disk/corpus", "disk/out/a.tmx", "tmx"), lambda: write_report("disk/corpus"),
):
    before, room, failures = files(), os.statvfs("disk"), 0
    Path("disk/filler").write_bytes(bytes(size := room.f_bavail * room.f_bsize))
    while True:
        try:
            job()
            break
        except CorpusprepError as error:
            assert "was left as it was: no space left on device" in str(error), error
            assert files() == before
        failures += 1
        os.truncate("disk/filler", size := size - 12_000)
    os.remove("disk/filler")
    print(failures)
assert build_bitext("in", "elsewhere").bitext == open_corpus("disk/corpus").bitext
"""


def test_a_full_disk_leaves_the_earlier_output_whole(examples, tmp_path):
    shutil.copytree(examples / "archive", tmp_path / "in/archive")
    (tmp_path / "disk").mkdir()
    private = ["unshare", "--map-root-user", "--mount", "sh", "-c"]
    mount = "mount -t tmpfs -o size=2m tmpfs disk"
    if sys.platform != "linux" or subprocess.run([*private, mount], cwd=tmp_path, check=False).returncode:
        pytest.skip("a small disk cannot be mounted here")
    script = f"{mount} && {shlex.join([sys.executable, '-c', ON_A_SMALL_DISK])}"
    done = subprocess.run([*private, script], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert (done.returncode, done.stderr) == (0, "")
    assert all(map(int, done.stdout.split()))
