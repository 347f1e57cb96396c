"""Atom feeds: the national alert system's (NAAD), and ECCC's city forecasts."""

import html
import re
from collections import defaultdict
from collections.abc import Iterator
from datetime import datetime

from corpusprep.formats.alerts import Info, alert_documents
from corpusprep.formats.cap import read_alert
from corpusprep.formats.dates import utc
from corpusprep.formats.language_tags import language_of_tag
from corpusprep.formats.reasons import Level
from corpusprep.formats.records import Document, Genre, Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import Element, parsed, pieces
from corpusprep.normalize.language import guess_language

_FEED_LANGUAGE = re.compile(r"<feed\b[^>]*\bxml:lang=[\"']([^\"']+)")
_CITY_FORECAST = re.compile(r"[^:]*_fc\d+:\d+$")
_ISSUE_LINE = re.compile(r"(?:Forecast issued|Prévisions émises)\b.{0,100}$")
_BREAK = r"<br ?/?>"
_LABELS = r"Description|Expires|Originated from CAP Alert|Area|Instructions?"
_FIELD = re.compile(rf"(?:^|{_BREAK})\s*({_LABELS}) ?:", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,10};")


def read_atom(source: Source) -> Iterator[Record]:
    """Alerts and forecasts. A city's current conditions and its links to warnings are not prose."""
    declared = _FEED_LANGUAGE.search(source.head)
    feed_lang = language_of_tag(declared[1]) if declared else None
    alerts: dict[tuple[str, datetime | None], list[Info]] = defaultdict(list)
    for result in parsed(pieces(source.blocks(), ("entry",)), Level.DOCUMENT):
        if isinstance(result, Skipped):
            yield result
            continue
        piece, entry = result
        fields = {child.tag.rpartition("}")[2]: child.text or "" for child in reversed(entry)}
        identifier, summary = fields.get("id", "").strip(), fields.get("summary", "")
        if forecast := _CITY_FORECAST.search(identifier[-60:]):
            text = _text(_ISSUE_LINE.sub("", summary.strip()))
            lang = feed_lang or guess_language(summary, ("en", "fr"), "weather")
            yield Document(
                piece.place, forecast[0], lang, text, Genre.FORECAST, utc(fields.get("updated")), {"id": forecast[0]}
            )
        elif "language" in (terms := _terms(entry)):
            parts = _FIELD.split(summary)
            described = (
                text for label, text in zip(parts[1::2], parts[2::2], strict=True) if label.lower() == "description"
            )
            areas = " ".join(sorted((polygon.text or "")[:200] for polygon in entry.iterfind("{*}polygon")))
            info = Info(piece.place, terms["language"], terms.get("status", ""), areas, _text(next(described, "")))
            alerts[identifier.rpartition("/")[2], utc(fields.get("updated"))].append(info)
        elif "content" in fields:
            for alert in pieces([piece.xml], ("alert",), line=piece.line):
                yield from read_alert(alert)
    for (identifier, issued), infos in alerts.items():
        yield from alert_documents(identifier, issued, infos)


def _terms(entry: Element) -> dict[str, str]:
    return dict(category.get("term", "").partition("=")[::2] for category in entry.iterfind("{*}category"))


def _text(summary: str) -> str:
    """A summary claims to be HTML but holds bare text, "<1 km" included, so only its breaks and entities are read."""
    if "<" in summary or "&" in summary:
        summary = _ENTITY.sub(
            lambda entity: html.unescape(entity[0]), re.sub(_BREAK, "\n", summary, flags=re.IGNORECASE)
        )
    return summary.strip()
