import csv
import io
import json
from datetime import date

import openpyxl
import pyarrow as pa
import pyarrow.parquet as pq
import pytest
from samples import EN, FR, PAIRS, line_files

from corpusprep import CorpusprepError

TRICKY = [*PAIRS, ('He said "stop", and left; fine.', 'Il a dit "stop", puis est parti; bien.'), ("None", "Aucun")]


def saved(rows, **dialect):
    text = io.StringIO()
    csv.writer(text, **dialect).writerows(rows)
    return text.getvalue()


def workbook(*sheets):
    book, data = openpyxl.Workbook(), io.BytesIO()
    for rows in sheets:
        sheet = book.create_sheet()
        for row in rows:
            sheet.append(row)
    book.save(data)
    return data.getvalue()


def parquet(rows):
    data = io.BytesIO()
    pq.write_table(pa.Table.from_pylist(rows), data)
    return data.getvalue()


HEADED, SWAPPED = [("en", "fr"), *TRICKY], [pair[::-1] for pair in TRICKY]
RECORDS = [{"id": number, "translation": {"fr": fr, "en": en}} for number, (en, fr) in enumerate(TRICKY)]
FILES = {
    "plain.csv": saved(HEADED),
    "excel.csv": saved([["Glossaire", ""], [], ["Français", "English"], *SWAPPED, ["", ""]], delimiter=";").encode(
        "cp1252"
    ),
    "sep.csv": "\ufeffsep=|\n" + saved([(" EN-us ", "French (Canada)"), *TRICKY], delimiter="|"),
    "mac.csv": saved([("text_en", "text_fr"), *TRICKY], lineterminator="\r"),
    "ids.csv": saved([("id_en", "text_en", "id_fr", "text_fr"), *((1, en, 2, fr) for en, fr in TRICKY)]),
    "corpus.en-fr": "".join(f"{en}\t{fr}\n" for en, fr in TRICKY),
    "roles.csv": saved([("Source", "Target"), *SWAPPED]),
    "headless.csv": saved(SWAPPED),
    "numbered.tsv": "".join(f"{number}\t{en}\t{fr}\n" for number, (en, fr) in enumerate(TRICKY)),
    "unicode.txt": saved([("anglais", "français"), *TRICKY], delimiter="\t").encode("utf-16"),
    "quoted.tsv": saved(HEADED, delimiter="\t", quoting=csv.QUOTE_ALL),
    "wrapped.tsv": saved([("en", "fr"), (EN[0].replace(" ", "\n", 1), FR[0]), *TRICKY[1:]], delimiter="\t"),
    "twice-headed.csv": saved([*HEADED[:3], *HEADED[:1], *HEADED[3:]]),
    "fast_align.txt": "".join(f"{en} ||| {fr}\n" for en, fr in TRICKY),
    "book.xlsx": workbook([["Title"], [], *HEADED[:3]], [("fra", "eng"), *SWAPPED[2:]]),
    "nested.jsonl": "".join(json.dumps(record) + "\n\n" for record in RECORDS),
    "mac.jsonl": "".join(json.dumps(record) + "\r" for record in RECORDS),
    "array.json": json.dumps([{"EN": en, "FR": fr} for en, fr in TRICKY], indent=1),
    "nested.parquet": parquet(RECORDS),
}


@pytest.mark.parametrize("name", FILES)
def test_tables_as_people_save_them(build, name):
    built = build({name: FILES[name]})
    assert (built.pairs, built.rejects, built.manifest["profile"]) == (TRICKY, [], "general")
    assert {row["score"] for row in built.rows} == {None}


@pytest.mark.parametrize(("name", "mark"), [("a.tsv", "\t"), ("a.csv", ",")])
def test_a_stray_quote_swallows_nothing(build, name, mark):
    pairs = [('"' + EN[0], FR[0]), *PAIRS[1:]]
    assert build({name: "".join(mark.join(pair) + "\n" for pair in [("en", "fr"), *pairs])}).pairs == pairs


@pytest.mark.parametrize(
    "files",
    [
        {"a.csv": f"en,fr\n{EN[0]},{FR[0]}\nOne, two,Un, deux\n"},
        {"a.jsonl": json.dumps({"en": EN[0], "fr": FR[0]}) + '\n{"en": "cut'},
    ],
)
def test_a_bad_row_costs_only_itself(build, files):
    built = build(files)
    assert (built.pairs, built.reasons) == (PAIRS[:1], ["malformed"])


def test_other_columns_become_meta_dates_and_documents(build):
    built = build(
        {
            "a.xlsx": workbook(
                [("doc_id", "Date", "en", "fr", "n"), *(("d", date(2024, 2, 1), *pair, 7) for pair in PAIRS)]
            )
        }
    )
    assert (set(built.dates), built.metas[0]) == ({"2024-02-01 00:00"}, {"doc_id": "d", "n": "7"})
    assert [row["position"] for row in built.rows] == [0, 1, 2]
    assert built.corpus.documents["pairs"].to_pylist() == [3]


@pytest.mark.parametrize(
    ("dates", "order", "issued"),
    [
        (["01/02/2024", "13/02/2024"], "auto", "2024-02-01 00:00"),
        (["01/02/2024", "01/13/2024"], "auto", "2024-01-02 00:00"),
        (["01/02/2024", "01/03/2024"], "day-first", "2024-02-01 00:00"),
        (["1.2.2024", ""], "auto", "2024-02-01 00:00"),
        (["2024/02/01", ""], "day-first", "2024-02-01 00:00"),
        (["1er févr. 2024", ""], "auto", "2024-02-01 00:00"),
        (["Feb 1, 2024 3:04 PM", ""], "auto", "2024-02-01 15:04"),
        (["2024-02-01T00:00:00-05:00", ""], "auto", "2024-02-01 05:00"),
        (["01/02/2024", "01/03/2024"], "auto", None),
        (["45323.5", ""], "auto", "2024-02-01 12:00"),
        (["1706745600", ""], "auto", "2024-02-01 00:00"),
        (["February", ""], "auto", None),
    ],
)
def test_dates_are_read_or_the_user_is_told(build, dates, order, issued):
    rows = [("date", "en", "fr"), *((day, *pair) for day, pair in zip(dates, PAIRS, strict=False))]
    built = build({"a.csv": saved(rows)}, settings={"reading": {"dates": order}})
    assert built.dates[0] == issued
    assert bool(built.manifest["notices"]) == (built.metas[0] == {"date": dates[0]}) == (issued is None)


def test_columns_can_be_named(build):
    files = {"a.csv": saved([("title_en", "body_en", "body_fr"), *(("x", *pair) for pair in PAIRS)])}
    with pytest.raises(CorpusprepError, match=r"title_en, body_en, body_fr .* --src-column"):
        build(files)
    assert build(files, settings={"reading": {"src_column": "body_en"}}).pairs == PAIRS


@pytest.mark.parametrize(
    ("files", "message"),
    [
        ({"a.csv": "de,es\nHallo,Hola\n"}, "its languages are de, es"),
        (line_files([("Hallo", "Hola")], languages=("de", "es")), "c.de: de\n.*c.es: es"),
        ({"a.tsv": "Die Straße ist heute Abend gesperrt.\tLa carretera está cerrada esta noche.\n"}, "de, not en"),
        ({"c.en": "a\nb\nc\n", "c.fr": "a\nb"}, "c.en has 3 lines, and in/c.fr has 2"),
    ],
)
def test_the_cause_is_named(build, files, message):
    with pytest.raises(CorpusprepError, match=message):
        build(files)


def test_a_line_ends_at_lf_or_crlf_only(build):
    english = f"{EN[0].replace(' ', chr(13), 1)}\n\n{EN[1].replace(' ', chr(0x2028), 1)}\n{EN[2]}\n\n\n"
    built = build(
        {"c.en-fr.en": english, "c.en-fr.fr": f"{FR[0]}\r\nSeul.\r\n{FR[1].replace(' ', chr(12), 1)}\r\n{FR[2]}"}
    )
    assert (built.pairs, built.reasons) == (PAIRS, ["empty"])
    assert built.rows[2]["origin"] == "in/c.en-fr.en, line 4"


def test_lines_may_look_like_markup(build):
    pairs = [("<html> is the root tag", "<html> est la balise racine"), *PAIRS]
    assert build(line_files(pairs)).pairs == pairs


def test_long_line_files_stay_in_step(build):
    pairs = [(f"Line number {number}", f"Ligne numéro {number}") for number in range(25_000)]
    assert build(line_files(pairs)).pairs == pairs


def test_any_language_pair(build):
    pairs = [("今天下午有大雨。", "Сегодня днём будет сильный дождь.")]
    files = {"a.zh": pairs[0][0].encode("gb18030"), "a.ru": pairs[0][1].encode()}
    assert build(files, src="zh-CN", tgt="Russian").pairs == pairs
