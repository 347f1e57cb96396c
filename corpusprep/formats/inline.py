"""Inline codes in translation units: formatting is stripped, and placeholders are kept."""

import re
from collections.abc import Mapping
from contextlib import suppress

from corpusprep.formats.xml_records import Element, local_name

# TMX 1.4b and XLIFF 1.2 and 2: codes that open or close formatting, codes that stand alone, and those that wrap text.
_PAIRED = {"bpt", "ept", "it", "ut", "bx", "ex", "sc", "ec", "sm", "em"}
_STANDALONE = {"ph", "x"}
_WRAPPING = {"g", "pc", "hi"}
_BREAK = re.compile(r"<br ?/?>|\\n", re.IGNORECASE)
_HTML_PAIR = re.compile(r"<(a|b|i|u|em|strong|span|font|su[bp]|code|tt|small|big)(?: [^<>]{0,500})?>", re.IGNORECASE)


def segment_text(element: Element, tags: str, codes: Mapping[str, str] | None = None) -> str:
    """A segment's text. `tags` is `strip`, `keep` or `drop`; `codes` holds XLIFF 2's original data by id."""
    parts = [element.text or ""]
    for child in element:
        name = local_name(child)
        number = child.get("x") or child.get("id") or child.get("i") or ""
        if name in _PAIRED or name in _STANDALONE:
            native = child.text or (codes or {}).get(child.get("dataRef"))
            code = native or child.get("equiv-text") or child.get("equiv") or child.get("disp") or ""
            is_break = child.get("ctype", child.get("type")) == "lb" or _BREAK.fullmatch(code)
            if tags == "keep":
                parts.append(code or f'<{name} id="{number}"/>')
            elif is_break:
                parts.append(" ")
            elif name in _STANDALONE and tags == "strip":
                parts.append(code if code and not code.startswith("<") else f"{{{number}}}")
        elif name == "cp":
            with suppress(ValueError, OverflowError):
                parts.append(chr(int(child.get("hex", ""), 16)).encode(errors="ignore").decode())
        elif name in _WRAPPING and tags == "keep":
            parts.append(f'<{name} id="{number}">{segment_text(child, tags, codes)}</{name}>')
        elif child.get("mtype") != "x-sdl-deleted":
            parts.append(segment_text(child, tags, codes))
        parts.append(child.tail or "")
    return "".join(parts)


def without_html_formatting(text: str) -> str:
    """Remove the HTML formatting that is both opened and closed. A tag that is only talked about stays.

    >>> without_html_formatting("Use <b>bold</b>, or type <i>.")
    'Use bold, or type <i>.'
    """
    for name in {name.lower() for name in _HTML_PAIR.findall(text)}:
        if f"</{name}>" in text.lower():
            text = re.sub(rf"</?{name}(?: [^<>]{{0,500}})?>", "", text, flags=re.IGNORECASE)
    return re.sub(r"<br ?/>|(?<=[^\s\"«(])<br>", " ", text, flags=re.IGNORECASE)
