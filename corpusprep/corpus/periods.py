"""Stretches of time, as users write them."""

import re
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from corpusprep.errors import CorpusprepError
from corpusprep.formats.dates import utc

_EARLIEST, _LATEST = datetime.min.replace(tzinfo=UTC), datetime.max.replace(microsecond=0, tzinfo=UTC)


class Period(NamedTuple):
    """From one second to another, both included."""

    first: datetime
    last: datetime

    def __str__(self) -> str:
        return "..".join("" if end in (_EARLIEST, _LATEST) else end.isoformat().replace("+00:00", "Z") for end in self)


def period(text: str | tuple[str | date | None, str | date | None]) -> Period:
    """`FROM..TO`, where each end is a year, a month, a day or a time in UTC, is included, and may be left out.

    >>> print(period("2010-12..2011"))
    2010-12-01T00:00:00Z..2011-12-31T23:59:59Z
    """
    ends = text.split("..") if isinstance(text, str) else [str(end or "") for end in text]
    try:
        if len(ends) > 2 or not any(ends):
            raise ValueError
        result = Period(_span(ends[0]).first, _span(ends[-1]).last)
    except (ValueError, OverflowError):
        raise CorpusprepError(f"cannot read the period {text!r}: write it like 2011-06-01..2011-11-30") from None
    if result.first > result.last:
        raise CorpusprepError(f"the period {text!r} ends before it starts")
    return result


def _span(text: str) -> Period:
    if not text.strip():
        return Period(_EARLIEST, _LATEST)
    if match := re.fullmatch(r"(\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?", text.strip()):
        year, month, day = (int(part or 0) for part in match.groups())
        first = datetime(year, month or 1, day or 1, tzinfo=UTC)
        following = first + timedelta(days=1 if day else 31 if month else 366)
        return Period(first, (following if day else following.replace(day=1)) - timedelta(seconds=1))
    if not (moment := utc(text)):
        raise ValueError
    return Period(moment, moment)
