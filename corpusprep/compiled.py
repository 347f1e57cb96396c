"""Compile kernels with numba, keep them on disk, and say so the one time that it takes a while."""

import sys
from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar, cast

import numba
import numpy as np
from numba.core import event
from numpy.typing import NDArray

Ints: TypeAlias = NDArray[np.integer[Any]]
Floats: TypeAlias = NDArray[np.floating[Any]]
Flags: TypeAlias = NDArray[np.bool_]
Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"cache": True, "nogil": True, "error_model": "numpy", "fastmath": {"reassoc", "contract", "arcp", "nsz"}}


def kernel(function: Function) -> Function:
    """A compiled function. Those that call each other must share a file, since the cache goes by file."""
    return cast(Function, numba.njit(**_OPTIONS)(function))


def inner_kernel(function: Function) -> Function:
    """A compiled function that allocates nothing, and so need not count references in a hot loop."""
    return cast(Function, numba.njit(**_OPTIONS, _nrt=False, forceinline=True)(function))


def offsets(sizes: Ints | Flags) -> Ints:
    """Where each of a row of pieces starts, and where the last one ends.

    >>> offsets(np.array([2, 0, 3])).tolist()
    [0, 2, 2, 5]
    """
    return np.concatenate([np.zeros(1, np.int64), np.cumsum(sizes, dtype=np.int64)])


def ranges(starts: Ints, sizes: Ints) -> Ints:
    """The indices of several ranges, end to end.

    >>> ranges(np.array([5, 0]), np.array([2, 3])).tolist()
    [5, 6, 0, 1, 2]
    """
    ends = offsets(sizes)
    return np.repeat(starts - ends[:-1], sizes) + np.arange(ends[-1])


class _Notice(event.Listener):  # type: ignore[misc]
    said = False

    def on_start(self, compilation: Any) -> None:
        if not self.said and compilation.data["dispatcher"].py_func.__module__.startswith("corpusprep."):
            self.said = True
            print("corpusprep: compiling; this happens once after installing", file=sys.stderr)

    def on_end(self, compilation: Any) -> None:
        """Nothing is left to say."""


event.register("numba:compile", _Notice())
