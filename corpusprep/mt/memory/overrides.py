"""Translations that win over the corpus's: those of a user's file, and revisers' edits."""

from collections.abc import Hashable, Iterable
from typing import NamedTuple

from corpusprep.mt.direction import Direction
from corpusprep.mt.memory.reuse import reused
from corpusprep.normalize import Serialized, Value
from corpusprep.normalize.cleaning import clean_line


class _Entry(NamedTuple):
    values: tuple[Value, ...]
    translation: str
    tag: Hashable


class Overrides:
    """Of two entries for one sentence, the later wins. Other threads may look while one adds or removes."""

    def __init__(self, direction: Direction, pairs: Iterable[tuple[str, str]] = ()) -> None:
        self._direction = direction
        self._entries: dict[str, list[_Entry]] = {}
        self._keys: dict[Hashable, set[str]] = {}
        for source, translation in pairs:
            self.add(source, translation)

    def add(self, source: str, translation: str, tag: Hashable = None) -> None:
        """Translate the source so from now on, also where it has other values."""
        serialized = self._direction.source(clean_line(source))
        self._entries.setdefault(serialized.text, []).append(_Entry(serialized.values, clean_line(translation), tag))
        self._keys.setdefault(tag, set()).add(serialized.text)

    def remove(self, tag: Hashable) -> None:
        """Forget the entries that were added with this tag."""
        for key in self._keys.pop(tag, ()):
            self._entries[key] = [entry for entry in self._entries[key] if entry.tag != tag]

    def find(self, source: Serialized) -> str | None:
        """The translation, with the source's values."""
        for entry in reversed(self._entries.get(source.text, ())):
            if text := reused(entry.translation, entry.values, source.values, self._direction):
                return text
        return None
