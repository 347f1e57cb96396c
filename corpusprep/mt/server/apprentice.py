"""Keep a post-editor up with the standing edits, in the background."""

import logging
import shutil
from collections.abc import Callable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Event, Thread

from corpusprep.errors import CorpusprepError
from corpusprep.mt.ape import OnlinePostEditor
from corpusprep.mt.edits import Edit
from corpusprep.mt.pipeline import Pipeline

_SAVE_EVERY = 50  # edits
_LOG = logging.getLogger("corpusprep")


class Apprentice:
    """A post-editor that has learnt the standing edits of one direction, in order, and no others.

    A snapshot saves it from learning them all again at each start. It is named after its base and its edits, so a
    stale one is never found. A withdrawal goes back to the snapshot, or else to the base.
    """

    def __init__(
        self,
        editor: OnlinePostEditor,
        base: Path,
        snapshots: Path,
        pipeline: Pipeline,
        standing: Callable[[], list[Edit]],
    ) -> None:
        self._editor, self._base, self._pipeline, self._standing = editor, base, pipeline, standing
        self._snapshots = snapshots / str(pipeline.direction)
        files = sorted(file for file in base.rglob("*") if file.is_file())
        self._identity = repr([(file.name, file.stat().st_size, file.stat().st_mtime_ns) for file in files])
        self._learnt: list[Edit] = []
        self._saved, self._news, self._is_stopping = 0, Event(), False
        #: Whether it has yet to take in a change of the edits. It makes no suggestion until then.
        self.is_busy = True
        self._thread = Thread(target=self._work, daemon=True)
        self.notify()
        self._thread.start()

    def suggest(self, source: str, translation: str) -> str:
        """The translation, post-edited unless that would mean waiting."""
        with suppress(CorpusprepError):
            return translation if self.is_busy else self._editor.suggest(source, translation)
        return translation

    def notify(self) -> None:
        """The edits have changed."""
        self._news.set()
        self.is_busy = True

    def stop(self) -> None:
        """Finish the edit in hand, and save."""
        self._is_stopping = True
        self._news.set()
        self._thread.join()

    def _work(self) -> None:
        while self._news.wait() and not self._is_stopping:
            self.is_busy = True
            self._news.clear()
            try:
                self._catch_up(self._standing())
            except (CorpusprepError, OSError) as error:
                _LOG.error("the post-editor is paused until the next edit: %s", error)
            else:
                self.is_busy = self._news.is_set()
        with suppress(CorpusprepError, OSError):
            self._save(1)

    def _catch_up(self, edits: list[Edit]) -> None:
        if not self._learnt or edits[: len(self._learnt)] != self._learnt:
            self._go_back(edits)
        for edit in edits[len(self._learnt) :]:
            if self._news.is_set():
                return
            source = {edit.source: self._pipeline.direction.source(edit.source)}
            for sentence in self._pipeline.by_engine(source):
                with suppress(CorpusprepError):  # a text past the editor's limits
                    self._editor.learn(edit.source, sentence.text, edit.edited)
            self._learnt.append(edit)
            self._save(_SAVE_EVERY)

    def _go_back(self, edits: list[Edit]) -> None:
        counts = (int(folder.name.partition("-")[0]) for folder in self._snapshots.glob("[0-9]*-*"))
        count = max((count for count in counts if self._snapshot(edits[:count]).exists()), default=0)
        if count or self._learnt:
            self._editor = OnlinePostEditor(self._snapshot(edits[:count]) if count else self._base)
        self._learnt = edits[:count]
        self._saved = len(self._learnt)

    def _save(self, least: int) -> None:
        if len(self._learnt) - self._saved >= least:
            self._saved, newest = len(self._learnt), self._snapshot(self._learnt)
            self._editor.save(newest)
            for folder in set(self._snapshots.glob("[0-9]*-*")) - {newest}:
                shutil.rmtree(folder)

    def _snapshot(self, edits: list[Edit]) -> Path:
        digest = sha256(repr((self._identity, edits)).encode()).hexdigest()[:16]
        return self._snapshots / f"{len(edits)}-{digest}"
