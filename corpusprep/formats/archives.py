"""Open zip, tar, gz, xz and bz2 archives, told apart by their first bytes. Nothing is unpacked under its own name."""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from contextlib import ExitStack
from functools import partial
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, TypeAlias, cast

from corpusprep.errors import CorpusprepError
from corpusprep.formats.file_names import is_clutter, natural_order, printable
from corpusprep.formats.limits import MOST_NESTING, OversizedError, check_expansion, check_length

#: A member's name, empty for the one file inside a compressed stream, and how to open it.
Member: TypeAlias = tuple[str, Callable[[], IO[bytes]]]

_DECOMPRESSORS = {rb"\x1f\x8b": gzip.open, rb"\xfd7zXZ\x00": lzma.open, rb"BZh\d1AY&SY": bz2.open}
_OFFICE_PARTS = {"word/document.xml": "docx", "xl/workbook.xml": "xlsx"}
_IN_MEMORY, _BLOCK = 1 << 25, 1 << 20
_MEMBER_BYTES = 1 << 13  # what even an empty member counts for
_COMPRESSED = re.compile(r"\.(?:gz|xz|bz2)$", re.IGNORECASE)


class Unpacked(NamedTuple):
    """A file that is no archive, or why it cannot be opened. Its `path` has lost suffixes such as `.gz`."""

    label: str
    path: PurePosixPath
    content: IO[bytes] | Exception


def without_compression(path: str) -> str:
    """
    >>> without_compression("news.en.gz")
    'news.en'
    """
    return _COMPRESSED.sub("", path)


def office_format(file: IO[bytes]) -> str | None:
    """`docx` or `xlsx`, if the file is one of those zip packages."""
    if not _starts(file, 4).startswith(b"PK\x03\x04"):
        return None
    package = zipfile.ZipFile(file)
    names = package.namelist()
    if found := next((name for part, name in _OFFICE_PARTS.items() if part in names), None):
        check_expansion(sum(info.file_size for info in package.infolist()), file.seek(0, 2))
    return found


def unpacked(label: str, path: str, open_file: Callable[[], IO[bytes]]) -> Iterator[Unpacked]:
    """The file itself, or each file that it holds. Each must be read before the next is taken."""
    return _unpacked(label, path, open_file, None, 0)


class _Budget:
    """What one input has unpacked to so far, at all its levels together."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._size = file, file.seek(0, 2)
        self._unpacked = self._packed = 0

    def expect(self, count: int) -> None:
        """Refuse at once what an archive says that it holds."""
        check_expansion(self._unpacked + count, self._size)

    def skip(self, count: int) -> None:
        """Count a member that is unpacked only to be passed over."""
        self._unpacked += count + _MEMBER_BYTES

    def spend(self, count: int) -> None:
        """This goes by the part of the input that is read so far, so that a large bomb ends as soon as a small one."""
        self._unpacked, self._packed = self._unpacked + count, max(self._packed, self._file.tell())
        check_expansion(self._unpacked, self._packed)

    def copy(self, stream: IO[bytes]) -> IO[bytes]:
        """A seekable copy, which the caller closes."""
        with ExitStack() as on_failure:
            copy = on_failure.enter_context(SpooledTemporaryFile(_IN_MEMORY))
            self.spend(_MEMBER_BYTES)
            while block := stream.read(_BLOCK):
                self.spend(copy.write(block))
            on_failure.pop_all()
        return copy


class _InBlocks(NamedTuple):
    """A stream for `tarfile`, which would read a header of any stated size whole."""

    stream: IO[bytes]

    def read(self, size: int) -> bytes:
        check_length(size, "a header of the archive", 2 * _BLOCK, "bytes")
        return self.stream.read(size)

    def __getattr__(self, name: str) -> object:
        return getattr(self.stream, name)


def _unpacked(
    label: str, path: str, open_file: Callable[[], IO[bytes]], budget: _Budget | None, depth: int
) -> Iterator[Unpacked]:
    try:
        with open_file() as stream:
            if (members := _members(stream, budget := budget or _Budget(stream))) is None:
                yield Unpacked(label, PurePosixPath(path), stream)
                return
            if depth == MOST_NESTING:
                raise CorpusprepError(f"archives are nested more than {MOST_NESTING} deep, which is the limit")
            name = None
            for name, open_member in members:
                tail = name and "/" + printable(PurePosixPath(name).as_posix().lstrip("/"))
                inner = path + tail if tail else without_compression(path)
                yield from _unpacked(label + tail, inner, open_member, budget, depth + 1)
            if name is None:
                raise CorpusprepError("the archive is empty")
    except Exception as error:  # each archive library has errors of its own
        if depth and isinstance(error, OversizedError):
            raise  # the whole input ends here
        yield Unpacked(label, PurePosixPath(path), error)


def _members(file: IO[bytes], budget: _Budget) -> Iterator[Member] | None:
    """The members of an archive, or None if the file is not one."""
    start = _starts(file, 512)
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None if office_format(file) else _zip_members(zipfile.ZipFile(file), budget)
    if _is_tar(start):
        return _tar_members(file, budget)
    for magic, decompress in _DECOMPRESSORS.items():
        if re.match(magic, start):
            stream = cast(IO[bytes], decompress(file))  # type: ignore[operator]
            is_tar = _is_tar(_starts(stream, 512))
            return _tar_members(stream, budget) if is_tar else iter([("", partial(budget.copy, stream))])
    return None


def _starts(file: IO[bytes], size: int) -> bytes:
    file.seek(0)
    start = file.read(size)
    file.seek(0)
    return start


def _is_tar(start: bytes) -> bool:
    return start[257:262] == b"ustar" and b"\0" in start


def _wanted(name: str) -> bool:
    return not any(map(is_clutter, PurePosixPath(name).parts))


def _zip_members(archive: zipfile.ZipFile, budget: _Budget) -> Iterator[Member]:
    def unpack(info: zipfile.ZipInfo) -> IO[bytes]:
        return budget.copy(archive.open(info))

    wanted = [info for info in archive.infolist() if not info.is_dir() and _wanted(info.filename)]
    budget.expect(sum(info.file_size + _MEMBER_BYTES for info in wanted))
    for info in sorted(wanted, key=lambda info: natural_order(info.filename)):
        yield info.filename, partial(unpack, info)


def _tar_members(stream: IO[bytes], budget: _Budget) -> Iterator[Member]:
    with tarfile.open(fileobj=cast(IO[bytes], _InBlocks(stream)), mode="r:") as archive:
        for info in archive:
            budget.expect(info.size)
            if info.isfile() and _wanted(info.name) and (member := archive.extractfile(info)):
                yield info.name, partial(budget.copy, member)
            else:
                budget.skip(info.size)
