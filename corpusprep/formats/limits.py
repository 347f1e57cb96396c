"""How large and how deep an input may be. `docs/scale.md` states each limit."""

from corpusprep.errors import CorpusprepError

#: Archives within archives.
MOST_NESTING = 8
#: Lists and quotations within each other. A list counts twice, with its item.
MOST_MARKDOWN_NESTING = 100
#: An input may unpack to this many bytes, or to this many times its own size.
FREE_BYTES, MOST_EXPANSION = 1 << 30, 500
#: Characters in what is read whole: a line, a record, a bulletin, a message or a document.
LONGEST_TEXT = 50_000_000
#: Bytes in a file that is parsed as one tree.
LARGEST_TREE = 200_000_000
#: Bytes in the part of a workbook that holds the texts of all its sheets.
LARGEST_STRING_TABLE = 500_000_000
#: Characters in one side of a pair.
LONGEST_SENTENCE = 100_000


class OversizedError(CorpusprepError):
    """An input unpacks to more than it may."""


class NestingError(CorpusprepError):
    """Markup or data is deeper than its parser goes."""

    def __str__(self) -> str:
        return "it is nested deeper than the limit"


def check_length(length: int, what: str, most: int = LONGEST_TEXT, unit: str = "characters") -> None:
    """Refuse a text before it fills the memory. The reading of its file ends there."""
    if length > most:
        raise CorpusprepError(f"{what} is over the limit of {most:,} {unit}")


def check_tree(size: int, what: str = "the file") -> None:
    """Refuse a file that is too large to parse whole."""
    check_length(size, what, LARGEST_TREE, "bytes")


def check_expansion(unpacked: int, packed: int) -> None:
    """Refuse an archive, or a compressed table, that gives so many bytes for so few."""
    if unpacked > FREE_BYTES and unpacked > MOST_EXPANSION * packed:
        raise OversizedError(
            f"it unpacks to over {FREE_BYTES:,} bytes and {MOST_EXPANSION} times its size, which is the limit;"
            " unpack it yourself if that is right"
        )


def cause_of(error: Exception) -> str:
    """What to tell the user about an error of a parser."""
    if isinstance(error, RecursionError):
        return str(NestingError())
    return (error.strerror if isinstance(error, OSError) else None) or str(error) or type(error).__name__
