"""Read the dates that files give, as UTC."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta
from functools import cache

from corpusprep.normalize.folding import plain
from corpusprep.normalize.locales import language_data

_NUMERIC = re.compile(r"\s*(\d\d?)([/.-])(\d\d?)\2(?:\d\d){1,2}\b")
_SERIAL = re.compile(r"[2-6]\d{4}(?:\.\d+)?")  # a spreadsheet's count of days, from 1954 to 2091
_EXCEL_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
_UNIX = re.compile(r"1[0-8]\d{8}(?:\d{3})?")
_COMPACT = re.compile(r"(\d{8})(\d{4}|\d{6})")


def utc(moment: str | date | None) -> datetime | None:
    """An ISO 8601 time, or digits such as `201111221130`, to the second. With no zone it is taken as UTC.

    >>> utc("2011-02-07T23:52:00.5-05:00").isoformat()
    '2011-02-08T04:52:00+00:00'
    """
    with suppress(ValueError, OverflowError):
        if isinstance(moment, str):
            compact = _COMPACT.fullmatch(moment := moment.strip())
            moment = datetime.fromisoformat(f"{compact[1]}T{compact[2]}" if compact else moment)
        if isinstance(moment, datetime):
            return (moment.astimezone(UTC) if moment.tzinfo else moment.replace(tzinfo=UTC)).replace(microsecond=0)
        if moment:
            return datetime(moment.year, moment.month, moment.day, tzinfo=UTC)
    return None


@cache
def month_numbers(languages: tuple[str, ...]) -> dict[str, int]:
    """Each spelling of a month in `plain` form, in English and the given languages."""
    return {
        plain(name): number
        for lang in (*languages, "en")
        for number, names in enumerate(language_data(lang, "general").months, 1)
        for name in names
    }


def has_day_and_month_in_digits(text: str) -> bool:
    """Whether a date is written like 01/02/2024."""
    return bool(_NUMERIC.match(text))


def is_day_first(dates: Iterable[str]) -> bool | None:
    """The order that a column of dates proves, if it proves one.

    >>> is_day_first(["01/02/2024", "13/02/2024"]), is_day_first(["01/02/2024"])
    (True, None)
    """
    for match in filter(None, map(_NUMERIC.match, dates)):
        if int(match[1]) > 12 or int(match[3]) > 12 or match[2] == ".":
            return int(match[3]) <= 12
    return None


def spelt_date(text: str, languages: tuple[str, str], day_first: bool | None) -> datetime | None:
    """A date as people write it. None if it lacks a part, or if its order matters and is unknown.

    >>> spelt_date("1er février 2024", ("en", "fr"), None).isoformat()
    '2024-02-01T00:00:00+00:00'
    """
    if _SERIAL.fullmatch(text):
        return utc(_EXCEL_EPOCH + timedelta(days=float(text), seconds=0.5))
    if _UNIX.fullmatch(text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    if moment := utc(text):
        return moment
    numeric = _NUMERIC.match(text)
    if len(text) > 60 or (numeric and day_first is None and int(numeric[1]) != int(numeric[3])):
        return None

    from dateutil.parser import parse, parserinfo

    months = month_numbers(languages)
    english = re.sub(
        r"(?<=\d)er\b|([^\W\d]{3,})\.?",
        lambda word: parserinfo.MONTHS[months[word[1]] - 1][0] if word[1] in months else (word[1] or "").upper(),
        plain(text),
    )
    with suppress(ValueError, OverflowError):
        # A part that the text lacks would come from the default, so two defaults tell.
        defaults = (datetime(2000, 1, 1), datetime(2004, 3, 2))  # noqa: DTZ001
        first, second = (parse(english, default=default, dayfirst=bool(numeric and day_first)) for default in defaults)
        return utc(first) if first == second else None
    return None
