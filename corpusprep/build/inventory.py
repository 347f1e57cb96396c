"""The first stage: each input file's hash, by which a build knows what it has read before."""

import hashlib
from collections.abc import Iterator, Sequence
from contextlib import suppress

from corpusprep.build.workers import Workers
from corpusprep.read import InputFile

_TASK_BYTES, _TASK_FILES = 4_000_000, 1000
_HASHED_TOGETHER = 25  # hashing is that much quicker than reading, at the least


def with_hashes(files: Sequence[InputFile], workers: Workers) -> list[InputFile]:
    """The files, with the `sha256` of those that can be read."""
    groups = workers.map("Hashing", _hashed, list(file_groups(files, _HASHED_TOGETHER * _TASK_BYTES)))
    return [file for group in groups for file in group]


def file_groups(files: Sequence[InputFile], most_bytes: int = _TASK_BYTES) -> Iterator[list[InputFile]]:
    """Runs of files that are worth one task each."""
    group: list[InputFile] = []
    size = 0
    for file in files:
        if group and (size + file.size > most_bytes or len(group) == _TASK_FILES):
            yield group
            group, size = [], 0
        group.append(file)
        size += file.size
    if group:
        yield group


def check_in_sight(file: InputFile) -> None:
    """A worker that lacks a file must not leave it out as unreadable."""
    if file.size and not file.path.exists():
        raise FileNotFoundError(
            f"{file.path} has gone since the build began, or lies on storage that a worker does not see"
        )


def _hashed(files: list[InputFile]) -> list[InputFile]:
    return [file._replace(sha256=_sha256(file)) for file in files]


def _sha256(file: InputFile) -> str | None:
    check_in_sight(file)
    if file.path.is_file():
        with suppress(OSError), file.path.open("rb") as stream:  # reading it will give the cause
            return hashlib.file_digest(stream, "sha256").hexdigest()
    return None
