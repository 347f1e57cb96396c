"""Small files that steer a build, read like any input: test sets to exclude, and dictionaries."""

import os
from collections.abc import Iterator
from pathlib import Path

from corpusprep.corpus.folders import SPLIT
from corpusprep.corpus.keys import loose_key
from corpusprep.errors import CorpusprepError
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Document, Skipped, Unit
from corpusprep.normalize import clean, serialize, split_sentences
from corpusprep.profiles import Profile, with_settings
from corpusprep.read import find_files, read_file


def excluded_keys(path: str, languages: tuple[str, str], profile: Profile) -> set[str]:
    """The loose keys of both sides of a test set: of each unit, line and sentence. Of a split, its held-out sets."""
    split = SPLIT.description(Path(path))
    paths = [Path(path) / f"{name}.parquet" for name in split["sets"] if name != "train"] if split else [Path(path)]
    keys = set()
    for record in (record for path in paths for record in _records(path, languages, profile)):
        if isinstance(record, Unit):
            texts = list(zip((record.src, record.tgt), languages, strict=True))
        else:
            texts = [
                (text, lang)
                for lang in ([record.lang] if record.lang else languages)
                for text in (*record.text.split("\n"), *split_sentences(record.text, lang, profile))
            ]
        for text, lang in texts:
            keys |= {loose_key(clean(text)), loose_key(serialize(clean(text), lang, profile).text)}
    return keys - {""}


def read_dictionary(
    path: str | os.PathLike[str], languages: tuple[str, str], profile: Profile
) -> list[tuple[str, str]]:
    """Words or names with their translations, from a table or any other aligned format."""
    entries = [(unit.src, unit.tgt) for unit in _records(Path(path), languages, profile) if isinstance(unit, Unit)]
    if not entries:
        raise CorpusprepError(f"{path}: a dictionary needs two columns, a word and its translation")
    return entries


def _records(path: Path, languages: tuple[str, str], profile: Profile) -> Iterator[Unit | Document]:
    profile = with_settings(profile, {"reading": {"src_column": "", "tgt_column": ""}})
    for file in find_files([path]):
        for member in read_file(file, languages, profile):
            for record in member.records:
                if isinstance(record, Unit | Document):
                    yield record
                elif isinstance(record, Skipped) and record.level is Level.FILE and record.reason is not Reason.NO_TEXT:
                    raise CorpusprepError(f"{member.label}: {record.detail or record.reason.meaning}")
