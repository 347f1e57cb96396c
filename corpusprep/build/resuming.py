"""Keep each task's result under a name that says all that it depends on, so that it is found again and never stale."""

import json
import shutil
import uuid
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from functools import cache, partial
from hashlib import blake2b
from pathlib import Path
from typing import Any

from corpusprep.build.workers import Result, Task, Workers
from corpusprep.errors import CorpusprepError
from corpusprep.garbage import seldom_collecting

_RECEIPT = "receipt.json"


@cache
def code_digest() -> str:
    """A hash of corpusprep's own code and profiles, which tells versions apart even between two releases."""
    root, digest = Path(__file__).parents[1], blake2b(digest_size=8)
    for file in sorted([*root.rglob("*.py"), *root.rglob("*.toml")], key=Path.as_posix):
        digest.update(file.read_bytes().replace(b"\r\n", b"\n"))
    return digest.hexdigest()


@dataclass(frozen=True)
class Work:
    """A build's work folder, which holds a folder for each stage, and in that one for each task that is done."""

    folder: Path
    workers: Workers

    def run(
        self, stage: str, function: Callable[[Task, Path], Result], tasks: Mapping[str, Task]
    ) -> list[tuple[Path, Result]]:
        """For each task, by its key, the folder that the function filled and what it gave, which must suit JSON."""
        home = self.folder / function.__name__
        home.mkdir(exist_ok=True)
        for entry in home.iterdir():
            if entry.name not in tasks or not _is_whole(entry):
                shutil.rmtree(entry, ignore_errors=True)
        left = [(home / key, task) for key, task in tasks.items() if not (home / key).exists()]
        name = stage if len(left) == len(tasks) else f"{stage}, resumed after {len(tasks) - len(left)} tasks"
        self.workers.map(name, partial(_attempt, function, code_digest()), left)
        return [(home / key, _receipt(home / key)["result"]) for key in tasks]

    def scratch(self, name: str) -> Path:
        """An empty folder, for what is quicker made again than resumed."""
        shutil.rmtree(self.folder / name, ignore_errors=True)
        (self.folder / name).mkdir()
        return self.folder / name


def _attempt(function: Callable[[Task, Path], Result], code: str, job: tuple[Path, Task]) -> None:
    """Do a task in a folder of its own, and then rename that. A worker that was given up for dead may do it too."""
    folder, task = job
    if code != code_digest():
        raise CorpusprepError("a worker has another version of corpusprep: install the same one everywhere")
    if not folder.parent.is_dir():
        raise CorpusprepError(f"a worker does not see {folder.parent}: the output must be on shared storage")
    attempt = folder.with_name(uuid.uuid4().hex)
    attempt.mkdir()
    try:
        with seldom_collecting():
            result = function(task, attempt)
        (attempt / _RECEIPT).write_text(json.dumps({"result": result, "sizes": _sizes(attempt)}), encoding="ascii")
        attempt.rename(folder)
    except OSError:
        if not _is_whole(folder):
            raise
    finally:
        shutil.rmtree(attempt, ignore_errors=True)


def _is_whole(folder: Path) -> bool:
    """After a power cut, a folder may have its name but not all its bytes."""
    with suppress(OSError, ValueError):
        return bool(_receipt(folder)["sizes"] == _sizes(folder))
    return False


def _receipt(folder: Path) -> Any:
    return json.loads((folder / _RECEIPT).read_bytes())


def _sizes(folder: Path) -> dict[str, int]:
    return {file.name: file.stat().st_size for file in folder.iterdir() if file.name != _RECEIPT}
