"""Word documents (Office Open XML)."""

import zipfile
from collections.abc import Iterator

from lxml import etree

from corpusprep.formats.limits import check_length, check_tree
from corpusprep.formats.records import Layout, Record
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import PARSER, Element, local_name

_PARTS = ["word/document.xml", "word/footnotes.xml", "word/endnotes.xml"]
_CHARACTERS = {"p": "\n", "br": " ", "cr": " ", "tab": " ", "noBreakHyphen": "-"}
# Text that a tracked change removed, a text box's second copy, and settings.
_HIDDEN = {"del", "moveFrom", "Fallback", "pPr"}


def read_docx(source: Source) -> Iterator[Record]:
    """The body and its notes as one document, with tracked changes accepted and no table of contents."""
    with zipfile.ZipFile(source.file) as package:
        parts = [info for name in _PARTS for info in package.infolist() if info.filename == name]
        check_tree(sum(info.file_size for info in parts), "the document's XML")
        roots = [etree.fromstring(package.open(info).read(info.file_size), PARSER) for info in parts]
    text = "".join(text for root in roots for text in _texts(root))
    check_length(len(text), "the document")
    yield source.document(text, Layout.PARAGRAPHS)


def _texts(element: Element) -> Iterator[str]:
    name = local_name(element)
    style = element.find("{*}pPr/{*}pStyle") if name == "p" else None
    if name in _HIDDEN or (
        style is not None and any(value.startswith(("TOC", "TM")) and value[-1].isdigit() for value in style.values())
    ):
        return
    yield element.text or "" if name == "t" else _CHARACTERS.get(name, "")
    for child in element:
        yield from _texts(child)
