"""Pick a file's reader: by its content, and by its name only where the content cannot tell."""

import re
from collections.abc import Callable, Iterator
from typing import TypeAlias

from corpusprep.formats.archives import office_format
from corpusprep.formats.atom import read_atom
from corpusprep.formats.bulletin import read_bulletins
from corpusprep.formats.cap import read_cap
from corpusprep.formats.citypage import read_citypage
from corpusprep.formats.delimited import has_header, has_tabs, read_delimited
from corpusprep.formats.docx import read_docx
from corpusprep.formats.framing import has_heading
from corpusprep.formats.geomet import read_geomet
from corpusprep.formats.html import read_html
from corpusprep.formats.jsonl import read_json
from corpusprep.formats.lines import read_lines
from corpusprep.formats.mail import is_mail, read_mail
from corpusprep.formats.markdown import read_markdown
from corpusprep.formats.parquet import read_parquet
from corpusprep.formats.po import is_po, read_po
from corpusprep.formats.records import Record
from corpusprep.formats.source import Source
from corpusprep.formats.text import read_text
from corpusprep.formats.tmx import read_tmx
from corpusprep.formats.warnings_xml import read_warnings_xml
from corpusprep.formats.xliff import read_xliff
from corpusprep.formats.xlsx import read_xlsx
from corpusprep.formats.xml_records import root_name
from corpusprep.formats.xpaths import read_by_xpaths

Reader: TypeAlias = Callable[[Source], Iterator[Record]]

_BY_PACKAGE: dict[str, Reader] = {"docx": read_docx, "xlsx": read_xlsx}
_BY_ROOT: dict[str, Reader] = {
    "alert": read_cap,
    "feed": read_atom,
    "sitedata": read_citypage,
    "rec": read_warnings_xml,
    "tmx": read_tmx,
    "xliff": read_xliff,
    "html": read_html,
}
_BY_SUFFIX: dict[str, Reader] = {
    **dict.fromkeys([".csv", ".tsv", ".tab"], read_delimited),
    **dict.fromkeys([".html", ".htm", ".xhtml"], read_html),
    **dict.fromkeys([".md", ".markdown"], read_markdown),
    **dict.fromkeys([".jsonl", ".ndjson"], read_json),
}
_TEXT_SUFFIX = re.compile(r"|\.te?xt|\.\d+|\..{6,}")
_MARKUP = re.compile(r"\s*<[?!\w]|[^<]{0,100}<\?xml")  # a WMO heading may stand before the XML
_DECLARED = re.compile(r"\s*<(?:\?xml|!doctype)", re.IGNORECASE)
_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_BINARY = re.compile("[\x04-\x08\x0e-\x19]")


def reader_of(source: Source) -> Reader | None:
    """The reader of the file's format, if there is one."""
    if package := office_format(source.file):
        return _BY_PACKAGE[package]
    source.file.seek(0)
    start = source.file.read(1024)
    if start.startswith(b"PAR1"):
        return read_parquet
    if _is_binary(start):
        return None
    head = source.head
    is_tagged = source.tag.is_suffix and ".htm" not in source.path.name
    if is_tagged and not (_DECLARED.match(head) or has_heading(head[:200])):
        return read_lines
    return _reader_of_structure(source, head, source.path.suffix.lower())


def _is_binary(start: bytes) -> bool:
    is_utf_16 = start[:2] in (b"\xff\xfe", b"\xfe\xff")
    return b"\0" in start and not is_utf_16 and len(_BINARY.findall(start.decode("latin-1"))) > len(start) / 50


def _reader_of_structure(source: Source, head: str, suffix: str) -> Reader | None:
    is_markup = bool(_MARKUP.match(head))
    root = (root_name(head) or "").lower() if is_markup else ""
    if root in _BY_ROOT and suffix not in (".md", ".markdown"):
        return _BY_ROOT[root]
    if _JSON.match(head):
        is_geojson = '"alert_text_' in head or '"FeatureCollection"' in head
        return read_geomet if is_geojson else read_json if suffix != ".json" or _is_table(head) else None
    if suffix in _BY_SUFFIX:
        return _BY_SUFFIX[suffix]
    if is_markup and (suffix == ".xml" or "<?xml" in head[:200]):
        return read_by_xpaths if source.profile.reading.xml else None
    return _reader_of_lines(source, head, suffix)


def _reader_of_lines(source: Source, head: str, suffix: str) -> Reader | None:
    is_named_text = bool(source.tag.lang) and suffix == ".txt"  # a memo may start with To:, and a list have tabs
    if is_mail(head) and (has_heading(head) or not is_named_text):
        return read_mail
    if has_heading(head):
        return read_bulletins
    if is_po(head):
        return read_po
    if _MARKUP.match(head) and "<!doctype html" in head[:1000].lower():
        return read_html
    if has_header(source) or (not is_named_text and has_tabs(source)):
        return read_delimited
    return read_text if _TEXT_SUFFIX.fullmatch(suffix) and not _BINARY.search(head[:100]) else None


def _is_table(head: str) -> bool:
    """Whether JSON is an array, or has a whole object on its first line."""
    head = head.lstrip()
    return head.startswith("[") or head.partition("\n")[0].rstrip().endswith("}")
