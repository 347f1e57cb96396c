"""The online post-editor."""

import os
from collections.abc import Iterable
from enum import StrEnum
from pathlib import Path
from threading import RLock
from typing import Any, NamedTuple

from safetensors import SafetensorError

from corpusprep.corpus.folders import FolderKind, new_folder
from corpusprep.errors import CorpusprepError
from corpusprep.mt.ape.fidelity import keeps_copies, values_agree
from corpusprep.mt.ape.network import EditingNetwork
from corpusprep.mt.ape.proposals import Proposal, propose
from corpusprep.mt.ape.record import TrackRecord
from corpusprep.mt.ape.triplets import Triplet, check_texts
from corpusprep.mt.neural.adaptation import Adaptation
from corpusprep.mt.neural.knowledge import Entry
from corpusprep.mt.neural.online import FILES, OnlineLearner

_NETWORK, _RECORD = "network", "record.json"
EDITOR = FolderKind("post-editor", "editor.json", (), (_NETWORK, _RECORD, *FILES))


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
        self._proposed: dict[tuple[str, str], Proposal | Verdict] = {}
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
            if (known := self._learner.knowledge.latest(src.strip())) is not None:
                if values_agree(src, known, self.languages):
                    return Suggestion(known, Verdict.REPEATED, known)
                return Suggestion(mt, Verdict.UNFAITHFUL, known)
            proposal = self._proposal(src.strip(), mt.strip())
            if isinstance(proposal, Verdict):
                return Suggestion(mt, proposal, mt)
            if not self._is_faithful(src, mt, proposal):
                return Suggestion(mt, Verdict.UNFAITHFUL, proposal.text)
            if not self._record.approves(proposal):
                return Suggestion(mt, Verdict.UNSURE, proposal.text)
            return Suggestion(proposal.text, Verdict.EDITED, proposal.text)

    def learn(self, src: str, mt: str, post_edit: str) -> None:
        """Learn from a reviser's final text, even if it changes nothing. `mt` is the engine's, not our suggestion."""
        src, mt, post_edit = Triplet.checked(src, mt, post_edit)
        with self._lock:
            if self._learner.knowledge.latest(src) is None:
                proposal = self._proposal(src, mt)
                if isinstance(proposal, Proposal) and self._is_faithful(src, mt, proposal):
                    self._record.add(proposal, mt, post_edit)
            self._proposed = {}
            self._learner.learn((src, mt), post_edit)

    def remember(self, triplets: Iterable[tuple[str, str, str]]) -> None:
        """Put earlier (src, mt, pe) triplets in the knowledge base, without training on them."""
        checked = [Triplet.checked(*triplet) for triplet in triplets]
        with self._lock:
            self._proposed = {}
            for src, mt, pe in checked:
                self._learner.remember(Entry((src, mt), pe))

    def save(self, folder: str | os.PathLike[str]) -> None:
        """Write all that it has learnt, whole or not at all. The folder may be the one that it came from."""
        with new_folder(Path(folder), EDITOR) as (fresh, _):
            self.write(fresh)

    def write(self, empty_folder: Path) -> None:
        with self._lock:
            write_editor(empty_folder, self._learner, self._record, self.languages, self._training)

    def _proposal(self, src: str, mt: str) -> Proposal | Verdict:
        """The last one is kept, since `learn` needs it again."""
        if (src, mt) not in self._proposed:
            self._proposed = {(src, mt): self._new_proposal(src, mt)}
        return self._proposed[src, mt]

    def _new_proposal(self, src: str, mt: str) -> Proposal | Verdict:
        if not src:
            return Verdict.UNCHANGED
        if self._network.example((src, mt)).length > self._network.most_tokens:
            return Verdict.TOO_LONG
        return propose(self._network, self._learner.prepare((src, mt)), src, mt) or Verdict.UNCHANGED

    def _is_faithful(self, src: str, mt: str, proposal: Proposal) -> bool:
        lacking = self._network.vocabulary.lacking
        return values_agree(src, proposal.text, self.languages) and keeps_copies(src, mt, proposal.text, lacking)


def write_editor(
    folder: Path, learner: OnlineLearner, record: TrackRecord, languages: tuple[str, str], training: dict[str, Any]
) -> None:
    """Fill an empty folder."""
    learner.save(folder, Triplet._fields)
    learner.network.save(folder / _NETWORK)
    record.save(folder / _RECORD)
    content = {"src": languages[0], "tgt": languages[1], "training": training, "entries": len(learner.knowledge)}
    EDITOR.describe(folder, content)
