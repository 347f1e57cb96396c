"""The first stage: input files to shards of documents, units and rejects."""

import hashlib
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from corpusprep.build.damage import Evidence
from corpusprep.build.shards import DOCUMENTS, LEFT_OUT, ROWS, Shard, short_hash, table_of
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Document, Genre, Layout, Notice, Skipped, Unit
from corpusprep.normalize.cleaning import mend
from corpusprep.normalize.language import identify_language
from corpusprep.profiles import Profile
from corpusprep.read import FileRecords, InputFile, read_file

_TASK_BYTES, _TASK_FILES = 4_000_000, 1000
_SHARD_CHARACTERS, _SHARD_RECORDS = 4_000_000, 40_000
_ALPHANUMERIC = re.compile(r"[^\W_]")


class ReadTask(NamedTuple):
    """Files to read. With `any_profile`, none is chosen yet, and only ECCC's formats can be damaged."""

    stem: Path
    files: list[InputFile]
    languages: tuple[str, str]
    profile: Profile
    any_profile: bool


@dataclass
class ReadResult:
    """What a task read. `counts` holds the files, documents and pairs that it saw, by `Level`."""

    shards: list[Shard] = field(default_factory=list)
    counts: Counter[Level] = field(default_factory=Counter)
    inputs: list[dict[str, Any]] = field(default_factory=list)
    evidence: dict[str, Evidence] = field(default_factory=dict)
    notices: list[str] = field(default_factory=list)


def file_groups(files: Sequence[InputFile]) -> Iterator[list[InputFile]]:
    """Runs of files that are worth one task each."""
    group: list[InputFile] = []
    size = 0
    for file in files:
        if group and (size + file.size > _TASK_BYTES or len(group) == _TASK_FILES):
            yield group
            group, size = [], 0
        group.append(file)
        size += file.size
    yield group


def read_files(task: ReadTask) -> ReadResult:
    """Read the task's files into as many shards as they fill."""
    writer = _ShardWriter(task)
    for file in task.files:
        digest = None
        if file.path.is_file():
            with suppress(OSError), file.path.open("rb") as stream:  # reading it will give the cause
                digest = hashlib.file_digest(stream, "sha256").hexdigest()
        writer.result.inputs.append(
            {"path": file.label, "collection": file.collection, "bytes": file.size, "sha256": digest}
        )
        for member in read_file(file, task.languages, task.profile):
            writer.add_file(member, file.collection)
    writer.flush()
    return writer.result


class _ShardWriter:
    def __init__(self, task: ReadTask) -> None:
        self._task = task
        self.result = ReadResult()
        self._documents: list[tuple[Any, ...]] = []
        self._units: list[tuple[Any, ...]] = []
        self._rejects: list[tuple[Any, ...]] = []
        self._order = self._characters = 0
        self._file = self._collection = self._file_id = ""
        self._positions: Counter[str] = Counter()

    def add_file(self, file: FileRecords, collection: str) -> None:
        self._file, self._collection, self._file_id = file.label, collection, short_hash(file.label)[:12]
        self._positions.clear()
        self.result.counts[Level.FILE] += 1
        for number, record in enumerate(file.records, 1):
            if isinstance(record, Unit):
                self._add_unit(record, number)
            elif isinstance(record, Document):
                self._add_document(record)
            elif isinstance(record, Notice):
                self.result.notices.append(f"{file.label}: {record.message}")
            else:
                self._add_skipped(record)
            self._order += 1
            if self._characters > _SHARD_CHARACTERS or self._order == _SHARD_RECORDS:
                self.flush()

    def flush(self) -> None:
        if not self._order:
            return
        shard = Shard(self._task.stem.with_name(f"{self._task.stem.name}-{len(self.result.shards)}"))
        parts = [
            ("documents", self._documents, DOCUMENTS),
            ("units", self._units, ROWS),
            ("skipped", self._rejects, LEFT_OUT),
        ]
        for name, rows, schema in parts:
            shard.write(name, table_of(rows, schema))
            rows.clear()
        self.result.shards.append(shard)
        self._order = self._characters = 0

    def _origin(self, place: str) -> str:
        return f"{self._file}, {place}" if place else self._file

    def _add_unit(self, unit: Unit, number: int) -> None:
        doc_id, position = unit.doc_id or f"{self._file_id}-{number}", unit.position or 0
        if unit.document:
            doc_id, position = short_hash(self._collection, unit.document), self._positions[unit.document]
            self._positions[unit.document] += 1
        origin, collection = unit.origin or self._origin(unit.place), unit.collection or self._collection
        self._units.append(
            (self._order, self._file, doc_id, position, collection, unit.kind, origin, unit.meta, unit.issued, unit.src,
             unit.tgt, unit.bead, unit.score)
        )  # fmt: skip
        self._characters += len(unit.src) + len(unit.tgt)
        if self._task.profile.repair.damaged and not self._task.any_profile:
            for text, lang in zip((unit.src, unit.tgt), self._task.languages, strict=True):
                self._note_evidence(text, lang)

    def _add_document(self, document: Document) -> None:
        task, text, lang = self._task, document.text, document.lang
        if document.layout is not Layout.ALIGNED:
            text = mend(text)
            if not lang and text and task.profile.pairing.by == "content":
                lang = identify_language(text, task.languages)
            has_text = _ALPHANUMERIC.search(text)
            if not has_text or (lang and lang not in task.languages):
                reason, detail = (Reason.OTHER_LANGUAGE, lang) if has_text else (Reason.NO_TEXT, None)
                self._add_skipped(Skipped(document.place, Level.DOCUMENT, reason, detail, text, issued=document.issued))
                return
            self.result.counts[Level.DOCUMENT] += 1
        # Copies differ in their wrapping and their separators.
        digest = hashlib.sha1(text.encode(errors="replace").translate(None, b" \t\n#"), usedforsecurity=False).digest()
        self._documents.append(
            (self._order, self._collection, self._file, self._origin(document.place), document.identifier,
             lang, document.kind, document.layout, document.issued, document.received, digest, document.meta, text,
             document.ids)
        )  # fmt: skip
        self._characters += len(text)
        if lang and task.profile.repair.damaged and (document.kind is not Genre.TEXT or not task.any_profile):
            self._note_evidence(f"{text}\n.\n{document.sign_off}", lang)

    def _add_skipped(self, skipped: Skipped) -> None:
        if skipped.level is not Level.FILE:
            self.result.counts[skipped.level] += 1
        self._rejects.append(
            (self._order, skipped.level, skipped.reason, skipped.detail, self._collection, self._origin(skipped.place),
             None, skipped.issued, skipped.src, skipped.tgt)
        )  # fmt: skip
        self._characters += len(skipped.src or "")

    def _note_evidence(self, text: str, lang: str) -> None:
        if self._file not in self.result.evidence:
            self.result.evidence[self._file] = Evidence()
        self.result.evidence[self._file].add(text, lang, self._task.profile.repair)
