"""The warnings XML that ECCC published in 2006: one <record> for each area and language."""

from collections.abc import Iterator

from corpusprep.formats.dates import utc
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Document, Genre, Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import child_text, parsed, pieces

_LANGUAGES = {"e": "en", "f": "fr"}


def read_warnings_xml(source: Source) -> Iterator[Record]:
    """The discussion of each record. Its id, such as `nf11_e`, names the area and the language."""
    for result in parsed(pieces(source.blocks(), ("record",)), Level.DOCUMENT):
        if isinstance(result, Skipped):
            yield result
            continue
        piece, record = result
        area, _, initial = child_text(record, "id").rpartition("_")
        issued = utc(child_text(record, "issuetime"))
        if discussion := child_text(record, "discussion"):
            identifier = f"{area}/{child_text(record, 'type').lower()}"
            yield Document(
                piece.place, identifier, _LANGUAGES.get(initial), discussion, Genre.WARNING, issued, {"id": area}
            )
        else:
            yield Skipped(
                piece.place, Level.DOCUMENT, Reason.NO_DISCUSSION, area, child_text(record, "report"), issued=issued
            )
