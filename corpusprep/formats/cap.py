"""Common Alerting Protocol 1.1 and 1.2: one <info> for each language and group of areas."""

import re
from collections.abc import Iterator

from corpusprep.formats.alerts import Info, alert_documents
from corpusprep.formats.dates import utc
from corpusprep.formats.reasons import Level
from corpusprep.formats.records import Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import Piece, parsed, pieces

_POLYGON = re.compile(r"polygon>([^<]{1,200})")


def read_cap(source: Source) -> Iterator[Record]:
    """The description and the instruction of each alert in the file."""
    for alert in pieces(source.blocks(), ("alert",)):
        yield from read_alert(alert)


def read_alert(alert: Piece) -> Iterator[Record]:
    """Only the fields that are needed are parsed, so a fault among the areas costs nothing."""
    parts = list(pieces([alert.xml], ("identifier", "sent", "status", "info"), line=alert.line))
    header = _fields([part for part in parts if part.name != "info"])
    if isinstance(header, Skipped):
        yield header
        return
    infos = []
    for info in (part for part in parts if part.name == "info"):
        fields = _fields(list(pieces([info.xml], ("language", "description", "instruction"), line=info.line)))
        if isinstance(fields, Skipped):
            yield fields
        else:
            infos.append((info, " ".join(sorted(_POLYGON.findall(info.xml))), fields))
    # An instruction that only one language has would count as a missing translation.
    lacking = {areas for _, areas, fields in infos if not fields.get("instruction")}
    described, instructions = [], []
    for info, areas, fields in infos:
        text = Info(info.place, fields.get("language") or "en-US", header.get("status", ""), areas, "")
        description, instruction = fields.get("description", ""), fields.get("instruction", "")
        if instruction and areas in lacking:
            instructions.append(text._replace(text=instruction))
            instruction = ""
        described.append(text._replace(text=f"{description}\n\n{instruction}".strip()))
    identifier, sent = header.get("identifier", ""), utc(header.get("sent"))
    yield from alert_documents(identifier, sent, described)
    yield from alert_documents(f"{identifier}/instruction", sent, instructions)


def _fields(found: list[Piece]) -> dict[str, str] | Skipped:
    fields = {}
    for result in parsed(found, Level.DOCUMENT):
        if isinstance(result, Skipped):
            return result
        piece, element = result
        fields[piece.name] = "".join(element.itertext()).strip()
    return fields
