"""Translation Memory eXchange, versions 1.1 to 1.4."""

import re
from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import groupby
from operator import itemgetter
from pathlib import Path
from typing import Any

from lxml import etree

from corpusprep.formats.dates import utc
from corpusprep.formats.inline import segment_text
from corpusprep.formats.language_tags import language_of_tag
from corpusprep.formats.reasons import Level
from corpusprep.formats.records import Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import XML_LANG, local_name, parsed, pieces
from corpusprep.version import __version__

NOT_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


def read_tmx(source: Source) -> Iterator[Record]:
    """Each <tu>, dated by its last change. Of two variants of a language, the first is taken and the other noted."""
    tags = source.profile.reading.tags
    for result in parsed(pieces(source.blocks(), ("tu",)), Level.SENTENCE):
        if isinstance(result, Skipped):
            yield result
            continue
        piece, unit = result
        meta = dict(unit.attrib)
        texts: dict[str, str] = {}
        dates = [meta.pop("changedate", None)]
        for child in unit:
            name = local_name(child)
            if name != "tuv":
                key = child.get("type", name)
                meta[key] = f"{meta[key]}; {child.text or ''}" if key in meta else child.text or ""
                continue
            tag = child.get(XML_LANG) or child.get("lang") or "und"
            lang = language_of_tag(tag)
            text = "".join(segment_text(part, tags) for part in child if local_name(part) == "seg")
            if lang in texts:
                meta[f"alternative {tag}"] = text
            elif lang in source.languages:
                dates.append(child.get("changedate") or child.get("creationdate"))
                if len(tag) > len(lang):
                    meta["src_variant" if lang == source.languages[0] else "tgt_variant"] = tag
            texts.setdefault(lang, text)
        stated = dates[0] or meta.pop("creationdate", None) or max(filter(None, dates), default=None)
        yield source.unit(piece.place, texts, utc(stated), meta)


def write_tmx(rows: Iterable[dict[str, Any]], languages: tuple[str, str], path: Path) -> None:
    """TMX 1.4, with each row's date, and its collection and origin as properties."""
    header = {
        "creationtool": "corpusprep",
        "creationtoolversion": __version__,
        "segtype": "sentence",
        "o-tmf": "corpusprep",
        "adminlang": "en",
        "srclang": languages[0],
        "datatype": "plaintext",
    }
    with path.open("w", encoding="utf-8", newline="\n") as file:
        opening = etree.tostring(etree.Element("header", header), encoding="unicode")
        file.write(f'<?xml version="1.0" encoding="UTF-8"?>\n<tmx version="1.4">\n{opening}\n<body>\n')
        src, tgt = (f'<tuv xml:lang="{lang}"><seg>' for lang in languages)
        for about, run in groupby(rows, itemgetter("issued", "collection", "origin")):
            start = _opening(*about)
            for row in run:
                file.write(
                    f"{start}{src}{_escaped(row['src'])}</seg></tuv>{tgt}{_escaped(row['tgt'])}</seg></tuv></tu>\n"
                )
        file.write("</body>\n</tmx>\n")


def _opening(issued: datetime | None, collection: str, origin: str) -> str:
    date = f' creationdate="{issued.year:04}{issued:%m%dT%H%M%S}Z"' if issued else ""
    properties = (
        f'<prop type="x-collection">{_escaped(collection)}</prop><prop type="x-origin">{_escaped(origin)}</prop>'
    )
    return f"<tu{date}>{properties}"


def _escaped(text: str) -> str:
    text = text.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")
    return text if text.isprintable() else NOT_XML.sub(" ", text)
