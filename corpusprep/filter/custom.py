"""The user's own Python functions, as filters."""

import inspect
import os
import runpy
import sys
from collections.abc import Callable
from contextlib import suppress
from importlib import import_module
from pathlib import Path
from typing import TypeAlias, cast

from corpusprep.errors import CorpusprepError

#: Takes a source and a target, and says whether to keep them.
KeepFunction: TypeAlias = Callable[[str, str], bool]


def load_function(name: str) -> KeepFunction:
    """A function by `module:name` or `file.py:name`."""
    place, _, attribute = name.rpartition(":")
    if not place:
        raise CorpusprepError(f"name the filter {name!r} as module:function or file.py:function")
    sys.path.append(os.curdir)
    try:
        found = (runpy.run_path(place) if place.endswith(".py") else vars(import_module(place))).get(attribute)
    except Exception as error:
        raise CorpusprepError(f"cannot load the filter {name}: {type(error).__name__}: {error}") from error
    finally:
        sys.path.remove(os.curdir)
    if not callable(found):
        raise CorpusprepError(f"{place} has no function {attribute!r}")
    return cast(KeepFunction, found)


def refuses(function: KeepFunction, src: str, tgt: str) -> bool:
    """Whether the function leaves the pair out. An error in it stops the build, and names the pair."""
    try:
        return not function(src, tgt)
    except Exception as error:
        raise CorpusprepError(
            f"the filter {name_of(function)} failed on {src[:80]!r}: {type(error).__name__}: {error}"
        ) from error


def name_of(function: KeepFunction) -> str:
    """What to call a function in a message."""
    return str(getattr(function, "__name__", type(function).__name__))


def code_of(function: KeepFunction, *, whole_file: bool = False) -> str:
    """What tells a function from its earlier versions: its source where that can be had, and else its name."""
    with suppress(OSError, TypeError):
        if whole_file:
            return Path(inspect.getfile(function)).read_text(encoding="utf-8", errors="replace")
        return inspect.getsource(function)
    return name_of(function)
