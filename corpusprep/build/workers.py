"""Where tasks run: in this process, in local ones, or on any `concurrent.futures.Executor`."""

import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, ProcessPoolExecutor
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from multiprocessing.connection import Connection
from typing import TypeVar

from corpusprep.progress import Progress, unheard

Task = TypeVar("Task")
Result = TypeVar("Result")

# A forked worker starts with all that is loaded, and needs no `if __name__` guard in the user's script.
_START_METHOD = "fork" if sys.platform == "linux" else "spawn"


@dataclass(frozen=True)
class Workers:
    """An executor, or else so many local processes. How work is cut into tasks never depends on them."""

    jobs: int | None = None
    executor: Executor | None = None
    progress: Progress = unheard

    def map(self, stage: str, function: Callable[[Task], Result], tasks: Sequence[Task]) -> list[Result]:
        """The result of each task, in order."""
        jobs = min(self.jobs or _cores(), len(tasks))
        if jobs < 2 and not self.executor:
            return list(self.counted(stage, map(function, tasks), len(tasks)))
        with nullcontext(self.executor) if self.executor else _local_processes(jobs) as executor:
            futures = []
            try:
                futures += [executor.submit(partial(function, task)) for task in tasks]  # or Dask would search the task
                return list(self.counted(stage, (future.result() for future in futures), len(tasks)))
            except BrokenExecutor:
                raise ChildProcessError(
                    "a worker was killed, perhaps for want of memory: run the command again to resume, with fewer jobs"
                ) from None
            finally:
                for future in futures if self.executor else ():
                    future.cancel()

    def counted(self, stage: str, results: Iterable[Result], total: int) -> Iterator[Result]:
        """The results, with progress told after each."""
        self.progress(stage, 0, total)
        for done, result in enumerate(results, 1):
            yield result
            self.progress(stage, done, total)


def _cores() -> int:
    return len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1


@contextmanager
def _local_processes(jobs: int) -> Iterator[Executor]:
    """Processes that end at once when this one fails or is killed, since that closes their lifeline."""
    lifeline = multiprocessing.Pipe(duplex=False)
    with ProcessPoolExecutor(jobs, multiprocessing.get_context(_START_METHOD), _follow, lifeline) as pool:
        try:
            yield pool
            pool.shutdown()
        finally:
            for end in lifeline:
                end.close()


def _follow(own_end: Connection, parents_end: Connection) -> None:
    def end_with_parent() -> None:
        own_end.poll(None)
        os._exit(1)

    parents_end.close()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # the parent answers for all
    threading.Thread(target=end_with_parent, daemon=True).start()
