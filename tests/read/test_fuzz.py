"""Damage a sample of each format at random. For a longer run, set FUZZ_ROUNDS; FUZZ_SAMPLES adds a folder of files."""

import gzip
import os
import random
import re
import traceback
from pathlib import Path

import pytest
from samples import PAIRS, SNOW, WIND, line_files, mtcn, tarred, twins, zipped

from corpusprep import CorpusprepError, split_corpus
from corpusprep.read import files as reading

EN, FR = PAIRS[0]
INFO = "<info><language>{}</language><description>{}</description><instruction>{}</instruction><area><polygon>1,2 3,4</polygon></area></info>"
ALERT = f"<alert><identifier>a</identifier><sent>2015-01-02T03:04:05-05:00</sent><status>Actual</status>{INFO.format('en-CA', SNOW[0], WIND[0])}{INFO.format('fr-CA', SNOW[1], WIND[1])}</alert>"
ENTRY = '<entry><id>{}</id><updated>2015-01-02T03:04:05Z</updated><category term="language={}"/><summary>Description: {}&lt;br&gt;Area: x</summary></entry>'
SAMPLES = {
    "bulletins_20111122": twins(SNOW) + "\x01\r\r\n001\r\r\nFPCN11 CWUL 221000 AAA\r\r\nSUNNY.\r\r\nEND/X\r\r\n$$$$\x03",
    "a.mbox": "".join(f"From a@b Tue Nov 22 11:30:00 2011\nDate: Tue, 22 Nov 2011 11:30:00 +0000\nContent-Type: text/plain; charset=utf-8\nSubject: x\n\n{mtcn(text)}\n" for text in SNOW),
    "cap.xml": ALERT,
    "feed.xml": f'<feed xml:lang="en-ca">{ENTRY.format("t/1", "en-CA", SNOW[0])}{ENTRY.format("t/1", "fr-CA", SNOW[1])}{ENTRY.format("x_fc1:2", "", EN)}<entry><content>{ALERT}</content></entry></feed>',
    "city.xml": f'<siteData><location><name code="s1"/></location><dateTime name="forecastIssue" zone="UTC"><day name="lundi"/><timeStamp>20150102030405</timeStamp></dateTime><forecast><textSummary>{FR}</textSummary></forecast></siteData>',
    "rec.xml": f"<rec><record><id>nf1_e</id><type>WIND</type><issuetime>200601020304</issuetime><discussion>{WIND[0]}</discussion></record></rec>",
    "geo.json": f'{{"type": "FeatureCollection", "features": [{{"properties": {{"id": 1, "publication_datetime": "2025-01-02T03:04:05Z", "alert_text_en": "{EN}", "alert_text_fr": "{FR}"}}}}]}}',
    "a.tmx": f'<tmx><body><tu changedate="20200102T030405Z"><prop type="x">y</prop><tuv xml:lang="en-US"><seg><bpt i="1">b</bpt>{EN}<ph x="1"/></seg></tuv><tuv lang="fr"><seg><hi>{FR}</hi></seg></tuv></tu></body></tmx>',
    "a.xlf": f'<xliff><file source-language="en" target-language="fr"><trans-unit id="1"><source>{EN}</source><seg-source><mrk mtype="seg" mid="1">{EN}</mrk></seg-source><target state="final"><mrk mtype="seg" mid="1">{FR}</mrk></target></trans-unit></file></xliff>',
    "b.xlf": f'<xliff srcLang="en" trgLang="fr"><file><unit id="1"><originalData><data id="d">%s</data></originalData><segment><source>{EN}<ph dataRef="d"/><cp hex="41"/></source><target>{FR}</target></segment></unit></file></xliff>',
    "fr.po": f'msgid ""\nmsgstr "Language: fr\\n"\n\n#: a.c:1\n#, c-format\nmsgctxt "x"\nmsgid "{EN}"\nmsgid_plural "{EN}"\nmsgstr[0] "{FR}"\nmsgstr[1] "{FR}"\n',
    "a.csv": "doc;date;English;French\n" + "".join(f'd;1{n}/02/2024 3:04;"{en}";"{fr}"\n' for n, (en, fr) in enumerate(PAIRS, 2)),
    "a.tsv": "".join(f"{n}\t{en}\t{fr}\n" for n, (en, fr) in enumerate(PAIRS)),
    "a.jsonl": f'{{"translation": {{"en": "{EN}", "fr": "{FR}"}}, "date": "1er mai 2020", "n": [1.5]}}\n' * 2,
    "a.json": f'[{{"source": "{EN}", "target": "{FR}", "created": 1600000000}}, {{"source": "{EN}", "target": null}}]',
    "page.en.html": f'<html lang="en"><nav>x</nav><p id="a">{EN}</p><ul><li id="b">{SNOW[0]}</ul></html>',
    "page.fr.html": f'<html lang="fr"><p id="b">{SNOW[1]}<p id="a">{FR}',
    "note.en.md": f"---\na: b\n---\n# {EN}\n\n| a | b |\n|---|---|\n| {SNOW[0]} | `x` |\n",
    "note.fr.md": f"# {FR}\n\n- {SNOW[1]}\n",
    "text.en.txt": f"{EN} At 4:30 p.m.\nMonday, 1,200.5 mm.\n\n1. {SNOW[0]}",
    "text.fr.txt": f"{FR} À 16 h 30\nlundi, 1 200,5 mm.\n\n1. {SNOW[1]}",
    "word.en.docx": zipped({"word/document.xml": f"<document><p><pPr><pStyle val='T'/></pPr><t>{EN}</t></p></document>"}),
    "a.tar": tarred({"b.zip": zipped({"c.tsv.gz": gzip.compress(f"{EN}\t{FR}".encode(), mtime=0)})})[:1024],
    **line_files(PAIRS),
}  # fmt: skip
AWKWARD = [
    *(bytes([code]) for code in b"\0\x01\x03\t\n\r\"'\\<>&,;:|{}[]/-.0 \x85\xff"),
    *(b"<!--", b"<![CDATA[", b"<?x?>", b"&#0;", b"&#xD800;", b"\\ud800", b"\\u0000", b"null", b"1e999", b"9" * 30, b"0000", b"9999", b"\xef\xbb\xbf"),
    *(text.encode() for text in ("٣", "²", "İ", "ß", "\u2028", "\u0301", "\xa0", "。", "Ã©", "😀", "__NUM__", "\nEND\n")),
]  # fmt: skip
PIECE = re.compile(rb"<[^<>]*>|\w+|\s+|.", re.DOTALL)
# What a parser raises when it has not thought of something, as opposed to when it refuses a file.
OVERSIGHTS = (LookupError, TypeError, AttributeError, AssertionError, NameError, ArithmeticError)


def damaged(data, others, rng):
    pieces = PIECE.findall(data)
    for _ in range(rng.choice([0, 1, 1, 2, 3, 8])):
        start = rng.randrange(len(pieces) + 1)
        span = slice(start, start + rng.choice([0, 1, 1, 1, 3, 10, len(pieces)]))
        foreign = PIECE.findall(rng.choice(others))
        pieces[span] = rng.choice(
            [[], [rng.choice(AWKWARD)], [rng.choice(AWKWARD)], pieces[span][:20] * rng.choice([2, 50]), rng.sample(foreign, min(len(foreign), 2))]
        )  # fmt: skip
    return b"".join(pieces)


@pytest.fixture(scope="module")
def samples():
    found = {name: text.encode() if isinstance(text, str) else text for name, text in SAMPLES.items()}
    more = sorted(Path(os.environ["FUZZ_SAMPLES"]).rglob("*")) if "FUZZ_SAMPLES" in os.environ else []
    return found | {f"{path.parent.name}/{path.name}": path.read_bytes()[:20_000] for path in more if path.is_file()}


@pytest.mark.parametrize("seed", range(int(os.environ.get("FUZZ_ROUNDS", "2"))))
def test_damage_costs_no_more_than_its_file_and_all_is_accounted_for(samples, build, tmp_path, monkeypatch, seed):
    rng, others, oversights, unreadable = random.Random(seed), list(samples.values()), [], reading._unreadable

    def note_oversight(error):
        frame = traceback.extract_tb(error.__traceback__)[-1]
        is_ours = f"corpusprep{os.sep}formats" in frame.filename
        if isinstance(error, OVERSIGHTS) or (is_ours and not isinstance(error, CorpusprepError | OSError)):
            oversights.append(f"{frame.filename}:{frame.lineno}: {error!r}")
        return unreadable(error)

    monkeypatch.setattr(reading, "_unreadable", note_oversight)
    files = {f"{n}/{name}": damaged(data, others, rng) for n in range(15) for name, data in samples.items()}
    settings = {
        "reading": {"tags": rng.choice(["strip", "keep"])},
        "filters": {"duplicates": rng.choice(["off", "near"])},
    }
    built = build(files, profile=["general", "weather"][seed % 2], settings=settings)
    assert not set(oversights)
    assert not any(re.search("[\0\n\r]", src + tgt) or not (src and tgt) for src, tgt in built.pairs)
    assert len(split_corpus(built.corpus, tmp_path / "split")["train"])
