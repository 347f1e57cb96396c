"""ECCC's city page XML: one file for each site and language."""

from collections.abc import Iterator

from corpusprep.formats.dates import utc
from corpusprep.formats.reasons import Level
from corpusprep.formats.records import Document, Genre, Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import child_text, parsed, pieces
from corpusprep.normalize.folding import plain
from corpusprep.normalize.locales import language_data


def read_citypage(source: Source) -> Iterator[Record]:
    """The text summary of each forecast period. The language is that of the day's name in the time of issue."""
    site, issued, lang, period = "", None, None, 0
    for result in parsed(pieces(source.blocks(), ("location", "dateTime", "forecast")), Level.DOCUMENT):
        if isinstance(result, Skipped):
            period += "<forecast>" in (result.detail or "")
            yield result
            continue
        piece, element = result
        if piece.name == "location":
            site, period = "".join(element.xpath("name/@code")), 0
        elif piece.name == "forecast":
            period += 1
            text = child_text(element, "textSummary")
            yield Document(piece.place, f"{site}/{period}", lang, text, Genre.FORECAST, issued, {"id": site})
        elif element.get("name") == "forecastIssue" and element.get("zone") == "UTC":
            issued, day = utc(child_text(element, "timeStamp")), plain("".join(element.xpath("day/@name")))
            lang = "fr" if any(day == names[0] for names in language_data("fr", "general").days) else "en"
