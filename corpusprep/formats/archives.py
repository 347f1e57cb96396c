"""Open zip, tar, gz, xz and bz2 archives, told apart by their first bytes. Nothing is unpacked under its own name."""

import bz2
import gzip
import lzma
import re
import tarfile
import zipfile
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from tempfile import SpooledTemporaryFile
from typing import IO, NamedTuple, TypeAlias, cast

from corpusprep.errors import CorpusprepError
from corpusprep.formats.file_names import is_clutter, natural_order, printable

#: A member's name, empty for the one file inside a compressed stream, and how to open it.
Member: TypeAlias = tuple[str, Callable[[], IO[bytes]]]

MOST_NESTING = 8
#: A member may unpack to a gibibyte, or to this many times the size of its archive.
MOST_EXPANSION = 500

_DECOMPRESSORS = {rb"\x1f\x8b": gzip.open, rb"\xfd7zXZ\x00": lzma.open, rb"BZh\d1AY&SY": bz2.open}
_OFFICE_PARTS = {"word/document.xml": "docx", "xl/workbook.xml": "xlsx"}
_IN_MEMORY = 1 << 25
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
    names = zipfile.ZipFile(file).namelist()
    return next((name for part, name in _OFFICE_PARTS.items() if part in names), None)


def unpacked(label: str, path: str, open_file: Callable[[], IO[bytes]], depth: int = 0) -> Iterator[Unpacked]:
    """The file itself, or each file that it holds. Each must be read before the next is taken."""
    try:
        with open_file() as stream:
            if (members := _members(stream)) is None:
                yield Unpacked(label, PurePosixPath(path), stream)
                return
            if depth == MOST_NESTING:
                raise CorpusprepError(f"archives are nested more than {MOST_NESTING} deep")
            name = None
            for name, open_member in members:
                tail = name and "/" + printable(PurePosixPath(name).as_posix().lstrip("/"))
                yield from unpacked(
                    label + tail, path + tail if tail else without_compression(path), open_member, depth + 1
                )
            if name is None:
                raise CorpusprepError("the archive is empty")
    except Exception as error:  # each archive library has errors of its own
        yield Unpacked(label, PurePosixPath(path), error)


def _members(file: IO[bytes]) -> Iterator[Member] | None:
    """The members of an archive, or None if the file is not one."""
    start = _starts(file, 512)
    limit = max(1 << 30, file.seek(0, 2) * MOST_EXPANSION)
    file.seek(0)
    if start.startswith((b"PK\x03\x04", b"PK\x05\x06")):
        return None if office_format(file) else _zip_members(zipfile.ZipFile(file), limit)
    if _is_tar(start):
        return _tar_members(file, limit)
    for magic, decompress in _DECOMPRESSORS.items():
        if re.match(magic, start):
            stream = cast(IO[bytes], decompress(file))  # type: ignore[operator]
            return (
                _tar_members(stream, limit)
                if _is_tar(_starts(stream, 512))
                else iter([("", partial(_copy, stream, limit))])
            )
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


def _zip_members(archive: zipfile.ZipFile, limit: int) -> Iterator[Member]:
    def unpack(info: zipfile.ZipInfo) -> IO[bytes]:
        return _copy(archive.open(info), limit)

    for info in sorted(archive.infolist(), key=lambda info: natural_order(info.filename)):
        if not info.is_dir() and _wanted(info.filename):
            yield info.filename, partial(unpack, info)


def _tar_members(stream: IO[bytes], limit: int) -> Iterator[Member]:
    with tarfile.open(fileobj=stream, mode="r:") as archive:
        for info in archive:
            if info.isfile() and _wanted(info.name) and (member := archive.extractfile(info)):
                yield info.name, partial(_copy, member, limit)


def _copy(stream: IO[bytes], limit: int) -> IO[bytes]:
    copy = SpooledTemporaryFile(_IN_MEMORY)  # noqa: SIM115 - the caller closes it
    while block := stream.read(1 << 20):
        if copy.write(block) and copy.tell() > limit:
            copy.close()
            raise CorpusprepError(f"it unpacks to more than {limit:,} bytes; unpack it yourself if that is right")
    return copy
