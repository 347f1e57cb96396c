"""Compare the input files with those in a ledger: which are new, changed, moved or gone."""

import os
from collections.abc import Mapping, Sequence, Set
from dataclasses import dataclass
from pathlib import Path, PurePosixPath

from corpusprep.build.ledger import Input, Ledger, location
from corpusprep.build.reading import Contents
from corpusprep.build.recipe import Recipe
from corpusprep.corpus.keys import short_hash
from corpusprep.errors import CorpusprepError
from corpusprep.formats.archives import without_compression
from corpusprep.formats.language_tags import tag_in_path
from corpusprep.read import InputFile

_EXAMPLES = 3


@dataclass(frozen=True)
class News:
    """What a build has to read, and what that means for the rows that it has."""

    files: list[InputFile]
    #: The files that have only a new name, each with its old one.
    moved: dict[InputFile, str]
    #: The labels of the rows whose files are read again.
    revised: set[str]
    #: Those of them whose whole text is among what is read, so that none of their rows need stay.
    obsolete: set[str]
    #: Whether the earlier rows were made in another way, and so are all to be made again.
    anew: bool
    #: What tells the state of the corpus, before this build, from its others.
    stamp: str


def news_among(files: Sequence[InputFile], ledger: Ledger, recipe: Recipe) -> News:
    """A file is read if it or its twin by name is new or changed. Under a new recipe, so is any that has not moved."""
    known, languages, anew = ledger.inputs, recipe.languages, recipe.digest != ledger.digest
    stamp = short_hash(ledger.digest, [(label, entry["sha256"]) for label, entry in known.items()], ledger.builds)
    if not known:
        return News(list(files), {}, set(), set(), anew, stamp)
    present = {file.label for file in files}
    gone = {entry["sha256"]: label for label, entry in known.items() if label not in present and entry["sha256"]}
    moved = {file: gone[file.sha256] for file in files if file.label not in known and file.sha256 in gone}
    names = {
        file: tag_in_path(PurePosixPath(without_compression(file.path.as_posix())), languages).key for file in files
    }
    changed = {names[file] for file in files if file not in moved and (anew or not _is_known(file, known))}
    unread = [file for file in files if names[file] in changed]
    revised = [known[file.label] for file in unread if file.label in known]
    hashes = {file.sha256 for file in unread}
    obsolete = [entry for entry in revised if entry["sha256"] in hashes and not entry["outlived"]]
    moved = {file: label for file, label in moved.items() if names[file] not in changed}
    return News(unread, moved, _labels(revised), _labels(obsolete), anew, stamp)


def updated_inputs(
    known: Mapping[str, Input], news: News, contents: Mapping[str, Contents], outliving: Set[str], corpus: Path
) -> dict[str, Input]:
    """The inputs after the build. `outliving` has the labels of rows that stayed, though their files lack them now."""
    inputs = dict(known)
    for file, label in news.moved.items():
        inputs[file.label] = {**known[label], "collection": file.collection, "location": location(file.path, corpus)}
    for file in news.files:
        found, earlier = contents[file.label], known.get(file.label)
        stayed = [label for label in earlier["files"] if label in outliving] if earlier else []
        inputs[file.label] = Input(
            collection=file.collection,
            bytes=file.size,
            sha256=file.sha256,
            location=location(file.path, corpus),
            files=list(dict.fromkeys(found["files"] + stayed)),
            records=found["records"],
            outlived=bool(stayed) or is_inside(file, corpus),
        )
    return inputs


def check_nothing_is_lost(files: Sequence[InputFile], known: Mapping[str, Input], corpus: Path) -> None:
    """Refuse to replace a corpus that has the only copy of some text, unless that corpus is an input."""
    labels, hashes = {file.label for file in files}, {file.sha256 for file in files}

    def is_lost(label: str, entry: Input) -> bool:
        is_found = label in labels or entry["sha256"] in hashes or os.path.lexists(corpus / entry["location"])
        return entry["outlived"] or (entry["records"] > 0 and not is_found)

    lost = [label for label, entry in known.items() if is_lost(label, entry)]
    if lost and not any(is_inside(file, corpus) for file in files):
        more = f" and {len(lost) - _EXAMPLES:,} more" if len(lost) > _EXAMPLES else ""
        raise CorpusprepError(
            f"a rebuild of {corpus} would lose rows whose files are gone or overwritten"
            f" ({', '.join(lost[:_EXAMPLES])}{more}): give --append to keep them, --overwrite to drop them, or another"
            " output"
        )


def is_inside(file: InputFile, corpus: Path) -> bool:
    """Whether an input is the corpus's own bitext."""
    return file.path.name == "bitext.parquet" and file.path.resolve().parent == corpus


def _is_known(file: InputFile, known: Mapping[str, Input]) -> bool:
    entry = known.get(file.label)
    return bool(entry and file.sha256 and (entry["sha256"], entry["collection"]) == (file.sha256, file.collection))


def _labels(inputs: Sequence[Input]) -> set[str]:
    return {label for entry in inputs for label in entry["files"]}
