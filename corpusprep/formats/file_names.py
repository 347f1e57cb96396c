"""Which files count, in what order, and under what name."""

import re

_CLUTTER = re.compile(r"\.(?:git|hg|svn|DS_Store|_.*|.*\.corpusprep-\w+)|__MACOSX|Thumbs\.db|desktop\.ini|~\$.*")


def is_clutter(name: str) -> bool:
    """Whether a file or folder is one that a system or a version control tool made for itself."""
    return bool(_CLUTTER.fullmatch(name))


def printable(name: str) -> str:
    """A file name that can be stored, though its bytes may not be UTF-8."""
    return name.encode(errors="backslashreplace").decode()


def natural_order(name: str) -> list[tuple[int, str]]:
    """A sorting key that puts `9.txt` before `10.txt`."""
    return [
        (len(part.lstrip("0")), part.lstrip("0")) if part.isdigit() else (0, part) for part in re.split(r"(\d+)", name)
    ]
