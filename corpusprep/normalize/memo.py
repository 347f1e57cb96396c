"""Work once for each distinct word, and once for each language of a profile."""

from collections.abc import Callable
from functools import lru_cache
from typing import TypeVar

from corpusprep.profiles import Profile, ProfileLike, base_language, load_profile

Key = TypeVar("Key")
Result = TypeVar("Result")

_LONGEST_KEY = 1000


class Memo(dict[Key, Result]):
    """A function with a bounded memory. `map(memo.__getitem__, words)` runs at the speed of a dictionary.

    >>> Memo(str.upper)["snow"]
    'SNOW'
    """

    def __init__(self, function: Callable[[Key], Result], size: int = 300_000) -> None:
        self._function = function
        self._size = size

    def __missing__(self, key: Key) -> Result:
        result = self._function(key)
        if not isinstance(key, str) or len(key) <= _LONGEST_KEY:
            if len(self) >= self._size:
                self.clear()
            self[key] = result
        return result


def per_language(build: Callable[[str, Profile], Result]) -> Callable[[str, ProfileLike], Result]:
    """A function that builds something once for each language and profile."""
    cached = lru_cache(maxsize=64)(lambda lang, profile: build(base_language(lang), profile))
    return lambda lang, profile: cached(lang, load_profile(profile))
