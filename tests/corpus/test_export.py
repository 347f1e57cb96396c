import json

import openpyxl
import pytest
from lxml import etree, html
from samples import PAIRS

from corpusprep import CorpusprepError, build_bitext, export_corpus

HOSTILE = [
    (
        '=HYPERLINK("http://x") & the <script>alert(1)</script> end',
        '=LIEN("http://x") & la fin <script>alert(1)</script>',
    ),
    ('"Name it _x0041_," he said.', '"Nommez-le _x0041_", dit-il.'),
]


@pytest.fixture
def corpus(write, tmp_path):
    def table(year, pairs):
        return "".join(json.dumps({"date": f"{year}-06-01", "en": en, "fr": fr}) + "\n" for en, fr in pairs)

    folder = write(
        {"old.jsonl": table(2010, PAIRS), "<b>new.jsonl": table(2020, [*HOSTILE, ("<script>alert(2)</script>", "")])}
    )
    return build_bitext([folder / "old.jsonl", folder / "<b>new.jsonl"], tmp_path / "corpus")


@pytest.mark.parametrize("format", ["moses", "tsv", "jsonl", "tmx", "xlsx"])
def test_each_format_reads_back(corpus, tmp_path, format):
    assert export_corpus(corpus, tmp_path / f"out/x.{format}", format) == 5
    again = build_bitext(tmp_path / "out", tmp_path / "again").bitext
    assert again.select(["src", "tgt"]) == corpus.bitext.select(["src", "tgt"])
    assert (again["issued"] == corpus.bitext["issued"]) == (format in ("tmx", "xlsx"))


def test_the_layouts_that_other_tools_expect(corpus, tmp_path):
    for format in ("jsonl", "tmx", "xlsx"):
        export_corpus(corpus, tmp_path / f"x.{format}", format)
    assert json.loads((tmp_path / "x.jsonl").read_bytes().splitlines()[0]) == {
        "translation": dict(zip(("en", "fr"), PAIRS[0], strict=True))
    }
    required = {"creationtool", "creationtoolversion", "segtype", "o-tmf", "adminlang", "srclang", "datatype"}
    assert set(etree.parse(tmp_path / "x.tmx").find("header").attrib) == required
    cell = openpyxl.load_workbook(tmp_path / "x.xlsx").active["A5"]
    assert (cell.value, cell.data_type) == (HOSTILE[0][0], "s")


def test_rows_can_be_selected(corpus, examples, tmp_path):
    assert export_corpus(corpus, tmp_path / "x", "tsv", collections=["old"]) == 3
    assert export_corpus(corpus, tmp_path / "x", "tsv", dates="2015..", min_score=0.9) == 2
    aligned = build_bitext(examples / "archive", tmp_path / "weather")
    least = sorted(aligned.bitext["score"].to_pylist())[0] + 1e-6
    assert export_corpus(aligned, tmp_path / "x", "tsv", min_score=least, serialized=True) == len(aligned) - 1
    assert "__NUM__" in (tmp_path / "x").read_text()
    with pytest.raises(CorpusprepError, match="did you mean 'old'"):
        export_corpus(corpus, tmp_path / "x", "tsv", collections=["olde"])
    with pytest.raises(CorpusprepError, match="the corpus itself"):
        export_corpus(corpus, corpus.file, "tsv")


def test_the_report_is_self_contained_and_text_stays_text(corpus):
    page = html.parse(corpus.path / "report.html").getroot()
    assert not page.xpath("//script | //link | //*[@src or @href] | //td/b")
    assert all(
        text in page.text_content()
        for text in ("5 sentence pairs", "<script>alert(2)</script>", "<b>new", "Documents by year")
    )
