import os
import random
import subprocess
import sys
from pathlib import Path

import pytest
import weather_talk
from hypothesis import settings

from corpusprep import build_bitext
from corpusprep.mt import train_model

os.environ["OMP_NUM_THREADS"] = "1"  # torch's threads would spin against the other tests' processes
settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=200)
settings.load_profile("seeded")


@pytest.fixture
def write(tmp_path):
    """Writes files, by their names, into one input folder."""

    def write(files):
        for name, content in files.items():
            path = tmp_path / "in" / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / "in"

    return write


@pytest.fixture
def build(write, tmp_path):
    """Builds a corpus from files, and checks that its counts add up."""

    def build(files, **options):
        corpus = build_bitext(write(files), tmp_path / "corpus", **{"jobs": 1, **options})
        for counts in corpus.manifest["counts"].values():
            assert counts["read"] == counts["kept"] + counts["left_out"]
        return Built(corpus)

    return build


class Built:
    def __init__(self, corpus):
        self.corpus, self.manifest = corpus, corpus.manifest
        self.rows, self.rejects = corpus.bitext.to_pylist(), corpus.rejects.to_pylist()
        self.pairs = [(row["src"], row["tgt"]) for row in self.rows]
        self.reasons = [row["reason"] for row in self.rejects]
        self.metas = [{item["key"]: item["value"] for item in row["meta"]} for row in self.rows]
        self.dates = [row["issued"] and f"{row['issued']:%Y-%m-%d %H:%M}" for row in self.rows]


@pytest.fixture
def run(tmp_path):
    """Runs the command line in a process of its own."""

    def run(*args, stdin=""):
        command = [sys.executable, "-m", "corpusprep", *map(str, args)]
        done = subprocess.run(command, input=stdin, capture_output=True, encoding="utf-8", cwd=tmp_path, check=False)
        assert "Traceback" not in done.stderr
        return done

    return run


@pytest.fixture(scope="session")
def examples():
    return Path(__file__).parents[1] / "examples"


@pytest.fixture(scope="session")
def shared():
    """Other people's data, which is not part of the project."""
    folder = Path(__file__).parents[2] / "shared"
    if not (folder / "data").is_dir():
        pytest.skip("the shared data is absent")
    return folder


@pytest.fixture(scope="session")
def novel():
    """Sentences of an invented language, and their word-for-word translations into one with another alphabet."""
    rng = random.Random(0)
    src_words, tgt_words = (
        ["".join(rng.choices(letters, k=rng.randint(2, 9))) for _ in range(900)]
        for letters in ("aeioubdglmnrst", "אבגדהוזחטכלמנס")
    )

    def novel(count, seed=0):
        rng = random.Random(seed)
        sentences = [
            rng.choices(range(900), [1 / rank for rank in range(3, 903)], k=rng.randint(4, 25)) for _ in range(count)
        ]
        return tuple(
            [" ".join(words[word] for word in sentence) + "." for sentence in sentences]
            for words in (src_words, tgt_words)
        )

    return novel


@pytest.fixture(scope="session")
def talk_model(tmp_path_factory):
    """A phrase-based model of `weather_talk` in both directions, under the general profile."""
    folder = tmp_path_factory.mktemp("talk")
    return train_model(weather_talk.corpus_of(weather_talk.pairs(900), folder), folder / "model").model.path


@pytest.fixture(scope="session")
def teletype_model(tmp_path_factory, examples):
    """A model of the example archive, under the weather profile."""
    folder = tmp_path_factory.mktemp("teletype")
    return train_model(build_bitext(examples / "archive", folder / "corpus", jobs=1), folder / "model").model.path
