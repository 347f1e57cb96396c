"""Revisers' edits, in an SQLite file beside the model folder, so that they outlive both a crash and a new training."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from threading import Lock
from typing import NamedTuple

from corpusprep.errors import CorpusprepError
from corpusprep.formats.scratch import new_file
from corpusprep.formats.tmx import write_tmx

FORMAT_VERSION = 1

_APPLICATION_ID = int.from_bytes(b"CPed")
_SCHEMA = f"""
BEGIN IMMEDIATE;
CREATE TABLE IF NOT EXISTS edits (
    id INTEGER PRIMARY KEY AUTOINCREMENT, made TEXT NOT NULL, src TEXT NOT NULL, tgt TEXT NOT NULL,
    source TEXT NOT NULL, edited TEXT NOT NULL, shown TEXT NOT NULL, reviser TEXT NOT NULL, document TEXT NOT NULL,
    withdrawn TEXT
);
PRAGMA application_id = {_APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""


class Edit(NamedTuple):
    """A reviser's translation of a source, in the place of the one that was `shown`. Times are ISO 8601, in UTC."""

    id: int
    made: str
    src: str
    tgt: str
    source: str
    edited: str
    shown: str
    reviser: str
    document: str
    withdrawn: str | None


def edits_file(model: str | os.PathLike[str]) -> Path:
    """Where the edits of a model are by default."""
    folder = Path(os.path.abspath(model))  # noqa: PTH100 - a link to the newest model keeps one file of edits
    return folder.with_name(f"{folder.name}.edits.sqlite")


class Edits:
    """An edit is on the disk when `add` returns. A withdrawn edit stays there, and only ceases to count."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path, self._lock = Path(path), Lock()
        with self._turn():
            self._database = sqlite3.connect(path, timeout=30, isolation_level=None, check_same_thread=False)
            application, version, tables = self._database.execute(
                "SELECT *, (SELECT count(*) FROM sqlite_master) FROM pragma_application_id, pragma_user_version"
            ).fetchone()
            if tables and application != _APPLICATION_ID:
                raise CorpusprepError(f"{path} is not a file of edits that corpusprep wrote")
            if version > FORMAT_VERSION:
                raise CorpusprepError(f"{path}: format version {version} needs a newer corpusprep")
            self._database.executescript("PRAGMA synchronous = EXTRA;" + ("" if tables else _SCHEMA))

    def close(self) -> None:
        """Let go of the file."""
        self._database.close()

    def add(self, src: str, tgt: str, source: str, edited: str, shown: str, reviser: str, document: str) -> Edit:
        """Store an edit."""
        row = (_now(), src, tgt, source, edited, shown, reviser, document, None)
        with self._turn():
            cursor = self._database.execute("INSERT INTO edits VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
        return Edit(cursor.lastrowid or 0, *row)

    def withdraw(self, number: int) -> bool:
        """Whether there was such an edit to withdraw."""
        with self._turn():
            statement = "UPDATE edits SET withdrawn = ? WHERE id = ? AND withdrawn IS NULL"
            return 0 < number < 1 << 63 and bool(self._database.execute(statement, (_now(), number)).rowcount)

    def standing(self) -> list[Edit]:
        """Those that were not withdrawn, oldest first."""
        with self._turn():
            return list(
                map(Edit._make, self._database.execute("SELECT * FROM edits WHERE withdrawn IS NULL ORDER BY id"))
            )

    def version(self) -> int:
        """A number that changes when another process changes the file."""
        with self._turn():
            return int(self._database.execute("PRAGMA data_version").fetchone()[0])

    def export(self, output: str | os.PathLike[str], languages: tuple[str, str]) -> int:
        """Write the last edit of each source as TMX, which `build_bitext` reads, and tell how many there are."""
        latest = {(edit.src, edit.source): edit for edit in self.standing() if {edit.src, edit.tgt} == set(languages)}
        rows = (
            {"src": edit.source, "tgt": edit.edited}
            if edit.src == languages[0]
            else {"src": edit.edited, "tgt": edit.source}
            for edit in latest.values()
        )
        facts = (
            {"issued": datetime.fromisoformat(e.made), "collection": "edits", "origin": f"edit {e.id}"}
            for e in latest.values()
        )
        with new_file(Path(output)) as file:
            write_tmx((row | more for row, more in zip(rows, facts, strict=True)), languages, file)
        return len(latest)

    @contextmanager
    def _turn(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            raise OSError(None, str(error), str(self.path)) from None


def _now() -> str:
    return datetime.now(UTC).isoformat(timespec="seconds")
