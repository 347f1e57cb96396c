"""Write a folder whole or not at all, and never over one that corpusprep did not write."""

import ctypes
import json
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from corpusprep.errors import CorpusprepError
from corpusprep.formats.file_names import LEDGER
from corpusprep.formats.parquet import FORMAT_VERSION, check_version
from corpusprep.formats.scratch import flush, hidden_beside, work_folder
from corpusprep.version import __version__

_AT_FDCWD, _EXCHANGE = -100, 2  # Linux's RENAME_EXCHANGE and macOS's RENAME_SWAP are both 2


class FolderKind(NamedTuple):
    """The JSON file that marks a folder as ours, the files that hold its bitext, and its other files."""

    name: str
    marker: str
    bitexts: tuple[str, ...]
    others: tuple[str, ...]

    def description(self, folder: Path) -> dict[str, Any] | None:
        """What the marker says, if the folder is of this kind."""
        try:
            content = json.loads((folder / self.marker).read_bytes())
        except (OSError, ValueError):
            return None
        return content if isinstance(content, dict) and content.get("format") == f"corpusprep {self.name}" else None

    def opened(self, folder: Path) -> dict[str, Any]:
        """What the marker says. It is an error if the folder is not of this kind, or is from a newer version."""
        if not (description := self.description(folder)):
            absent = "" if folder.exists() else ": there is no such folder"
            raise CorpusprepError(f"{folder} is not a {self.name} that corpusprep wrote{absent}")
        try:
            check_version(description)
        except CorpusprepError as error:
            raise CorpusprepError(f"{folder}: {error}") from None
        return description

    def describe(self, folder: Path, content: dict[str, Any]) -> dict[str, Any]:
        """Write the marker."""
        content = {
            "format": f"corpusprep {self.name}",
            "format_version": FORMAT_VERSION,
            "corpusprep": __version__,
            **content,
        }
        (folder / self.marker).write_text(json.dumps(content, ensure_ascii=False, indent=1) + "\n", encoding="utf-8")
        return content


CORPUS = FolderKind(
    "corpus", "manifest.json", ("bitext.parquet",), ("documents.parquet", "rejects.parquet", "report.html", LEDGER)
)
SPLIT = FolderKind("split", "split.json", ("train.parquet", "tune.parquet", "test.parquet"), ("test_random.parquet",))


def stored_files(folder: Path) -> list[Path]:
    """The files that hold the bitext of a corpus or a split; none for any other folder."""
    return [folder / name for kind in (CORPUS, SPLIT) if kind.description(folder) for name in kind.bitexts]


@contextmanager
def new_folder(output: Path, kind: FolderKind, *, resumable: bool = False) -> Iterator[tuple[Path, Path]]:
    """A folder to fill, which then replaces `output`, and a scratch folder. The user's own files in `output` stay.

    A second writer is refused. The scratch folder of a `resumable` run is there again after a kill or a failure.
    """
    output = output.resolve()
    _check(output, kind)
    with work_folder(output, resumable=resumable) as work:
        _settle(output, kind)
        fresh = work / "output"
        shutil.rmtree(fresh, ignore_errors=True)
        fresh.mkdir()
        try:
            yield fresh, work
            flush(fresh)
            _check(output, kind)
            _replace(fresh, output)
        finally:
            shutil.rmtree(fresh, ignore_errors=True)
            _settle(output, kind)


def _check(output: Path, kind: FolderKind) -> None:
    if output.exists() and not (output.is_dir() and (kind.description(output) or not any(output.iterdir()))):
        raise CorpusprepError(
            f"{output} exists, and is not a {kind.name} that corpusprep wrote: name a new or empty folder"
        )
    if os.path.ismount(output):
        raise CorpusprepError(f"{output} is a mount point, which cannot be replaced whole: name a folder inside it")


def _replace(fresh: Path, output: Path) -> None:
    """Put `fresh` at `output`. What was there steps aside, under a name that only `_settle` deletes."""
    if output.exists():
        aside = hidden_beside(output, "old")
        shutil.copymode(output, fresh)
        if _exchange(fresh.rename(aside), output):
            return
        aside.rename(fresh)
        output.rename(aside)
    fresh.rename(output)


def _exchange(first: Path, second: Path) -> bool:
    """Swap two folders in one step, where the system can: then `output` is never absent, even for an instant."""
    paths, library = (os.fsencode(first), os.fsencode(second)), ctypes.CDLL(None) if os.name == "posix" else None
    if swap := getattr(library, "renameat2", None):
        return not swap(_AT_FDCWD, paths[0], _AT_FDCWD, paths[1], _EXCHANGE)
    swap = getattr(library, "renamex_np", None)
    return bool(swap and not swap(*paths, _EXCHANGE))


def _settle(output: Path, kind: FolderKind) -> None:
    """Finish with the folder that stepped aside, in this run or in one that was killed."""
    aside = hidden_beside(output, "old")
    if aside.exists() and not output.exists():
        aside.rename(output)
    elif aside.exists():
        for entry in aside.iterdir():
            if entry.name not in (kind.marker, *kind.bitexts, *kind.others) and not (output / entry.name).exists():
                entry.rename(output / entry.name)
        shutil.rmtree(aside)
