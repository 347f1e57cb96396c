import json
import subprocess
import sys

import pyarrow.parquet as pq
import pytest
from samples import EN, FR, PAIRS, line_files


def test_from_archive_to_export(run, examples, tmp_path):
    built = run("build-bitext", examples / "archive", "-o", "corpus")
    assert (built.returncode, built.stdout) == (0, "")
    assert all(words in built.stderr for words in ("no-discussion", "damaged files", "profile weather"))
    split = run("split", "corpus", "-o", "split", "--hard-test")
    assert all(words in split.stderr for words in ("test_random", "Held out 20", "smaller", "Set aside"))
    assert "All bitext" in run("stats", "corpus").stdout
    assert [row["name"] for row in json.loads(run("stats", "split", "--json").stdout)] == [
        "train",
        "tune",
        "test",
        "test_random",
    ]
    assert run("export", "split/test.parquet", "--format", "moses", "-o", "test").returncode == 0
    assert (
        len((tmp_path / "test.fr").read_text().splitlines())
        == pq.read_metadata(tmp_path / "split/test.parquet").num_rows
    )
    assert run("report", "corpus", "-o", "r.html").returncode == 0
    assert "BAFFIN" in (tmp_path / "r.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("options", "status"),
    [([], 0), (["--strict"], 1), (["--max-reject-rate", "0.3"], 1), (["--max-reject-rate", "0.4"], 0)],
)
def test_trouble_becomes_an_exit_status(run, write, options, status):
    done = run("build-bitext", write({**line_files(PAIRS), "x.zip": b"PK\x03\x04"}), "-o", "corpus", "--json", *options)
    assert done.returncode == status
    assert json.loads(done.stdout)["counts"]["files"] == {"read": 3, "kept": 2, "left_out": 1}


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("build-bitext in -o out", "photo.bin"),
        ("build-bitext in -o out --duplicates all", "'exact' or 'near'"),
        ("split in -o out", "in is not a corpus"),
        ("stats in/photo.bin", "photo.bin"),
        ("normalize --lang en missing", "missing: No such file"),
        ("repair --lang en --profile general", "no [repair] table"),
    ],
)
def test_a_mistake_gets_one_message(run, write, command, message):
    write({"photo.bin": bytes(range(256))})
    done = run(*command.split())
    assert done.returncode == 1
    assert message in done.stderr


def test_text_commands_answer_line_for_line(run):
    assert run("repair", "--lang", "fr", "--word", "Finhaut", stdin="AEND\n\nENDHAUT").stdout == "AFIN\n\nFINHAUT\n"
    assert run("normalize", "--lang", "en", stdin="Ten cm.\n\n").stdout == "__NUM__ cm .\n\n"
    explained = run("normalize", "--lang", "en", "--profile", "weather", "--explain", stdin="Pea size hail").stdout
    assert explained.startswith("__NUM__ MM HAIL\n  rewrite hail-pea: 'Pea size' -> '6 mm'\n")


def test_align(run, write, tmp_path):
    write({"a": f"{EN[0]}\n\n{EN[1]}\n{EN[2]}\n", "b": f"{FR[0]}\n\n{FR[1]} {FR[2]}\n".encode("cp1252")})
    assert run("align", "in/a", "in/b").stdout == "0\t0\n2,3\t2\n"
    assert run("align", "in/a", "in/b", "--format", "tsv", "--src", "en", "--tgt", "fr").stdout.startswith(
        f"{EN[0]}\t{FR[0]}\t0.9"
    )
    run("align", "in/a", "in/b", "-o", "x.parquet")
    assert pq.read_table(tmp_path / "x.parquet")["src_lines"].to_pylist() == [[0], [2, 3]]


def test_the_shared_cases(shared):
    kinds = ["sentences", "spellings", "values", "deserialize", "clean", "repair", "files"]
    done = subprocess.run(
        [sys.executable, shared / "tools/check_cases.py", shared / "cases", *kinds],
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout
