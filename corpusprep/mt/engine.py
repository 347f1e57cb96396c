"""What the translator asks of an engine."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

from corpusprep.mt.memory import NearMatch
from corpusprep.normalize import Serialized


class Request(NamedTuple):
    """A sentence that the memory cannot answer."""

    text: str
    serialized: Serialized
    near: NearMatch | None


class Draft(NamedTuple):
    """A translation with its values. Under a teletype profile it may still be in capitals."""

    text: str
    #: The words that it copied for want of a translation.
    unknown: tuple[str, ...] = ()
    #: Names in it, as they should be spelt.
    names: tuple[str, ...] = ()


class Engine(Protocol):
    """Translates in one direction."""

    #: Whether it makes use of a request's near match.
    is_guided: bool

    def translate(self, requests: Sequence[Request]) -> list[Draft]:
        """A draft for each request."""
        ...
