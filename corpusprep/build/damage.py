"""Decide from evidence which files suffered the profile's damage, and what each word in them becomes."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping
from typing import NamedTuple, TypeAlias, TypedDict

from corpusprep.normalize.folding import plain
from corpusprep.normalize.repairing import apply_repairs, damaged_words, is_kept, repairer
from corpusprep.profiles import Profile, Repair, with_settings

#: How often each (language, word as found, word as restored) was changed.
Changes: TypeAlias = Counter[tuple[str, str, str]]

# Evidence is the sum, over a file's words, of the powers of ten by which the restored word is likelier.
_SURE = 3.1
_SURE_AMONG_ITS_LIKE = 1.5


class Evidence(TypedDict):
    """How often a file has what the damage would have replaced, and each word that has what it leaves behind."""

    intact: int
    #: By language and word, with a space between.
    suspects: dict[str, int]


def note_evidence(evidence: Evidence, text: str, lang: str, damage: Repair) -> None:
    """Count one text."""
    evidence["intact"] += text.count(damage.original)
    if damage.original in damage.damaged:
        evidence["intact"] -= text.count(damage.damaged)
    for start, end in damaged_words(text, damage):
        word = text[start:end]
        if not (any(word in phrase for phrase in damage.keep) and is_kept(text, start, end, damage)):
            suspect = f"{lang} {word}"
            evidence["suspects"][suspect] = evidence["suspects"].get(suspect, 0) + 1


def joined_evidence(earlier: Evidence, later: Evidence) -> Evidence:
    """Of two versions of one file, which may overlap."""
    suspects = Counter(earlier["suspects"]) | Counter(later["suspects"])
    return Evidence(intact=max(earlier["intact"], later["intact"]), suspects=dict(suspects))


class Repairs(NamedTuple):
    """The damaged files, and for each language the words to restore in them."""

    damage: Repair
    files: frozenset[str]
    words: dict[str, dict[str, str]]

    def apply(self, texts: Iterable[str], files: Iterable[str], lang: str, changes: Changes) -> list[str]:
        """The texts, repaired where their files are damaged. Adds each change to `changes`."""
        result = []
        for text, file in zip(texts, files, strict=True):
            if file in self.files:
                text, made = apply_repairs(text, self.damage, self.words.get(lang, {}).get)
                changes.update((lang, *change) for change in made)
            result.append(text)
        return result

    def within(self, files: Iterable[str]) -> "Repairs":
        """As much as a task on these files needs to be sent."""
        return self._replace(files=self.files.intersection(files))


def plan_repairs(evidence: Mapping[str, Evidence], profile: Profile, names: Iterable[str]) -> Repairs:
    """A damaged file has restorable words and next to none intact. Where it has few, its folder's evidence decides."""
    if not profile.repair.damaged:
        return Repairs(profile.repair, frozenset(), {})
    fragments = plain(profile.repair.original), plain(profile.repair.damaged)
    if telling := [name for name in names if any(map(plain(name).__contains__, fragments))]:
        profile = with_settings(profile, {"repair": {"words": telling}})
    words: dict[str, dict[str, str]] = defaultdict(dict)
    gains: dict[str, float] = {}
    for suspect in {suspect for found in evidence.values() for suspect in found["suspects"]}:
        lang, _, word = suspect.partition(" ")
        restored, gains[suspect] = repairer(lang, profile).restore(word)
        if restored:
            words[lang][word] = restored
    tallies: dict[str, Counter[str]] = {}
    folders: dict[str, Counter[str]] = defaultdict(Counter)
    for file, found in evidence.items():
        restorable = {suspect: count for suspect, count in found["suspects"].items() if gains[suspect]}
        weight = sum(round(100 * gains[suspect]) * count for suspect, count in restorable.items())
        tallies[file] = Counter(intact=found["intact"], restorable=sum(restorable.values()), weight=weight)
        folders[file.rpartition("/")[0]].update(tallies[file])

    def shows_damage(tally: Counter[str], least: float) -> bool:
        return tally["restorable"] > 2 * tally["intact"] and tally["weight"] >= 100 * least

    files = frozenset(
        file
        for file, tally in tallies.items()
        if shows_damage(tally, _SURE)
        or (shows_damage(tally, 0) and shows_damage(folders[file.rpartition("/")[0]], _SURE_AMONG_ITS_LIKE))
    )
    return Repairs(profile.repair, files, dict(words))
