"""Where an output is written before it is put in place. One writer at a time has an output's work folder."""

import errno
import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from zlib import crc32

from corpusprep.errors import CorpusprepError

_PATIENCE = 1  # seconds, in which a writer that was just killed lets go


def hidden_beside(output: Path, purpose: str) -> Path:
    """
    >>> hidden_beside(Path("data/corpus"), "work").as_posix()
    'data/.corpus.corpusprep-work'
    """
    name = os.fsencode(output.name)
    stem = output.name if len(name) < 200 else f"{output.name[:40]}{crc32(name):08x}"
    return output.with_name(f".{stem}.corpusprep-{purpose}")


def is_disk_full(error: BaseException) -> bool:
    """Whether a write failed for want of room, or over a quota."""
    return isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


@contextmanager
def work_folder(output: Path, *, resumable: bool = False) -> Iterator[Path]:
    """A scratch folder on the same disk as an output, so that a rename puts the result in place.

    It starts empty and is deleted at the end. If it is `resumable`, it outlives a run that fails, for the next to find.
    """
    try:
        with _locked(output) as holder:
            work = holder / "files"
            if not resumable:
                shutil.rmtree(work, ignore_errors=True)
            work.mkdir(exist_ok=True)
            is_resumed = any(work.iterdir())
            try:
                yield work
                resumable = False
            except CorpusprepError:  # the same command would fail again
                resumable = resumable and is_resumed
                raise
            finally:
                if not (resumable and work.exists() and any(work.iterdir())):
                    shutil.rmtree(work, ignore_errors=True)
    except (OSError, MemoryError) as error:
        if isinstance(error, OSError) and not is_disk_full(error):
            raise
        cause = os.strerror(error.errno or 0).lower() if isinstance(error, OSError) else "out of memory"
        raise CorpusprepError(f"{output} was left as it was: {cause}; make room, and run the command again") from None


@contextmanager
def new_file(output: Path) -> Iterator[Path]:
    """A path to write, which then replaces `output`. So do other files that are written beside that path."""
    if output.exists() and not (output.is_file() or output.is_dir()):  # a pipe or a device is not ours to replace
        yield output
        return
    with work_folder(output := output.resolve()) as work:
        yield work / output.name
        flush(work)
        places = {file: output.with_name(file.name) for file in sorted(work.iterdir())}
        if folder := next(filter(Path.is_dir, places.values()), None):
            raise CorpusprepError(f"{folder} is a folder: name a file")
        for file, place in places.items():
            file.replace(place)


def flush(folder: Path) -> None:
    """Have a folder's files on the disk before they replace others, lest a power cut leave neither."""
    for file in folder.rglob("*"):
        if file.is_file():
            with file.open("rb" if os.name == "posix" else "rb+") as stream:
                os.fsync(stream.fileno())


@contextmanager
def _locked(output: Path) -> Iterator[Path]:
    """The system frees the lock when its process ends, however that ends."""
    from filelock import FileLock, Timeout

    holder = hidden_beside(output, "work")
    path, lock = holder / "lock", FileLock(holder / "lock", timeout=_PATIENCE)
    while not lock.is_locked:
        holder.mkdir(parents=True, exist_ok=True)
        try:
            path.touch()
            before = path.stat()
            lock.acquire()
            is_current = os.path.samestat(before, path.stat())
        except FileNotFoundError:
            is_current = False
        except Timeout:
            raise CorpusprepError(f"another run of corpusprep is writing {output}: let it finish first") from None
        if not is_current:  # the last writer deleted this lock as it left
            lock.release()
    try:
        yield holder
    finally:
        with suppress(OSError):
            path.unlink()
        lock.release()
        with suppress(OSError):
            holder.rmdir()
