"""Tables and progress for people to read."""

import sys
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

_QUIET_SECONDS = 10


def table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> str:
    """Columns of text, and of numbers to the right.

    >>> print(table(["set", "rows"], [["train", 12345], ["test", 6]]))
    set      rows
    train  12,345
    test        6
    """
    cells = [list(header), *([f"{cell:,}" if isinstance(cell, int) else str(cell) for cell in row] for row in rows)]
    lines = [""] * len(cells)
    for index, column in enumerate(zip(*cells, strict=True)):
        is_numeric = any(isinstance(row[index], int) or str(row[index]).endswith("%") for row in rows)
        width = max(map(len, column))
        lines = [
            line + (cell.rjust if is_numeric else cell.ljust)(width) + "  "
            for line, cell in zip(lines, column, strict=True)
        ]
    return "\n".join(line.rstrip() for line in lines)


def say(message: str) -> None:
    """A message, as opposed to a result."""
    print(message, file=sys.stderr)


@contextmanager
def progress() -> Iterator[Callable[[str, int, int], None]]:
    """A bar on a terminal; in a log, a line now and then."""
    if not sys.stderr.isatty():
        last = time.monotonic()

        def log(stage: str, done: int, total: int) -> None:
            nonlocal last
            if time.monotonic() - last > _QUIET_SECONDS:
                last = time.monotonic()
                say(f"{stage}: {done} of {total}")

        yield log
        return

    from rich.console import Console
    from rich.progress import Progress

    # No refreshing thread, since workers are forked.
    with Progress(console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task = bar.add_task("")
        yield lambda stage, done, total: bar.update(task, description=stage, completed=done, total=total, refresh=True)
