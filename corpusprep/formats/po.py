"""GNU gettext catalogues."""

import re
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice

import polib

from corpusprep.formats.language_tags import language_of_tag, named_language
from corpusprep.formats.limits import check_length
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Record, Skipped, Unit
from corpusprep.formats.source import Source

_ENTRY = re.compile(r'^msgid\s+".*\s+(?:(?:msgid_plural\s+)?".*\s+)*+msgstr', re.MULTILINE)
_OTHER_LINE_BREAKS = re.compile("[\v\f\x1c-\x1e\x85\u2028\u2029]")
_BATCH = 100


def is_po(head: str) -> bool:
    """Whether the text holds an entry."""
    return "msgstr" in head and bool(_ENTRY.search(head.replace("\r", "\n")))


def read_po(source: Source) -> Iterator[Record]:
    """Each entry, and its plural as another. Sources are English unless the header or the build says otherwise."""
    header: dict[str, str] = {}
    for place, entry in _entries(_blocks(source), header):
        if isinstance(entry, Skipped):
            yield entry
        else:
            yield from _units(source, place, entry, _languages(source, header))


def _entries(
    blocks: Iterator[tuple[int, str]], header: dict[str, str]
) -> Iterator[tuple[str, polib.POEntry | Skipped]]:
    """Fills the `header`. Many blocks are parsed at once; where that goes wrong, each alone, so that it costs one."""
    while batch := list(islice(blocks, _BATCH)):
        with suppress(OSError):
            catalogue = _parsed("".join(block for _, block in batch))
            if len(catalogue) == len(batch):
                yield from zip((f"line {line}" for line, _ in batch), catalogue, strict=True)
                continue
        for line, block in batch:
            place = f"line {line}"
            try:
                catalogue = _parsed(block)
            except OSError as error:
                cause = re.sub(r" ?\(line \d+\)", "", str(error))
                yield place, Skipped(place, Level.SENTENCE, Reason.MALFORMED, cause, block)
            else:
                header.update({} if header else catalogue.metadata)
                yield from ((place, entry) for entry in catalogue)


def _parsed(text: str) -> polib.POFile:
    """polib takes a string for a path if there is such a file, which the line break rules out."""
    return polib.pofile(_OTHER_LINE_BREAKS.sub(" ", text) + "\n", encoding="utf-8")


def _languages(source: Source, header: dict[str, str]) -> tuple[str, str]:
    target = header.get("Language") or source.tag.lang or named_language(source.path.stem)
    target = language_of_tag(target) if target else next(lang for lang in source.languages[::-1] if lang != "en")
    other = source.languages[target == source.languages[0]]
    return header.get("X-Source-Language") or ("en" if "en" in source.languages and target != "en" else other), target


def _units(source: Source, place: str, entry: polib.POEntry, languages: tuple[str, str]) -> Iterator[Record]:
    forms = [entry.msgstr_plural[index] for index in sorted(entry.msgstr_plural)] or [entry.msgstr]
    pairs = [(entry.msgid, forms[0]), *([(entry.msgid_plural, forms[:2][-1])] if entry.msgid_plural else [])]
    references = " ".join(f"{file}:{line}".rstrip(":") for file, line in entry.occurrences)
    meta = {
        key: value
        for key, value in [("context", entry.msgctxt), ("note", entry.comment), ("references", references)]
        if value
    }
    for text, translation in pairs:
        record = source.unit(
            place, {languages[0]: text} | ({languages[1]: translation} if translation else {}), meta=meta
        )
        if isinstance(record, Unit) and (entry.obsolete or entry.fuzzy):
            detail = "obsolete" if entry.obsolete else None
            record = Skipped(place, Level.SENTENCE, Reason.FUZZY, detail, record.src, record.tgt)
        yield record


def _blocks(source: Source) -> Iterator[tuple[int, str]]:
    """The text of each entry, with its first line's number."""
    lines: list[str] = []
    first, length, translated = 1, 0, False
    for number, line in enumerate(source.lines(), 1):
        keyword = line.lstrip("#~ ")
        if translated and line.strip() and not keyword.startswith(('"', "msgstr")):
            yield first, "".join(lines)
            lines, first, length, translated = [], number, 0, False
        translated = translated or keyword.startswith("msgstr")
        check_length(length := length + len(line), "an entry")
        lines.append(line)
    yield first, "".join(lines)
