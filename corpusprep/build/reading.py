"""The second stage: input files to shards of documents, units and rejects."""

import hashlib
import re
from collections import Counter
from pathlib import Path
from typing import Any, NamedTuple, TypedDict

from corpusprep.build.columns import table_of
from corpusprep.build.damage import Evidence, note_evidence
from corpusprep.build.inventory import check_in_sight
from corpusprep.build.resuming import code_digest
from corpusprep.build.shards import RECORDS, SHARD_CHARACTERS, Shard
from corpusprep.corpus.keys import short_hash
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Document, Genre, Layout, Notice, Skipped, Unit
from corpusprep.normalize.cleaning import mend
from corpusprep.normalize.language import identify_language
from corpusprep.profiles import Profile
from corpusprep.read import FileRecords, InputFile, read_file

_SHARD_RECORDS = 40_000
_ALPHANUMERIC = re.compile(r"[^\W_]")


class ReadTask(NamedTuple):
    """Files to read. With `any_profile`, none is chosen yet, and only ECCC's formats can be damaged."""

    files: list[InputFile]
    languages: tuple[str, str]
    profile: Profile
    any_profile: bool

    @property
    def key(self) -> str:
        """What its result depends on."""
        return short_hash(code_digest(), self.files, self.languages, self.profile.source, self.any_profile)


class Contents(TypedDict):
    """What an input holds: its own label or those of its members, and how many documents and units."""

    files: list[str]
    records: int


class ReadResult(TypedDict):
    """How many shards a task filled; the contents of its inputs and the evidence of damage, by label; its notices."""

    shards: int
    contents: dict[str, Contents]
    evidence: dict[str, Evidence]
    notices: list[str]


def read_files(task: ReadTask, folder: Path) -> ReadResult:
    """Read the task's files into as many shards as they fill, numbered from 0."""
    writer = _ShardWriter(task, folder)
    for file in task.files:
        check_in_sight(file)
        contents = writer.result["contents"][file.label] = Contents(files=[], records=0)
        for member in read_file(file, task.languages, task.profile):
            contents["files"].append(member.label)
            contents["records"] += writer.add_file(member, file.collection)
    writer.flush()
    return writer.result


class _ShardWriter:
    def __init__(self, task: ReadTask, folder: Path) -> None:
        self._task, self._folder = task, folder
        self.result = ReadResult(shards=0, contents={}, evidence={}, notices=[])
        self._rows: dict[str, list[tuple[Any, ...]]] = {name: [] for name in RECORDS}
        self._order = self._characters = 0
        self._file = self._collection = self._file_id = ""
        self._positions: Counter[str] = Counter()

    def add_file(self, file: FileRecords, collection: str) -> int:
        """Gives the number of its documents and units."""
        self._file, self._collection, self._file_id = file.label, collection, short_hash(file.label)[:12]
        self._positions.clear()
        count = 0
        for number, record in enumerate(file.records, 1):
            if isinstance(record, Unit):
                self._add_unit(record, number)
                count += 1
            elif isinstance(record, Document):
                self._add_document(record)
                count += 1
            elif isinstance(record, Notice):
                self.result["notices"].append(f"{file.label}: {record.message}")
            else:
                self._add_skipped(record)
            self._order += 1
            if self._characters > SHARD_CHARACTERS or self._order == _SHARD_RECORDS:
                self.flush()
        return count

    def flush(self) -> None:
        if not self._order:
            return
        tables = {name: table_of(rows, RECORDS[name]) for name, rows in self._rows.items()}
        Shard(self._folder / str(self.result["shards"])).write_records(**tables)
        self.result["shards"] += 1
        self._rows = {name: [] for name in RECORDS}
        self._order = self._characters = 0

    def _origin(self, place: str) -> str:
        return f"{self._file}, {place}" if place else self._file

    def _add_unit(self, unit: Unit, number: int) -> None:
        doc_id, position = unit.doc_id or f"{self._file_id}-{number}", unit.position or 0
        if unit.document:
            doc_id, position = short_hash(self._collection, unit.document), self._positions[unit.document]
            self._positions[unit.document] += 1
        origin, collection = unit.origin or self._origin(unit.place), unit.collection or self._collection
        self._rows["units"].append(
            (self._order, self._file, doc_id, position, collection, unit.kind, origin, unit.meta, unit.issued, unit.src,
             unit.tgt, unit.bead, unit.score)
        )  # fmt: skip
        self._characters += len(unit.src) + len(unit.tgt) + (sum(map(len, unit.meta.values())) if unit.meta else 0)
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
        # Copies differ in their wrapping and their separators.
        digest = hashlib.sha1(text.encode(errors="replace").translate(None, b" \t\n#"), usedforsecurity=False).digest()
        # The identifier of a text is its whole path, which is not to be stored with the corpus.
        identifier = short_hash(document.identifier) if document.kind is Genre.TEXT else document.identifier
        self._rows["documents"].append(
            (self._order, self._collection, self._file, self._origin(document.place), identifier,
             lang, document.kind, document.layout, document.issued, document.received, digest, document.meta, text,
             document.ids, None)
        )  # fmt: skip
        self._characters += len(text)
        if lang and task.profile.repair.damaged and (document.kind is not Genre.TEXT or not task.any_profile):
            self._note_evidence(f"{text}\n.\n{document.sign_off}", lang)

    def _add_skipped(self, skipped: Skipped) -> None:
        self._rows["skipped"].append(
            (self._order, skipped.level, skipped.reason, skipped.detail, self._collection, self._origin(skipped.place),
             None, skipped.issued, skipped.src, skipped.tgt)
        )  # fmt: skip
        self._characters += len(skipped.src or "") + len(skipped.tgt or "")

    def _note_evidence(self, text: str, lang: str) -> None:
        if not (evidence := self.result["evidence"].get(self._file)):
            evidence = self.result["evidence"][self._file] = Evidence(intact=0, suspects={})
        note_evidence(evidence, text, lang, self._task.profile.repair)
