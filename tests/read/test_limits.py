import gzip
import io
import subprocess
import sys
import tarfile

import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from samples import PAIRS, SNOW, WIND, line_files, mtcn, tarred, twins, zipped

from corpusprep import open_corpus
from corpusprep.formats import limits

MEGABYTE = 1 << 20


def swollen(start, filler, megabytes):
    """A gzip file may be many joined, so a bomb is quickly made."""
    return gzip.compress(start.encode()) + gzip.compress(filler.encode() * (MEGABYTE // len(filler))) * megabytes


@pytest.mark.skipif(sys.platform != "linux", reason="other systems count memory otherwise")
def test_bombs_are_refused_under_a_cap_on_memory(write, tmp_path):
    header = tarfile.TarInfo("././@LongLink")
    header.type, header.size = tarfile.GNUTYPE_LONGNAME, 4 << 30
    bombs = {
        "zeros.gz": (swollen("", "\0", 20_000), "unpacks to over 1,073,741,824 bytes and 500 times its size"),
        "header.tgz": (gzip.compress(header.tobuf(tarfile.GNU_FORMAT)) + swollen("", "a", 4000), "a header"),
        "a.tsv.gz": (swollen("en\tfr\nSnow.\t", "a", 60), "line 2 is over the limit of 50,000,000 characters"),
        "a.en.gz": (swollen("", "a" * 100_000 + "\n", 60), "run of up to 5,000 lines"),
        "a.en.txt.gz": (swollen("", "Snow. ", 60), "the document is over"),
        "a.tmx.gz": (swollen("<tmx>\n<tu><seg>", "a", 60), "the element at line 2 is over"),
        "a.json.gz": (swollen('[{"en": "', "a", 60), "an item"),
        "a.po.gz": (swollen('msgid "a"\nmsgstr ""\n', f'"{"a" * 9000}"\n', 60), "an entry is over"),
        "a.mbox.gz": (swollen("From: a\nTo: b\n\n", "a", 60), "a message is over"),
        "bulletin.gz": (swollen("FPCN11 CWUL 011000\n", "A", 60), "from line 1 to the next bulletin is over"),
    }
    write({"good.tsv": "\t".join(PAIRS[0]), **{name: content for name, (content, _) in bombs.items()}})
    command = f"ulimit -d 2000000 && exec '{sys.executable}' -m corpusprep build-bitext in -o corpus --jobs 1"
    # A child's peak starts from its parent's size, so a small process has to stand between.
    peak = "import os, resource, sys; print(os.system(sys.argv[1]), resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
    status, kilobytes = map(int, subprocess.check_output([sys.executable, "-c", peak, command], cwd=tmp_path).split())
    assert status == 0
    assert kilobytes < 1_000_000
    details = {row["origin"]: row["detail"] for row in open_corpus(tmp_path / "corpus").rejects.to_pylist()}
    assert details.keys() == {f"in/{name}" for name in bombs}
    for name, (_, message) in bombs.items():
        assert message in details[f"in/{name}"]


def repeating_table():
    file, text = io.BytesIO(), pa.DictionaryArray.from_arrays([0] * 2000, ["snow " * 2000])
    pq.write_table(pa.table({"en": text, "fr": text}), file, compression="zstd")
    return file.getvalue()


@pytest.mark.parametrize(
    "bomb",
    [
        lambda: zipped({f"{n}": bytes(MEGABYTE) for n in range(8)}),
        lambda: tarred({f"{n}": bytes(MEGABYTE) for n in range(8)}, "w:xz"),
        lambda: tarred({f".git/{n}": bytes(MEGABYTE) for n in range(8)}, "w:xz"),
        lambda: zipped(dict.fromkeys("abcdefgh", zipped(dict.fromkeys("abcdefgh", zipped({"x": bytes(100_000)}))))),
        lambda: zipped({"word/document.xml": b"<a/>" * 2 * MEGABYTE}),
        repeating_table,
    ],
)
def test_an_input_has_one_budget_for_all_its_parts(build, monkeypatch, bomb):
    for module in ("formats.limits", "read.files"):
        monkeypatch.setattr(f"corpusprep.{module}.FREE_BYTES", 2 * MEGABYTE)
    refused = [row for row in build({"bomb": bomb(), **line_files(PAIRS)}).rejects if row["reason"] == "unreadable"]
    assert [(row["origin"], "times its size" in row["detail"]) for row in refused] == [("in/bomb", True)]


def test_a_sentence_over_the_limit_costs_only_its_own_row(build):
    longest = tuple((f"{text} " * 5000)[: limits.LONGEST_SENTENCE - 1].replace(".", ",") + "." for text in PAIRS[0])
    over = tuple(f"A{text}" for text in longest)
    documents = {f"a.{lang}.txt": f"{PAIRS[2][side]}\n\n{over[side]}" for side, lang in enumerate(("en", "fr"))}
    built = build({**documents, **line_files([PAIRS[1], over, longest])})
    assert (built.pairs, built.reasons) == ([PAIRS[2], PAIRS[1], longest], ["too-long"] * 2)


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.en.html", lambda depth: "<p>Snow.</p>" + "<div>" * 20 * depth + "Deep."),
        ("a.en.md", lambda depth: "Snow.\n\n" + ">" * depth + " Deep."),
    ],
)
def test_markup_is_read_to_its_depth_or_refused(build, name, text):
    assert build({name: text(90), **line_files(PAIRS)}).rejects[0]["src"] == "Snow.\nDeep."
    assert build({name: text(110)}).rejects[0]["detail"] == "it is nested deeper than the limit"


def test_data_that_is_too_deep_costs_only_its_record(build):
    row = f'{{"en": "{PAIRS[0][0]}", "fr": "{PAIRS[0][1]}"}}\n'
    unit = '<tu><tuv lang="en"><seg>{}</seg></tuv><tuv lang="fr"><seg>{}</seg></tuv></tu>'
    files = {
        "a.jsonl": row + "[" * 100_000 + "\n",
        "b.tmx": f"<tmx>{unit.format('<hi>' * 300 + '</hi>' * 300, '')}{unit.format(*PAIRS[1])}</tmx>",
    }
    built = build(files)
    assert (built.pairs, built.reasons) == (PAIRS[:2], ["malformed"] * 2)


@pytest.mark.parametrize(
    "fault", ["Date: 22 Nov " + "9" * 30 + " 11:30:00 +0000\n\nHello.", "Content-Type: message/rfc822\n\n" * 2000]
)
def test_a_bad_message_costs_no_other(build, fault):
    messages = [fault, *(f"Subject: x\n\n{mtcn(text)}" for text in SNOW)]
    built = build({"box": "".join(f"From a@b Tue Nov 22 11:30:00 2011\nFrom: a@b\n{text}\n" for text in messages)})
    assert (built.pairs, [row["origin"] for row in built.rejects]) == ([SNOW], ["in/box, message 1"])


def test_a_json_array_that_is_cut_short_keeps_its_whole_items(build):
    items = ", ".join(f'{{"en": "{src}", "fr": "{tgt}"}}' for src, tgt in PAIRS)
    built = build({"a.json": f"[{items}"[:-9]})
    assert (built.pairs, [row["origin"] for row in built.rejects]) == (PAIRS[:2], ["in/a.json, item 3"])


@pytest.mark.parametrize("ending", ["\n", "\r", "\r\n", "\r\r\n"])
def test_bulletins_stream_whatever_their_line_ending(build, monkeypatch, ending):
    files = {"a": (twins(SNOW) + twins(WIND, time="221200")).replace("\n", ending)}
    whole = build(files).rows
    monkeypatch.setattr("corpusprep.formats.source._BLOCK", 7)
    monkeypatch.setattr(
        "corpusprep.formats.framing.check_length", lambda size, what: limits.check_length(size, what, 200)
    )
    assert (build({}).rows, len(whole)) == (whole, 2)
