"""What the server does, apart from HTTP: it translates, takes edits, and keeps what is learnt in step with them."""

from collections.abc import Sequence
from contextlib import nullcontext
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Lock, RLock
from typing import TYPE_CHECKING

from corpusprep.errors import CorpusprepError
from corpusprep.mt.direction import Direction
from corpusprep.mt.edits import Edit, Edits
from corpusprep.mt.effort import Effort, Revision, effort_of
from corpusprep.mt.layout import Layout
from corpusprep.mt.records import Doubt, Flag, Origin, Sentence, Translation
from corpusprep.mt.server.writing_aid import WritingAid
from corpusprep.mt.translator import Translator
from corpusprep.mt.values import doubtful_values, lost_values
from corpusprep.normalize import Agreement, compare_values, split_sentences
from corpusprep.normalize.cleaning import clean_line

if TYPE_CHECKING:
    from corpusprep.mt.server.apprentice import Apprentice


class QueriedEdit(CorpusprepError):
    """An edit that was not stored, because of its values. A reviser may insist on one that only leaves some out."""

    def __init__(self, message: str, values: list[str], can_insist: bool) -> None:
        super().__init__(message)
        self.values, self.can_insist = values, can_insist


class Desk:
    """A translator with its edits, and perhaps a post-editor for each direction. Any thread may call it."""

    def __init__(self, translator: Translator, edits: Edits, post_editors: Sequence[Path] = ()) -> None:
        self.translator, self.edits = translator, edits
        self._pipelines = {(way.src, way.tgt): translator.pipeline(way.tgt) for way in translator.model.directions}
        self._standing: dict[int, Edit] = {}
        self._aids: dict[Direction, WritingAid] = {}
        self._apprentices: dict[Direction, Apprentice] = {}
        self._loading, self._ready = {direction: Lock() for direction in translator.model.directions}, set[Direction]()
        self._lock, self._aid_lock, self._version = RLock(), Lock(), -1
        self._catch_up()
        for folder in post_editors:
            self._engage(folder)

    def translate(self, texts: Sequence[str], to: str | None, with_edits: bool = True) -> list[Translation]:
        """With warnings about spelling. Without the edits, a second reviser sees what the first one saw."""
        self._catch_up()
        direction = self._loaded(self.translator.model.direction(to))
        translations = self.translator.translations(map(Layout.of, texts), to, with_edits)
        distinct = dict.fromkeys(sentence for found in translations for sentence in found.sentences)
        final = {sentence: self._reviewed(sentence, direction, with_edits) for sentence in distinct}
        return [replace(found, blocks=[[final[s] for s in block] for block in found.blocks]) for found in translations]

    def confirm(
        self, source: str, to: str | None, edited: str, shown: str | None, reviser: str, document: str, insist: bool
    ) -> Edit:
        """Store an edit, and have the memory answer with it from now on."""
        direction = self.translator.model.direction(to)
        if not (clean_line(source) and clean_line(edited)):
            raise CorpusprepError("an edit needs both a source and a translation")
        _check_values(clean_line(source), clean_line(edited), direction, insist)
        shown = self.translator.translate(source, to) if shown is None else shown
        with self._lock:
            edit = self.edits.add(direction.src, direction.tgt, source, edited, shown, reviser, document)
            self._learn(edit)
        return edit

    def withdraw(self, number: int) -> bool:
        """Whether there was such an edit to unlearn."""
        with self._lock:
            self._catch_up()
            if was_standing := self.edits.withdraw(number):
                self._forget(number)
        return was_standing

    def standing(self, direction: Direction | None = None) -> list[Edit]:
        """The edits that count, oldest first."""
        with self._lock:
            self._catch_up()
            edits = sorted(self._standing.values())
        return [edit for edit in edits if not direction or (edit.src, edit.tgt) == (direction.src, direction.tgt)]

    def effort(self, document: str | None = None) -> Effort:
        """Over all the edits, or those of one document. An edit with no document is a bulletin of its own."""
        edits = (edit for edit in self.standing() if document in (None, edit.document))
        return effort_of(
            Revision(e.reviser, (e.tgt, e.document or e.source), e.source, e.shown, e.edited) for e in edits
        )

    def aid(self, direction: Direction) -> WritingAid:
        """It is built when it is first needed."""
        with nullcontext() if direction in self._aids else self._aid_lock:
            if direction not in self._aids:
                aid = WritingAid(self.translator.pipeline(direction.tgt), self.translator.model.gazetteer)
                aid.marks("qzx")  # builds the speller's index
                with self._lock:
                    aid.learn(" ".join(edit.source for edit in self.standing(direction)))
                    self._aids[direction] = aid
            return self._aids[direction]

    def warm_up(self) -> None:
        """Load what the first requests will need, while the reviser looks for a bulletin."""
        for direction in self.translator.model.directions:
            self.aid(self._loaded(direction))

    def post_editors(self) -> dict[str, bool]:
        """For each direction that has one, whether it is busy learning."""
        return {str(direction): apprentice.is_busy for direction, apprentice in self._apprentices.items()}

    def close(self) -> None:
        """Save the post-editors, and let go of the edits."""
        for apprentice in self._apprentices.values():
            apprentice.stop()
        self.edits.close()

    def _loaded(self, direction: Direction) -> Direction:
        """One thread loads the engine and the restorer, and the others wait for it."""
        with self._loading[direction]:
            if direction not in self._ready:
                self.translator.pipeline(direction.tgt).by_engine({"A 2.": direction.source("A 2.")})
                self._ready.add(direction)
        return direction

    def _engage(self, folder: Path) -> None:
        from corpusprep.mt.ape import OnlinePostEditor
        from corpusprep.mt.server.apprentice import Apprentice

        editor = OnlinePostEditor(folder)
        pipeline = self._pipelines.get(editor.languages)
        if not pipeline or pipeline.direction in self._apprentices:
            cause = "another post-editor has" if pipeline else "the model lacks"
            raise CorpusprepError(f"{folder} edits {'-'.join(editor.languages)}, a direction that {cause}")
        snapshots = self.edits.path.with_suffix(".post-editors")
        standing = partial(self.standing, pipeline.direction)
        self._apprentices[pipeline.direction] = Apprentice(editor, folder, snapshots, pipeline, standing)

    def _reviewed(self, sentence: Sentence, direction: Direction, with_edits: bool) -> Sentence:
        if sentence.origin is Origin.MEMORY:
            return sentence
        warnings, text, origin = list(sentence.warnings), sentence.text, sentence.origin
        is_phrase_based = self.translator.model.description["engine"] == "phrase"
        if not is_phrase_based or any(flag.kind is Doubt.UNKNOWN_WORD for flag in warnings):
            marks = self.aid(direction).marks(sentence.source)
            warnings += [Flag(mark.kind, mark.word) for mark in marks if mark.kind is Doubt.SPELLING]
        apprentice = self._apprentices.get(direction) if with_edits else None
        suggested = apprentice.suggest(sentence.source, text) if apprentice else text
        if suggested != text and not doubtful_values(direction.source(sentence.source), direction.target(suggested)):
            text, origin, warnings = suggested, Origin.POST_EDITOR, [f for f in warnings if f.kind is not Doubt.VALUE]
        return replace(sentence, text=text, origin=origin, warnings=tuple(warnings))

    def _catch_up(self) -> None:
        """Take in what another process did to the edits, or at first all of them."""
        with self._lock:
            if (version := self.edits.version()) != self._version:
                stored = {edit.id: edit for edit in self.edits.standing()}
                for number in self._standing.keys() - stored.keys():
                    self._forget(number)
                for number in sorted(stored.keys() - self._standing.keys()):
                    self._learn(stored[number])
                self._version = version

    def _learn(self, edit: Edit) -> None:
        self._standing[edit.id] = edit
        if pipeline := self._pipelines.get((edit.src, edit.tgt)):
            for source, edited in _with_sentences(edit, pipeline.direction):
                pipeline.edits.add(source, edited, edit.id)
            if aid := self._aids.get(pipeline.direction):
                aid.learn(edit.source)
            self._notify(pipeline.direction)

    def _forget(self, number: int) -> None:
        edit = self._standing.pop(number)
        if pipeline := self._pipelines.get((edit.src, edit.tgt)):
            pipeline.edits.remove(number)
            self._notify(pipeline.direction)

    def _notify(self, direction: Direction) -> None:
        if apprentice := self._apprentices.get(direction):
            apprentice.notify()


def _with_sentences(edit: Edit, direction: Direction) -> list[tuple[str, str]]:
    """The edit, and each of its sentences if they are as many on both sides and have the same values in turn."""
    sources, targets = (
        split_sentences(text, lang, direction.profile)
        for text, lang in ((edit.source, edit.src), (edit.edited, edit.tgt))
    )
    pairs = list(zip(sources, targets, strict=True)) if len(sources) == len(targets) > 1 else []
    agree = all(compare_values(direction.source(a), direction.target(b)) is Agreement.MATCH for a, b in pairs)
    return [*(pairs if agree else ()), (edit.source, edit.edited)]


def _check_values(source: str, edited: str, direction: Direction, insist: bool) -> None:
    original, translation = direction.source(source), direction.target(edited)
    if compare_values(original, translation) is Agreement.CONFLICT:
        values = [value.written for value in doubtful_values(original, translation)]
        raise QueriedEdit(f"the edit and its source state different values: {', '.join(values)}", values, False)
    if not insist and (values := [value.written for value in lost_values(original, translation)]):
        raise QueriedEdit(f"the edit lacks a value of its source: {', '.join(values)}", values, True)
