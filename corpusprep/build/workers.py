"""Where tasks run, and how their progress is told."""

import gc
import multiprocessing
import os
import sys
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass
from typing import TypeVar

from corpusprep.progress import Progress

Task = TypeVar("Task")
Result = TypeVar("Result")

# A forked worker starts with all that is loaded, and needs no `if __name__` guard in the user's script.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"


@dataclass(frozen=True)
class Workers:
    """Local processes. How the work is cut into tasks never depends on their number, so neither does the result."""

    jobs: int | None = None
    progress: Progress | None = None

    def map(self, stage: str, function: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
        """The result of each task, in order."""
        cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
        jobs = min(self.jobs or cores, len(tasks))
        if jobs < 2:
            return list(self.counted(stage, map(function, tasks), len(tasks)))
        pool = ProcessPoolExecutor(jobs, multiprocessing.get_context(_START_METHOD))
        try:
            return list(self.counted(stage, pool.map(function, tasks), len(tasks)))
        finally:
            pool.shutdown(cancel_futures=True)

    def counted(self, stage: str, results: Iterator[Result], total: int) -> Iterator[Result]:
        """The results, with progress told after each."""
        self.tell(stage, 0, total)
        for done, result in enumerate(results, 1):
            yield result
            self.tell(stage, done, total)

    def tell(self, stage: str, done: int = 0, total: int = 1) -> None:
        """Pass progress on, if anyone listens."""
        if self.progress:
            self.progress(stage, done, total)


@contextmanager
def seldom_collecting() -> Iterator[None]:
    """A build makes millions of small objects and no cycles, so the usual garbage collections only cost time."""
    thresholds = gc.get_threshold()
    gc.set_threshold(500_000, 50, 100)
    try:
        yield
    finally:
        gc.set_threshold(*thresholds)
