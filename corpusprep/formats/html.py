"""Web pages, without their navigation and scripts."""

import re
from collections.abc import Iterator

from lxml import etree

from corpusprep.formats.language_tags import language_of_tag
from corpusprep.formats.records import Layout, Record
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import Element

_PARSER = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
_NOT_CONTENT = {
    "head",
    "script",
    "style",
    "noscript",
    "template",
    "nav",
    "svg",
    "iframe",
    "select",
    "button",
    "textarea",
    "rt",
}
_PAGE_FRAME = {"header", "footer", "aside"}  # unless they belong to an article
_FRAME_ROLES = {"navigation", "banner", "contentinfo", "search", "menu", "menubar"}
_FRAME_NAMES = re.compile(r"(?:^|\s)(?:nav|navbar|navigation|breadcrumbs?|skip-links?)(?:\s|$)", re.IGNORECASE)
_BLOCKS = frozenset(
    """address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure footer form
    h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul""".split()  # noqa: SIM905
)
_SPACES = re.compile(r"[ \t\r\n\f]+")


def read_html(source: Source) -> Iterator[Record]:
    """The page as one document. Where the name gives no language, the `lang` attribute does."""
    with source.text() as file:
        text, lang = html_paragraphs(file.read())
    yield source.document(text, Layout.PARAGRAPHS, lang)


def html_paragraphs(html: str) -> tuple[str, str | None]:
    """A line for each block of content, and the page's language.

    >>> html_paragraphs("<html lang=fr-CA><nav>Menu</nav><p>Un <b>mot</b>.<li>Deux")
    ('Un mot.\\nDeux', 'fr')
    """
    root = etree.fromstring(html.replace("\0", "").encode(errors="replace"), _PARSER)
    if root is None:
        return "", None
    parts: list[str] = []
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS:
            parts.append("\0")
        if event == "end":
            parts.append(element.tail or "")
        elif _is_frame(element):
            walk.skip_subtree()
        else:
            parts.append(element.text or "")
    lines = _SPACES.sub(" ", "".join(parts)).split("\0")
    tag = root.get("lang") or root.get("xml:lang")
    return "\n".join(filter(None, map(str.strip, lines))), language_of_tag(tag) if tag else None


def _is_frame(element: Element) -> bool:
    if element.tag in _NOT_CONTENT or element.get("role") in _FRAME_ROLES:
        return True
    if element.tag in _PAGE_FRAME:
        in_article = next(element.iterancestors("article", "main", "section"), None) is not None
        return not in_article and not (element.tag == "header" and element.find(".//h1") is not None)
    return element.tag in ("div", "ul", "ol") and bool(
        _FRAME_NAMES.search(f"{element.get('id')} {element.get('class')}")
    )
