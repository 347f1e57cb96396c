import itertools
from email.message import EmailMessage

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import SNOW, WIND, mtcn, twins, warning

from corpusprep.formats.framing import bulletins

FRAMES = {
    "bare": lambda text: text,
    "numbered": lambda text: f"042\n{text}\n",
    "soh-etx": lambda text: f"\x01\n042\n{text}\n\x03".replace("\n", "\r\r\n"),
    "etx-touching": lambda text: f"\x01{text.rstrip()}\x03",
    "telex": lambda text: f"ZCZC 042\n{text}\nNNNN\n",
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "indented": lambda text: " " + text.replace("\n", " \n "),
}
ENDS = ["\n\nEND/CWTO\n", "\nEND\n", "\n\nEnd\n$$$$^^\n", "\n$$$$\n", "\n", "\n\nFIN/..\n", "\nEND/AB=\n"]


@pytest.mark.parametrize("frame", FRAMES)
@pytest.mark.parametrize("end", ENDS)
def test_any_framing_gives_the_same_texts(frame, end):
    archive = "".join(FRAMES[frame](warning(text, end=end)) for text in SNOW + WIND)
    assert [bulletin.body.rpartition("==")[2].strip() for bulletin in bulletins([archive])] == [*SNOW, *WIND]


@pytest.mark.parametrize(
    "text",
    [
        "IT WILL EASE BY THE\nEND\nOF THE DAY.",
        "THE SNOW WILL\nEND.",
        "THE TOTAL WILL REACH\n100\nMM.",
        "IT WILL\nEND/START SOON.",
    ],
)
@pytest.mark.parametrize("end", ENDS)
def test_an_end_that_is_only_a_word_stays(text, end):
    assert [bulletin.body.rpartition("==\n")[2] for bulletin in bulletins([warning(text, end=end)])] == [text]


@given(st.lists(st.integers(0, 700), max_size=6), st.sampled_from(list(FRAMES)))
def test_blocks_may_be_cut_anywhere(cuts, frame):
    archive = "".join(FRAMES[frame](warning(text)) for text in SNOW + WIND)
    edges = [0, *sorted(cuts), len(archive)]
    assert list(bulletins(archive[a:b] for a, b in itertools.pairwise(edges))) == list(bulletins([archive]))


def test_a_warning_gives_its_discussion_with_time_and_origin(build):
    built = build({"a.txt": twins(SNOW)})
    assert built.pairs == [SNOW]
    row = built.rows[0]
    assert (row["kind"], row["origin"], built.dates) == ("warning", "in/a.txt, line 1", ["2011-11-22 11:30"])
    assert (row["src_serialized"], row["agreement"], row["bead"]) == (
        "SNOW WILL GIVE __NUM__ CM TONIGHT .",
        "match",
        "1-1",
    )
    assert built.metas == [{"id": "WWCN11 CWTO 221130", "twin": "in/a.txt, line 8"}]
    assert built.manifest["profile"] == "weather"


@pytest.mark.parametrize(
    ("name", "time", "date", "issued"),
    [
        ("a", "010200", "31 DECEMBER 2010", "2011-01-01 02:00"),
        ("a", "010200", "DECEMBER 31, 2010", "2011-01-01 02:00"),
        ("20100301_00.txt", "282350", "", "2010-02-28 23:50"),
        ("2010/03/a", "151200", "", "2010-03-15 12:00"),
        ("a", "151200", "", None),
    ],
)
def test_the_month_comes_from_the_issue_line_or_the_path(build, name, time, date, issued):
    assert build({name: twins(SNOW, time=time, date=date)}).dates == [issued]


def test_forecasts_are_taken_whole_in_latin_1(build):
    built = build(
        {
            "x": "FPCN56 CWVR 050259 AAA\nMonday..Sunny.\n\nEnd\n",
            "y": "FPCN57 CWVR 050259 AAA\nLundi..Ensoleillé.\n\nFin\n".encode("latin-1"),
        }
    )
    assert (built.pairs, built.rows[0]["kind"]) == ([("Monday..Sunny.", "Lundi..Ensoleillé.")], "forecast")


def test_what_is_not_a_discussion_is_left_out_with_its_reason(build):
    bare = warning("ENDED.", time="221200").replace("==DISCUSSION==", "")
    built = build({"a": "Archive of 2011\n" + twins(SNOW) + "LINE NOISE\n" + bare})
    assert [(row["reason"], row["src"][-10:]) for row in built.rejects] == [
        ("malformed", "ve of 2011"),
        ("malformed", "LINE NOISE"),
        ("no-discussion", "--\n\nENDED."),
    ]


def message(text, minute, attach=False):
    mail = EmailMessage()
    mail["From"], mail["Subject"], mail["Date"] = "a@example.org", "MTCN", f"Tue, 22 Nov 2011 11:{minute}:00 +0000"
    mail.set_content("See the attachment." if attach else text, cte="quoted-printable")
    if attach:
        mail.add_attachment(text.encode(), maintype="application", subtype="octet-stream", filename="w")
    return mail.as_bytes()


def mbox(*messages):
    return b"".join(b"From a@example.org Tue Nov 22 11:30:00 2011\n" + data + b"\n" for data in messages)


ENGLISH, FRENCH = mtcn(f"{SNOW[0]}\n\n>>2>> {WIND[0]}"), mtcn(f"{SNOW[1]}\n>>2>>\n{WIND[1]}", end="FIN/CWWG")


@pytest.mark.parametrize(
    "files",
    [
        {"1": ENGLISH, "0": FRENCH},
        {"inbox": mbox(message(ENGLISH, 31), message(FRENCH, 35))},
        {"inbox": mbox(message(ENGLISH, 31), message(FRENCH, 35)).replace(b"\n", b"\r")},
        {"mail/cur/1.host:2,S": message(ENGLISH, 31), "mail/new/2.host": message(FRENCH, 35, attach=True)},
        {"a.eml": message(ENGLISH, 31).replace(b"\n", b"\r\n"), "b.eml": message(FRENCH, 35)},
    ],
)
def test_mtcn_in_files_and_in_mail(build, files):
    built = build(files)
    assert (built.pairs, set(built.dates), built.rejects) == ([SNOW, WIND], {"2011-11-22 11:30"}, [])


def test_the_first_mail_is_the_one_sent_first(build):
    built = build(
        {"a.eml": message(mtcn(WIND[0]), 50), "b.eml": message(mtcn(SNOW[0]), 31), "c.eml": message(mtcn(SNOW[1]), 35)}
    )
    assert (built.pairs, built.reasons) == ([SNOW], ["reissued"])
