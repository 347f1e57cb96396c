"""The online post-editor."""

import os
from collections.abc import Iterable, Sequence
from enum import StrEnum
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from safetensors import SafetensorError

from corpusprep.corpus.folders import FolderKind, new_folder
from corpusprep.errors import CorpusprepError
from corpusprep.mt.ape.fidelity import keeps_copies, values_agree
from corpusprep.mt.ape.network import EditingNetwork
from corpusprep.mt.ape.proposals import propose
from corpusprep.mt.ape.record import Change, TrackRecord, changes
from corpusprep.mt.ape.triplets import Triplet, check_texts
from corpusprep.mt.neural.adaptation import Adaptation
from corpusprep.mt.neural.knowledge import Entry
from corpusprep.mt.neural.online import FILES, OnlineLearner

_NETWORK, _RECORD = "network", "record.json"
EDITOR = FolderKind("post-editor", "editor.json", (), (_NETWORK, _RECORD, *FILES))
#: So many of the nearest entries give evidence on an edit.
_WITNESSES = 20


class Verdict(StrEnum):
    """Why a suggestion is what it is. After any but the first two, it is the engine's translation."""

    EDITED = "edited"
    REPEATED = "repeated"  # the last post-edit of the same source
    UNCHANGED = "unchanged"
    UNSURE = "unsure"
    UNFAITHFUL = "unfaithful"  # the edit has other values than the source
    TOO_LONG = "too-long"


class Suggestion(NamedTuple):
    """The text to show, the reason, and the text as it was before the checks."""

    text: str
    verdict: Verdict
    unchecked: str


class _Judged(NamedTuple):
    edit: str
    verdict: Verdict
    changes: Sequence[Change] = ()


class OnlinePostEditor:
    """Corrects any engine's translations, and learns from each post-edit. Threads take turns.

    It starts from a folder that `train_post_editor` or `save` wrote, by default with the settings saved there.
    """

    def __init__(self, folder: str | os.PathLike[str], adaptation: Adaptation | None = None) -> None:
        folder = Path(folder)
        description = EDITOR.opened(folder)
        try:
            self.languages: tuple[str, str] = (description["src"], description["tgt"])
            self._training = description["training"]
            self._network = EditingNetwork.load(folder / _NETWORK)
            self._learner = OnlineLearner.load(self._network, folder, adaptation)
            self._record = TrackRecord.load(folder / _RECORD)
        except (OSError, ValueError, KeyError, SafetensorError) as error:
            raise CorpusprepError(f"{folder} is a damaged post-editor: {error}") from None
        self._last: dict[tuple[str, str], _Judged] = {}
        self._lock = RLock()

    @property
    def adaptation(self) -> Adaptation:
        return self._learner.adaptation

    def suggest(self, src: str, mt: str) -> str:
        """The translation, edited if that is likely to make it better. Nothing is learnt from it."""
        return self.explain(src, mt).text

    def explain(self, src: str, mt: str) -> Suggestion:
        """The same suggestion, with its reason."""
        check_texts(src, mt)
        with self._lock:
            edit, verdict, _ = self._judged(src.strip(), mt.strip())
        return Suggestion(edit if verdict in (Verdict.EDITED, Verdict.REPEATED) else mt, verdict, edit)

    def learn(self, src: str, mt: str, post_edit: str) -> None:
        """Learn from a reviser's final text, even if it changes nothing. `mt` is the engine's, not our suggestion."""
        src, mt, post_edit = Triplet.checked(src, mt, post_edit)
        with self._lock:
            self._record.add(self._judged(src, mt).changes, post_edit)
            self._last = {}
            self._learner.learn((src, mt), post_edit)

    def remember(self, triplets: Iterable[tuple[str, str, str]]) -> None:
        """Put earlier (src, mt, pe) triplets in the knowledge base, without training on them."""
        checked = [Triplet.checked(*triplet) for triplet in triplets]
        with self._lock:
            self._last = {}
            for src, mt, pe in checked:
                self._learner.remember(Entry((src, mt), pe))

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write all that it has learnt, whole or not at all. The folder may be the one that it came from."""
        with new_folder(Path(folder), EDITOR) as (fresh, _):
            self.write(fresh)

    def write(self, empty_folder: Path) -> None:
        """The files of `save`, for a caller who puts the folder in place."""
        with self._lock:
            write_editor(empty_folder, self._learner, self._record, self.languages, self._training)

    def _judged(self, src: str, mt: str) -> _Judged:
        """The last one is kept, since `learn` needs it again."""
        if (src, mt) not in self._last:
            self._last = {(src, mt): self._judge(src, mt)}
        return self._last[src, mt]

    def _judge(self, src: str, mt: str) -> _Judged:
        network, learner = self._network, self._learner
        if known := learner.knowledge.latest(src):
            return _Judged(known, Verdict.REPEATED if values_agree(src, known, self.languages) else Verdict.UNFAITHFUL)
        if network.example((src, mt)).length > network.most_tokens:
            return _Judged(mt, Verdict.TOO_LONG)
        if not src or (edit := propose(network, learner.prepare((src, mt)), src, mt)) == mt:
            return _Judged(mt, Verdict.UNCHANGED)
        if not (values_agree(src, edit, self.languages) and keeps_copies(src, mt, edit, network.vocabulary.lacking)):
            return _Judged(edit, Verdict.UNFAITHFUL)
        found = changes(mt, edit, [entry for entry, _ in learner.knowledge.nearest((src, mt), _WITNESSES)])
        return _Judged(edit, Verdict.EDITED if self._record.approves(found) else Verdict.UNSURE, found)


def write_editor(
    folder: Path, learner: OnlineLearner, record: TrackRecord, languages: tuple[str, str], training: dict[str, Any]
) -> None:
    """Fill an empty folder."""
    learner.save(folder, Triplet._fields)
    learner.network.save(folder / _NETWORK)
    record.save(folder / _RECORD)
    content = {"src": languages[0], "tgt": languages[1], "training": training, "entries": len(learner.knowledge)}
    EDITOR.describe(folder, content)
