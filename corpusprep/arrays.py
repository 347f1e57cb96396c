"""Named arrays on disk. They are mapped and not read, so that a model of any size opens at once."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

Arrays = TypeVar("Arrays", bound=NamedTuple)


def save_arrays(folder: Path, arrays: Mapping[str, NDArray[Any]]) -> None:
    """Write each as a NumPy file of a new folder."""
    folder.mkdir(parents=True)
    for name, array in arrays.items():
        np.save(folder / f"{name}.npy", array, allow_pickle=False)


def load_arrays(folder: Path, kind: type[Arrays]) -> Arrays:
    """A named tuple of the arrays that have its fields' names."""
    return kind._make(np.asarray(np.load(folder / f"{name}.npy", "c", allow_pickle=False)) for name in kind._fields)
