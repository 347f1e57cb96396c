"""XLIFF 1.2 and 2."""

from collections.abc import Iterator

from corpusprep.formats.inline import segment_text
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Record, Skipped, Unit
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import XML_LANG, Element, parsed, pieces

_UNTRANSLATED = {"new", "needs-translation", "initial"}
_FUZZY = {"needs-adaptation", "needs-l10n", "needs-review-translation", "needs-review-adaptation", "needs-review-l10n"}
_SUGGESTIONS = {"fuzzy-match", "mt-suggestion", "tm-suggestion", "leveraged-mt"}
_DONE = {"translated", "signed-off", "final", "reviewed"}


def read_xliff(source: Source) -> Iterator[Record]:
    """Each segment. The segments of one unit are one document."""
    tags = source.profile.reading.tags
    outer: dict[str, str] = {}
    for result in parsed(pieces(source.blocks(), ("trans-unit", "unit"), ("xliff", "file")), Level.SENTENCE):
        if isinstance(result, Skipped):
            yield result
            continue
        piece, unit = result
        if piece.name in ("xliff", "file"):
            outer = {key: value for key, value in outer.items() if key in ("srcLang", "trgLang")} | dict(unit.attrib)
            continue
        codes = {data.get("id"): data.text or "" for data in unit.iterfind("{*}originalData/{*}data")}
        meta = {"id": unit.get("id"), "file": outer.get("original"), "note": unit.findtext(".//{*}note")}
        segments = list(_segments(unit))
        for src, tgt, state in segments:
            src_tag = outer.get("source-language") or outer.get("srcLang") or src.get(XML_LANG) or source.languages[0]
            tgt_tag = outer.get("target-language") or outer.get("trgLang") or (tgt is not None and tgt.get(XML_LANG))
            texts = {src_tag: segment_text(src, tags, codes)}
            if tgt is not None:
                texts.setdefault(
                    tgt_tag or source.languages[src_tag.lower().startswith(source.languages[0])],
                    segment_text(tgt, tags, codes),
                )
            stated = {**meta, "state": state.get("state"), "src_variant": src_tag, "tgt_variant": tgt_tag}
            record = source.unit(piece.place, texts, meta={key: value for key, value in stated.items() if value})
            if isinstance(record, Unit):
                if reason := _doubt(unit, state):
                    detail = state.get("state-qualifier") or state.get("state")
                    record = Skipped(piece.place, Level.SENTENCE, reason, detail, record.src, record.tgt)
                elif len(segments) > 1:
                    record = record._replace(
                        document=f"{source.path.name} {outer.get('original')} {piece.line} {unit.get('id')}"
                    )
            yield record


def _segments(unit: Element) -> Iterator[tuple[Element, Element | None, dict[str, str]]]:
    """Source, target and the attributes that hold the state. Suggestions in <alt-trans> are not translations."""
    for segment in unit.iterfind("{*}segment"):
        if (src := segment.find("{*}source")) is not None:
            yield src, segment.find("{*}target"), dict(segment.attrib)
    if (src := unit.find("{*}source")) is None:
        return
    tgt = unit.find("{*}target")
    state = {} if tgt is None else dict(tgt.attrib)
    src_marks = unit.findall("{*}seg-source//{*}mrk[@mtype='seg']")
    tgt_marks = {mark.get("mid"): mark for mark in unit.iterfind("{*}target//{*}mrk[@mtype='seg']")}
    if src_marks and tgt_marks:
        yield from ((mark, tgt_marks.get(mark.get("mid")), state) for mark in src_marks)
    else:
        yield src, tgt, state


def _doubt(unit: Element, state: dict[str, str]) -> Reason | None:
    if unit.get("translate") == "no" or state.get("state") in _UNTRANSLATED:
        return Reason.UNTRANSLATED
    if state.get("state") in _DONE or unit.get("approved") == "yes":
        return None
    return Reason.FUZZY if state.get("state") in _FUZZY or state.get("state-qualifier") in _SUGGESTIONS else None
