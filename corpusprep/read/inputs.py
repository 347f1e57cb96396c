"""From what the user named to a list of files."""

import os
import re
from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple, TypeAlias

from corpusprep.corpus.folders import stored_files
from corpusprep.errors import CorpusprepError
from corpusprep.formats.file_names import is_clutter, natural_order, printable

PathLike: TypeAlias = str | os.PathLike[str]
Inputs: TypeAlias = PathLike | Iterable[PathLike] | Mapping[str, PathLike]

_SUFFIXES = re.compile(r"(?<=.)(?:\.[^.]{1,8})?(?:\.(?:gz|xz|bz2))?$")


class InputFile(NamedTuple):
    """A file on disk. Its `label` starts at the input that holds it, so that it stays the same when that is moved."""

    path: Path
    label: str
    collection: str
    size: int
    #: When it last changed, in nanoseconds.
    modified: int = 0
    sha256: str | None = None


def find_files(inputs: Inputs, output: Path | None = None) -> list[InputFile]:
    """The files under each input, in natural order, each once. The `output` is passed over unless it is an input."""
    named = [(name, Path(os.path.abspath(path))) for name, path in _named(inputs)]  # noqa: PTH100 - links keep their names
    if not named:
        raise CorpusprepError("no input was given")
    namesakes = Counter(path.name for path in {path for _, path in named})
    common = Path(os.path.commonpath([path.parent for _, path in named]))
    seen: set[str] = set()
    files = []
    for name, root in named:
        if not root.exists():
            raise CorpusprepError(f"{root}: no such file or folder")
        base = common if namesakes[root.name] > 1 else root.parent
        collection = printable(name or (root.name if root.is_dir() else _SUFFIXES.sub("", root.name, count=1)))
        for path in _walk(root, output and output.resolve(), seen):
            status = path.stat() if path.is_file() else None
            version = (status.st_size, status.st_mtime_ns) if status else (0, 0)
            files.append(InputFile(path, printable(path.relative_to(base).as_posix()), collection, *version))
    return files


def _named(inputs: Inputs) -> Iterator[tuple[str, PathLike]]:
    if isinstance(inputs, Mapping):
        yield from inputs.items()
        return
    for given in [inputs] if isinstance(inputs, str | os.PathLike) else inputs:
        name, equals, path = os.fspath(given).partition("=")
        yield (name, path) if equals and not Path(given).exists() else ("", given)


def _walk(root: Path, output: Path | None, seen: set[str]) -> Iterator[Path]:
    """`seen` holds real paths, so that links lead to no file twice and to no loop."""
    stack = [(root, os.path.realpath(root))]
    while stack:
        path, real = stack.pop()
        if real in seen or (real == str(output) and path is not root):
            continue
        seen.add(real)
        if not path.is_dir() or not os.access(path, os.R_OK | os.X_OK):
            yield path
            continue
        children = stored_files(path) or sorted(
            path.iterdir(), key=lambda child: (natural_order(child.name), child.name)
        )
        for child in reversed(children):
            if not is_clutter(child.name):
                stack.append((child, os.path.realpath(child) if child.is_symlink() else f"{real}{os.sep}{child.name}"))
