"""Translations that win over the corpus's: those of a user's file, and revisers' edits."""

from collections.abc import Iterable

from corpusprep.mt.direction import Direction
from corpusprep.mt.memory.reuse import reused
from corpusprep.normalize import Serialized, Value, clean


class Overrides:
    """Of two entries for one sentence, the later wins."""

    def __init__(self, direction: Direction, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._direction = direction
        self._entries: dict[str, list[tuple[tuple[Value, ...], str]]] = {}
        for source, translation in pairs:
            self.add(source, translation)

    def add(self, source: str, translation: str) -> None:
        """Translate the source so from now on, also where it has other values."""
        serialized = self._direction.source(clean(source))
        others = [entry for entry in self._entries.get(serialized.text, ()) if entry[0] != serialized.values]
        self._entries[serialized.text] = [(serialized.values, translation), *others]

    def find(self, source: Serialized) -> str | None:
        """The translation, with the source's values."""
        entries = self._entries.get(source.text, ())
        return next(filter(None, (reused(text, old, source.values, self._direction) for old, text in entries)), None)
