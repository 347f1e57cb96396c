"""Read one input file, through any archives. Whatever goes wrong costs at most that file."""

import errno
import re
from collections.abc import Callable, Iterator
from functools import partial
from pathlib import PurePosixPath
from typing import IO, NamedTuple

from corpusprep.errors import CorpusprepError
from corpusprep.formats.language_tags import named_language
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Record, Skipped
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import root_name
from corpusprep.profiles import Profile
from corpusprep.read.archives import MOST_NESTING, members
from corpusprep.read.detect import reader_of
from corpusprep.read.inputs import InputFile, printable

_COMPRESSED = re.compile(r"\.(?:gz|xz|bz2)$", re.IGNORECASE)


class FileRecords(NamedTuple):
    """One file, perhaps inside an archive. Its records must be taken before the next file is."""

    label: str
    records: Iterator[Record]


def read_file(file: InputFile, languages: tuple[str, str], profile: Profile) -> Iterator[FileRecords]:
    """The file itself, or each file that it holds."""

    def read(label: str, path: str, open_file: Callable[[], IO[bytes]], depth: int) -> Iterator[FileRecords]:
        try:
            with open_file() as stream:
                inside = members(stream)
                if inside is None:
                    yield FileRecords(label, _records(Source(PurePosixPath(path), stream, languages, profile)))
                    return
                if depth == MOST_NESTING:
                    raise CorpusprepError(f"archives are nested more than {MOST_NESTING} deep")
                empty = True
                for name, open_member in inside:
                    empty, tail = False, name and "/" + printable(PurePosixPath(name).as_posix().lstrip("/"))
                    yield from read(
                        label + tail, path + tail if tail else _COMPRESSED.sub("", path), open_member, depth + 1
                    )
                if empty:
                    yield FileRecords(label, iter([Skipped("", Level.FILE, Reason.NO_TEXT, "the archive is empty")]))
        except Exception as error:  # each archive library has errors of its own
            yield FileRecords(label, iter([_unreadable(error)]))

    return read(file.label, printable(file.path.as_posix()), partial(_open, file), 0)


def _open(file: InputFile) -> IO[bytes]:
    if file.path.exists() and not (file.path.is_file() or file.path.is_dir()):
        raise CorpusprepError("it is a pipe or a device; save its content to a file")
    return file.path.open("rb")


def _records(source: Source) -> Iterator[Record]:
    try:
        found = False
        if not (reader := reader_of(source)):
            yield _unknown(source)
            return
        for record in reader(source):
            found = True
            yield record
        if not found:
            yield Skipped("", Level.FILE, Reason.NO_TEXT)
    except Exception as error:  # and so has each parser
        yield _unreadable(error)


def _unknown(source: Source) -> Skipped:
    head = source.head.strip("\0 \t\r\n")
    if not head:
        return Skipped("", Level.FILE, Reason.NO_TEXT, "the file is empty")
    if head.startswith("<") and (root := root_name(head)):
        return Skipped("", Level.FILE, Reason.UNKNOWN_FORMAT, f"XML with the root <{root}> needs XPaths in a profile")
    if "\0" not in head and (lang := named_language(source.path.suffix[1:])):
        return Skipped("", Level.FILE, Reason.OTHER_LANGUAGE, lang)
    return Skipped("", Level.FILE, Reason.UNKNOWN_FORMAT)


def _unreadable(error: Exception) -> Skipped:
    if isinstance(error, MemoryError) or (isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT)):
        raise error  # the machine's fault, not the file's
    cause = error.strerror if isinstance(error, OSError) and error.strerror else str(error)
    return Skipped("", Level.FILE, Reason.UNREADABLE, cause or type(error).__name__)
