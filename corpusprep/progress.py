"""How a long job tells where it stands."""

from collections.abc import Callable
from typing import TypeAlias

#: Is told a stage's name, how many of its tasks are done, and how many there are.
Progress: TypeAlias = Callable[[str, int, int], None]


def unheard(stage: str, done: int, total: int) -> None:
    """Progress that nobody listens to."""
