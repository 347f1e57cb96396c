"""Write a folder whole or not at all, and never over one that corpusprep did not write."""

import json
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, NamedTuple

from corpusprep.errors import CorpusprepError
from corpusprep.formats.parquet import FORMAT_VERSION
from corpusprep.formats.scratch import work_folder
from corpusprep.version import __version__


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
    "corpus", "manifest.json", ("bitext.parquet",), ("documents.parquet", "rejects.parquet", "report.html")
)
SPLIT = FolderKind("split", "split.json", ("train.parquet", "tune.parquet", "test.parquet"), ("test_random.parquet",))


def stored_files(folder: Path) -> list[Path]:
    """The files that hold the bitext of a corpus or a split; none for any other folder."""
    return [folder / name for kind in (CORPUS, SPLIT) if kind.description(folder) for name in kind.bitexts]


@contextmanager
def new_folder(output: Path, kind: FolderKind) -> Iterator[tuple[Path, Path]]:
    """A folder to fill, which then replaces `output`, and a scratch folder. The user's own files in `output` stay."""
    output = output.resolve()
    _check(output, kind)
    with work_folder(output) as work:
        fresh = work / "output"
        fresh.mkdir()
        yield fresh, work
        _check(output, kind)
        if not output.exists():
            fresh.rename(output)
            return
        # The old folder steps aside under a name that nothing deletes, until all that is not ours has moved over.
        old = output.rename(work.with_suffix(".corpusprep-old"))
        fresh.rename(output)
        for entry in old.iterdir():
            if entry.name not in (kind.marker, *kind.bitexts, *kind.others):
                entry.rename(output / entry.name)
        shutil.rmtree(old)


def _check(output: Path, kind: FolderKind) -> None:
    if output.exists() and not (output.is_dir() and (kind.description(output) or not any(output.iterdir()))):
        raise CorpusprepError(
            f"{output} exists, and is not a {kind.name} that corpusprep wrote: name a new or empty folder"
        )
