"""Read one input file, through any archives. Whatever goes wrong costs at most that file."""

from collections.abc import Iterator
from functools import partial
from typing import IO, NamedTuple

from corpusprep.errors import CorpusprepError
from corpusprep.formats.archives import unpacked
from corpusprep.formats.file_names import printable
from corpusprep.formats.language_tags import named_language
from corpusprep.formats.limits import FREE_BYTES, cause_of, check_expansion
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Record, Skipped, Unit
from corpusprep.formats.scratch import is_disk_full
from corpusprep.formats.source import Source
from corpusprep.formats.xml_records import root_name
from corpusprep.profiles import Profile
from corpusprep.read.detect import reader_of
from corpusprep.read.inputs import InputFile


class FileRecords(NamedTuple):
    """One file, perhaps inside an archive. Its records must be taken before the next file is."""

    label: str
    records: Iterator[Record]


def read_file(file: InputFile, languages: tuple[str, str], profile: Profile) -> Iterator[FileRecords]:
    """The file itself, or each file that it holds."""
    for label, path, content in unpacked(file.label, printable(file.path.as_posix()), partial(_open, file)):
        if isinstance(content, Exception):
            yield FileRecords(label, iter([_unreadable(content)]))
        else:
            yield FileRecords(label, _records(Source(path, content, languages, profile)))


def _open(file: InputFile) -> IO[bytes]:
    if file.path.exists() and not (file.path.is_file() or file.path.is_dir()):
        raise CorpusprepError("it is a pipe or a device; save its content to a file")
    return file.path.open("rb")


def _records(source: Source) -> Iterator[Record]:
    try:
        found, characters, size = False, 0, source.file.seek(0, 2)
        if not (reader := reader_of(source)):
            yield _unknown(source)
            return
        for record in reader(source):
            found = True
            if isinstance(record, Unit) and (characters := characters + len(record.src) + len(record.tgt)) > FREE_BYTES:
                check_expansion(characters, size)  # a workbook or a Parquet file stores a text once for all its rows
            yield record
        if not found:
            yield Skipped("", Level.FILE, Reason.NO_TEXT)
    except Exception as error:  # each parser has errors of its own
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
    if isinstance(error, MemoryError) or is_disk_full(error):
        raise error  # the machine's fault, not the file's
    return Skipped("", Level.FILE, Reason.UNREADABLE, cause_of(error))
