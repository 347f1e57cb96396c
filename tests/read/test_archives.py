import bz2
import gzip
import lzma
import os

import pytest
from samples import PAIRS, SNOW, WIND, line_files, tarred, twins, zipped

from corpusprep import CorpusprepError, build_bitext

FILES = {name: text.encode() for name, text in line_files(PAIRS).items()}


@pytest.mark.parametrize(
    "files",
    [
        {"misnamed.txt": zipped({**FILES, "__MACOSX/._c.en": b"\0"})},
        {"a": tarred({f"../../{name}": content for name, content in FILES.items()})},
        {"a.zip": tarred(FILES, "w:xz")},
        {"c.en.gz": gzip.compress(FILES["c.en"]), "c.fr.xz": lzma.compress(FILES["c.fr"])},
        {"c.en.bz2": bz2.compress(FILES["c.en"]), "c.fr": FILES["c.fr"], ".DS_Store": b"\0"},
        {"a.tgz": tarred({"inner.zip": zipped(FILES)}, "w:gz")},
    ],
)
def test_archives_are_told_by_content(build, files, tmp_path):
    built = build(files)
    assert (built.pairs, built.rejects) == (PAIRS, [])
    assert {path.name for path in tmp_path.iterdir()} == {"in", "corpus"}


def test_broken_files_never_stop_a_build(build, tmp_path):
    nested = twins(WIND).encode()
    for _ in range(9):
        nested = gzip.compress(nested)
    cut = tarred({"a": twins(WIND, time="221200").encode(), "b": os.urandom(200_000)}, "w:gz")[:-50_000]
    (tmp_path / "in").mkdir()
    (tmp_path / "in/link").symlink_to("nowhere")
    (tmp_path / "in/loop").symlink_to(".")
    built = build(
        {
            "a": twins(SNOW),
            "b.zip": zipped(FILES)[:40],
            "c.tgz": cut,
            "deep": nested,
            "empty": "",
            "x.png": bytes(range(256)),
        }
    )
    assert built.pairs == [SNOW, WIND]
    assert {row["origin"]: row["reason"] for row in built.rejects} == {
        **dict.fromkeys(["in/b.zip", "in/c.tgz", "in/c.tgz/b", "in/deep", "in/link"], "unreadable"),
        **{"in/empty": "no-text", "in/x.png": "unknown-format"},
    }
    assert all(row["detail"] for row in built.rejects if row["reason"] == "unreadable")


def test_each_input_is_a_collection(write, tmp_path):
    folder = write(
        {
            "a/data.tsv": "\t".join(PAIRS[0]),
            "b/data.tsv": "\t".join(PAIRS[1]),
            "memo.tsv.gz": gzip.compress("\t".join(PAIRS[2]).encode()),
        }
    )
    inputs = [folder / "a/data.tsv", f"own={folder / 'b/data.tsv'}", folder / "memo.tsv.gz", folder / "memo.tsv.gz"]
    rows = build_bitext(inputs, tmp_path / "out").bitext
    assert rows["collection"].to_pylist() == ["data", "own", "memo"]
    assert len(set(rows["doc_id"].to_pylist())) == 3


def test_a_missing_input_is_an_error(tmp_path):
    with pytest.raises(CorpusprepError, match="nowhere: no such file"):
        build_bitext(tmp_path / "nowhere", tmp_path / "out")
