"""A Dask cluster as an executor."""

import logging
import re
import time
from collections.abc import Iterator
from concurrent.futures import CancelledError, Executor
from contextlib import contextmanager

from corpusprep.errors import CorpusprepError, needs_extra
from corpusprep.progress import Progress

_SECONDS_TO_CONNECT = 10


@contextmanager
def dask_executor(address: str, progress: Progress) -> Iterator[Executor]:
    """The scheduler gives the tasks of a worker that dies to another. If the cluster fails, the build can resume."""
    with needs_extra("dask"):
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError

    shown = re.sub(r"[^/]*@", "", address)
    logging.getLogger("distributed.client").setLevel(logging.CRITICAL)  # it would add tracebacks to our messages
    try:
        client = Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)
    except (OSError, ValueError):
        raise CorpusprepError(f"no Dask scheduler answers at {shown}") from None
    with client:
        try:
            first = client.submit(int, pure=False)  # a cluster that grows on demand needs to see some
            while not first.done():
                progress("Waiting for a worker", 0, 1)
                time.sleep(0.05)
            yield client.get_executor(pure=False)
        except ModuleNotFoundError as error:
            raise CorpusprepError(f"the cluster at {shown} lacks {error.name}: install corpusprep there") from None
        except KilledWorker:
            raise ChildProcessError(
                f"one task killed several workers at {shown}, perhaps for want of memory: give each 2 GB, and run the"
                " command again to resume"
            ) from None
        except (CancelledError, FutureCancelledError):
            raise ConnectionError(f"the scheduler at {shown} is gone: run the command again to resume") from None
