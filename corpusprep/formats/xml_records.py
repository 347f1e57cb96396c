"""Cut XML into its records before parsing, so that a fault costs one record and a large file streams.

The parser never sees the document's DTD, so no entity is fetched or expanded: a record that uses one is ill-formed.
"""

import re
from collections.abc import Iterable, Iterator
from functools import cache
from typing import Any, NamedTuple, TypeAlias

from lxml import etree

from corpusprep.formats.limits import check_length
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Skipped

Element: TypeAlias = Any
XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
PARSER = etree.XMLParser(resolve_entities=False, no_network=True, load_dtd=False, remove_comments=True, remove_pis=True)

_PREFIX = re.compile(r"(?:</?|\s)(?!xml)([A-Za-z_][\w.-]{0,40}):[A-Za-z_]")
_ROOT = re.compile(r"<!--.*?-->|<\?.*?\?>|<!(?:[^>\[]|\[.*?\])*+>|<(?:[\w.-]+:)?([\w.-]+)", re.DOTALL)
_MOST_DETAIL = 20_000


class Piece(NamedTuple):
    """The text of one element, and the line that it starts on."""

    name: str
    line: int
    xml: str

    @property
    def place(self) -> str:
        """Where it stands."""
        return f"line {self.line}"

    def parse(self) -> Element:
        """The element, with no default namespace unless it declares one. Raises `XMLSyntaxError`."""
        try:
            return etree.fromstring(self.xml, PARSER)
        except etree.XMLSyntaxError:  # its prefixes may be declared further out
            prefixes = "".join(f' xmlns:{prefix}="urn:{prefix}"' for prefix in set(_PREFIX.findall(self.xml)))
            return etree.fromstring(f"<x{prefixes}>{self.xml}</x>", PARSER)[0]

    def skipped(self, level: Level, error: Exception) -> Skipped:
        """The record of a piece that does not parse."""
        cause = re.sub(r",? line \d+.*", "", str(error).partition("\n")[0])
        return Skipped(
            self.place, level, Reason.MALFORMED, f"ill-formed <{self.name}>: {cause}", self.xml[:_MOST_DETAIL]
        )


def root_name(head: str) -> str | None:
    """The first element's name, without its prefix.

    >>> root_name('<?xml version="1.0"?><!-- <a> --><!DOCTYPE tmx [<!ENTITY x "<b>">]><tmx>')
    'tmx'
    """
    position = 0
    while (position := head.find("<", position)) >= 0 and (match := _ROOT.match(head, position)):
        if match[1]:
            return match[1]
        position = match.end()
    return None


@cache
def _tags(names: tuple[str, ...]) -> re.Pattern[str]:
    return re.compile(rf"<(?:!--|!\[CDATA\[|(/?)(?:[\w.-]{{1,40}}+:)?({'|'.join(map(re.escape, names))})(?=[\s/>]))")


def pieces(
    blocks: Iterable[str], names: tuple[str, ...], openings: tuple[str, ...] = (), line: int = 1
) -> Iterator[Piece]:
    """Each outermost element with one of the `names`; of the `openings`, only the start tag, as an empty element.

    An element that is never closed ends where the next of its name starts, or with the text.

    >>> [piece.xml for piece in pieces(["<a><b>1</b><!-- <b> --><b>", "2<b/></a>"], ("b",))]
    ['<b>1</b>', '<b>2', '<b/>']
    """
    tags = _tags(names + openings)
    text, position, counted = "", 0, 0
    name, start = "", 0  # the element that is open

    def piece(name: str, start: int, xml: str) -> Piece:
        nonlocal line, counted
        line, counted = line + text.count("\n", counted, start), start
        return Piece(name, line, xml)

    for block in blocks:
        keep = start if name else position
        line += text.count("\n", counted, keep)
        if text:
            check_length(len(text) - keep, f"the element at line {line}")
        text, position, start, counted = text[keep:] + block, position - keep, 0, 0
        while tag := tags.search(text, position):
            closer = ">" if tag[2] else "-->" if tag[0] == "<!--" else "]]>"
            end = text.find(closer, tag.end())
            if end < 0:
                position = tag.start()
                break
            position = end + len(closer)
            if not tag[2] or (name and tag[2] != name):
                continue
            if name:
                yield piece(name, start, text[start : position if tag[1] else tag.start()])
                name = ""
            if tag[1]:
                continue
            if text[end - 1] == "/" or tag[2] in openings:
                yield piece(tag[2], tag.start(), text[tag.start() : end].removesuffix("/") + "/>")
            else:
                name, start = tag[2], tag.start()
        else:
            position = max(position, len(text) - 100)  # a tag may be cut in two
    if name or tags.match(text, position):
        start = start if name else position
        yield piece(name or "…", start, text[start:])


def parsed(found: Iterable[Piece], level: Level) -> Iterator[tuple[Piece, Element] | Skipped]:
    """Each piece with its element, or the reason that it has none."""
    for piece in found:
        try:
            yield piece, piece.parse()
        except (etree.XMLSyntaxError, ValueError) as error:
            yield piece.skipped(level, error)


def local_name(element: Element) -> str:
    """An element's name without its namespace."""
    return str(element.tag).rpartition("}")[2]


def child_text(element: Element, path: str) -> str:
    """The text at a path of names in any namespace, or nothing."""
    return str(element.findtext("{*}" + path.replace("/", "/{*}")) or "").strip()
