"""Any other XML, through the XPaths of a profile: such as the forecast corpus of Gotti et al. (2014, 4.2)."""

from collections.abc import Iterator

from lxml import etree

from corpusprep.errors import CorpusprepError
from corpusprep.formats.dates import spelt_date
from corpusprep.formats.records import Genre, Record, Unit
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import PARSER, Element, local_name


def read_by_xpaths(source: Source) -> Iterator[Record]:
    """The units that the profile's layouts find. Names are matched without their namespace."""
    source.check_fits()
    root = etree.fromstring(source.file.read(), PARSER)
    for element in root.iter(etree.Element):
        element.tag = local_name(element)
    found = False
    for layout in source.profile.reading.xml:
        for element in root.xpath(layout.unit):
            found = True
            texts = {lang: text for lang, path in layout.text.items() if (text := _text(element, path))}
            issued = spelt_date(_text(element, layout.issued), source.languages, None) if layout.issued else None
            record = source.unit(f"line {element.sourceline}", texts, issued, dict(element.attrib))
            if isinstance(record, Unit):
                record = record._replace(
                    kind=Genre(layout.kind), document=layout.document and _text(element, layout.document)
                )
            yield record
    if not found:
        raise CorpusprepError(f"no [[reading.xml]] table of the profile finds a unit under <{root.tag}>")


def _text(element: Element, path: str) -> str:
    found = element.xpath(path)
    if not isinstance(found, list):
        return str(found)
    return " ".join(node if isinstance(node, str) else "".join(node.itertext()) for node in found).strip()
