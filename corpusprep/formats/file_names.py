"""Which files count, in what order, and under what name."""

import re

#: The folder in which a corpus remembers its build.
LEDGER = "corpusprep-ledger"

_CLUTTER = re.compile(
    rf"\.(?:git|hg|svn|DS_Store|_.*|.*\.corpusprep-\w+)|{LEDGER}|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*"
)


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that a system, a version control tool or corpusprep made for itself."""
    return bool(_CLUTTER.fullmatch(name))


def printable(name: str) -> str:
    """A file name that can be stored, though its bytes may not be UTF-8."""
    return name.encode(errors="backslashreplace").decode()


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sorting key that puts `9.txt` before `10.txt`."""
    return [
        (len(part.lstrip("0")), part.lstrip("0")) if part.isdigit() else (0, part) for part in re.split(r"(\d+)", name)
    ]
