"""Reuse an author's translation for the same sentence with other values."""

from collections.abc import Sequence
from dataclasses import replace

from corpusprep.mt.direction import Direction
from corpusprep.mt.values import sources_of
from corpusprep.mt.writing import with_values
from corpusprep.normalize import Kind, Value
from corpusprep.normalize.rewriting import rewriter
from corpusprep.normalize.scanner import scanner
from corpusprep.normalize.values import Style


def reused(translation: str, old: Sequence[Value], new: Sequence[Value], direction: Direction) -> str | None:
    """The translation of a source that had the `old` values, for one with the `new`; None unless that is safe.

    >>> from corpusprep.profiles import load_profile
    >>> en_fr = Direction("en", "fr", load_profile())
    >>> old, new = (en_fr.source(text).values for text in ("5 cm, 20 mm in May 2020", "7 cm, 1.5 mm in April 2021"))
    >>> reused("Mois de mai 2020 : 20 mm et 5 cm", old, new, en_fr)
    "Mois d'avril 2021 : 1,5 mm et 7 cm"
    """
    if old == new:
        return translation
    if [value.unit for value in old] != [value.unit for value in new] or _is_ambiguous(old, new):
        return None
    # A rewrite rule may be what shows a value, as in "de la taille d'un pois".
    for text in (translation, rewriter(direction.tgt, direction.profile)(translation)):
        found = scanner(direction.tgt, direction.profile).find(text)
        written = [item.value for item in found]
        if (values := _replacements(written, old, new)) is not None:
            changes = [(item.start, item.end, v) for item, v in zip(found, values, strict=True) if v is not None]
            return with_values(text, changes, direction)
    return None


def _is_ambiguous(old: Sequence[Value], new: Sequence[Value]) -> bool:
    """Whether a figure that the entry has twice is now two figures, so that nothing says which goes where."""
    changes = {(before, after) for before, after in zip(old, new, strict=True) if before.kind in (Kind.NUM, Kind.TIME)}
    return len(changes) > len({before for before, _ in changes})


def _replacements(written: list[Value], old: Sequence[Value], new: Sequence[Value]) -> list[Value | None] | None:
    """What each value of the translation becomes, or None where it stays."""
    sources = sources_of(old, written)
    if any(old[index] != new[index] for index in set(range(len(old))) - set(sources)):
        return None
    values: list[Value | None] = []
    for slot, (value, source) in enumerate(zip(written, sources, strict=True)):
        if source is not None:
            values.append(None if old[source] == new[source] else _styled(new[source], old[source], value))
        elif slot and _is_next_day(written[slot - 1], value):  # "la nuit de lundi à mardi"
            values.append(values[-1] and replace(value, meaning=str(int(values[-1].meaning) % 7 + 1)))
        else:  # it may have been worked out from the old values, as a conversion is
            return None
    return values


def _styled(new: Value, old: Value, written: Value) -> Value:
    """The new value, with its minus sign spelt as the author spelt the old one's."""
    if old.meaning.startswith("-"):
        return replace(new, style=new.style & ~Style.SIGN_WORD | written.style & Style.SIGN_WORD)
    return new


def _is_next_day(first: Value, second: Value) -> bool:
    return first.kind is second.kind is Kind.DAY and int(first.meaning) % 7 + 1 == int(second.meaning)
