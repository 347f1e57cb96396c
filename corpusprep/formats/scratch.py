"""Where an output is written before it is put in place."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


@contextmanager
def work_folder(beside: Path) -> Iterator[Path]:
    """A scratch folder on the same disk as an output, so that a rename puts the result in place."""
    beside.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(".corpusprep-work", f".{beside.name[:100]}.", beside.parent) as work:
        yield Path(work)
