"""Web pages, without their navigation and scripts."""

import re
from collections.abc import Iterator

from lxml import etree

from corpusprep.formats.language_tags import language_of_tag
from corpusprep.formats.limits import NestingError
from corpusprep.formats.records import Layout, Record
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import Element
from corpusprep.normalize.cleaning import clean_line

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
    """address article aside blockquote body br caption center dd details div dl dt fieldset figcaption figure
    footer form h1 h2 h3 h4 h5 h6 header hr legend li main ol p pre section summary table td th tr ul""".split()  # noqa: SIM905
)


def read_html(source: Source) -> Iterator[Record]:
    """The page as one document. Where the name gives no language, the `lang` attribute does."""
    blocks, lang = html_blocks(source.whole(""))
    yield source.document("\n".join(text for text, _ in blocks), Layout.PARAGRAPHS, lang)._replace(
        ids=[name for _, name in blocks]
    )


def html_blocks(html: str) -> tuple[list[tuple[str, str]], str | None]:
    """The text and the id of each block of content, and the page's language.

    >>> html_blocks("<html lang=fr-CA><nav>Menu</nav><p id=a>Un <b>mot</b>.<li>Deux")
    ([('Un mot.', 'a'), ('Deux', '')], 'fr')
    """
    if (root := _parsed(html)) is None:
        return [], None
    blocks, parts, name = [], list[str](), ""
    walk = etree.iterwalk(root, ("start", "end"))
    for event, element in walk:
        if element.tag in _BLOCKS or element is root:
            if parts and (text := clean_line("".join(parts))):
                blocks.append((text, name))
                name = ""
            name, parts = (event == "start" and element.get("id")) or name, []
        if event == "start" and _is_frame(element):
            walk.skip_subtree()
        elif text := element.text if event == "start" else element.tail:
            parts.append(text)
    tag = root.get("lang") or root.get("xml:lang")
    return blocks, language_of_tag(tag) if tag else None


def _parsed(html: str) -> Element:
    parser = etree.HTMLParser(encoding="utf-8", remove_comments=True, remove_pis=True, no_network=True, huge_tree=True)
    root = etree.fromstring(html.replace("\0", "").encode(errors="replace"), parser)
    if any("depth" in error.message for error in parser.error_log.filter_from_fatals()):  # libxml2 drops all the rest
        raise NestingError
    return root


def _is_frame(element: Element) -> bool:
    if element.tag in _NOT_CONTENT or element.get("role") in _FRAME_ROLES:
        return True
    if element.tag in _PAGE_FRAME:
        in_article = next(element.iterancestors("article", "main", "section"), None) is not None
        return not in_article and not (element.tag == "header" and element.find(".//h1") is not None)
    return element.tag in ("div", "ul", "ol") and bool(
        _FRAME_NAMES.search(f"{element.get('id')} {element.get('class')}")
    )
