"""WMO bulletins, alone or concatenated (Gotti et al. 2014, 4.3.2)."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from fnmatch import fnmatchcase
from functools import lru_cache

from corpusprep.formats.dates import month_numbers
from corpusprep.formats.framing import Bulletin, Heading, bulletins
from corpusprep.formats.mtcn import parse_mtcn
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Document, Genre, Layout, Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.normalize.folding import plain
from corpusprep.normalize.language import guess_language
from corpusprep.profiles import Twins

_DISCUSSION = re.compile(r"== ?DISCUSSION ?==+", re.IGNORECASE)
_SECTION = re.compile(r"\n ?== ?[^\W\d][\w ]{2,40}==")
_SEGMENT_MARK = re.compile(r"^\$\$ *$", re.MULTILINE)
_ISSUE_DATE = re.compile(
    r"\b(?:(\d\d?)(?:er|st|nd|rd|th)? +([a-z]{3,9})|([a-z]{3,9}) +(\d\d?)(?:st|nd|rd|th)?),? +((?:19|20)\d\d)\b"
)
_YEAR = re.compile(r"\s(?:19|20)\d\d")
_PATH_DATE = re.compile(r"(?<!\d)((?:19|20)\d\d)[-_/.]?(0[1-9]|1[0-2])(?:[-_/.]?([0-2]\d|3[01])|(?!\d))")
_HEADER, _LONGEST_DATE = 600, 30


def read_bulletins(source: Source) -> Iterator[Record]:
    """Each bulletin of the file."""
    return bulletin_records(source, source.blocks())


def bulletin_records(source: Source, blocks: Iterable[str], sent: datetime | None = None) -> Iterator[Record]:
    """A heading has only a day and a time. The month comes from the issue line, the mail, the path or a neighbour."""
    path_date, neighbour = _path_date(str(source.path)), None
    for bulletin in bulletins(blocks):
        place, heading = f"line {bulletin.line}", bulletin.heading
        if not heading:
            yield Skipped(place, Level.DOCUMENT, Reason.MALFORMED, "text outside any bulletin", bulletin.body)
            continue
        mtcn = parse_mtcn(heading, bulletin.body) if heading.product == "MTCN" else None
        issued = mtcn.issued if mtcn and mtcn.issued else _stated_time(heading, bulletin.body)
        neighbour = issued or neighbour
        issued = (
            issued
            or _time_near(heading, sent, 15)
            or _time_near(heading, *path_date)
            or _time_near(heading, neighbour, 3)
        )
        kind = Genre.WARNING if (mtcn.product if mtcn else heading.product).startswith("W") else Genre.FORECAST
        text = mtcn.text if mtcn else _discussion(bulletin.body) if kind is Genre.WARNING else bulletin.body
        if text is None:
            yield Skipped(place, Level.DOCUMENT, Reason.NO_DISCUSSION, str(heading), bulletin.body, issued=issued)
            continue
        lang, identifier = _identity(bulletin, heading, text, source.profile.pairing.twins)
        text = _SEGMENT_MARK.sub("", text) if "$$" in text else text
        meta = {"id": str(heading)}
        yield Document(
            place,
            mtcn.identifier if mtcn else identifier,
            lang,
            text,
            kind,
            issued,
            meta,
            Layout.WRAPPED,
            sent,
            bulletin.sign_off,
        )


def _discussion(body: str) -> str | None:
    header = _DISCUSSION.search(body)
    return (_SECTION.split(body[header.end() :], 1)[0].strip() or None) if header else None


def _identity(bulletin: Bulletin, heading: Heading, text: str, twins: tuple[Twins, ...]) -> tuple[str, str]:
    """The bulletin's language, and its heading as the English twin has it."""
    listed, english = _twin(heading.product, heading.number, twins)
    # END proves nothing, since the archives turn FIN into it.
    lang = guess_language(text, ("en", "fr"), "weather") or listed or ("fr" if bulletin.sign_off == "FIN" else "en")
    if listed and lang != listed and guess_language(bulletin.body, ("en", "fr"), "weather") != lang:
        lang = listed
    return lang, str(heading._replace(number=english) if lang == "fr" else heading)


@lru_cache(maxsize=4096)
def _twin(product: str, number: str, twins: tuple[Twins, ...]) -> tuple[str | None, str]:
    for twin in reversed(twins):  # a user's rows come last, and win
        if fnmatchcase(product, twin.product):
            if twin.first <= int(number) <= twin.last:
                return "en", number
            if twin.first <= int(number) - twin.offset <= twin.last:
                return "fr", f"{int(number) - twin.offset:02}"
    return None, number


def _stated_time(heading: Heading, body: str) -> datetime | None:
    """The issue line has the local date, which may be a day off."""
    if not (year := _YEAR.search(body, 0, _HEADER)):
        return None
    months = month_numbers(("fr",))
    for date in _ISSUE_DATE.finditer(plain(body[:_HEADER]), max(year.start() - _LONGEST_DATE, 0)):
        with suppress(KeyError, ValueError):
            local = datetime(int(date[5]), months[date[2] or date[3]], int(date[1] or date[4]), tzinfo=UTC)
            if issued := _time_near(heading, local, 1):
                return issued
    return None


def _path_date(path: str) -> tuple[datetime | None, int]:
    """The last date in a path, or the middle of its month, and how many days off a bulletin may be."""
    for year, month, day in reversed(_PATH_DATE.findall(path)):
        with suppress(ValueError):
            return datetime(int(year), int(month), int(day or 16), tzinfo=UTC), 3 if day else 0
    return None, 0


def _time_near(heading: Heading, date: datetime | None, days: int) -> datetime | None:
    """The heading's day and time, within so many days of the date; with 0, in its month."""
    day, hour, minute = (int(heading.time[start : start + 2]) for start in (0, 2, 4))
    with suppress(ValueError, OverflowError):
        if date and not days:
            date = date.replace(day=day)
        for shift in sorted(range(-days, days + 1), key=abs) if date else ():
            if date and (near := date + timedelta(days=shift)).day == day:
                return near.replace(hour=0, minute=minute, second=0) + timedelta(hours=hour)
    return None
