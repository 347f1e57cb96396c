"""Find a profile by name or path, and put it on top of the one that it extends."""

import json
import os
import tomllib
from functools import lru_cache
from pathlib import Path
from typing import Any, TypeAlias

from corpusprep.errors import CorpusprepError
from corpusprep.profiles.check import checked, merged, suggestion
from corpusprep.profiles.schema import Profile

ProfileLike: TypeAlias = str | os.PathLike[str] | Profile

BUILT_IN = ["general", "weather"]
_FOLDER = Path(__file__).parent


def load_profile(profile: ProfileLike = "general") -> Profile:
    """A built-in profile by its name, a user's by the path of its TOML file, or one from its `source`.

    >>> load_profile("weather").repair.damaged
    'END'
    """
    if isinstance(profile, Profile):
        return profile
    name = os.fspath(profile)
    if name in BUILT_IN or name.startswith("{"):
        return _load(name)
    path = Path(name)
    if not path.is_file():
        raise CorpusprepError(f"the profile {name!r} is neither a file nor built in: {suggestion(name, BUILT_IN)}")
    status = path.stat()
    return _load(name, (status.st_ino, status.st_mtime_ns, status.st_size))


def with_settings(profile: Profile, settings: dict[str, Any]) -> Profile:
    """The profile, extended as a TOML file with these tables would extend it.

    >>> with_settings(load_profile(), {"filters": {"max_words": 80}}).filters.max_words
    80
    """
    return _profile(merged(profile.settings(), settings)) if settings else profile


@lru_cache(maxsize=32)
def _load(name: str, _file_version: object = None) -> Profile:
    if name.startswith("{"):
        return _profile(json.loads(name))
    try:
        return _profile(_settings(name, Path(), ()))
    except (CorpusprepError, tomllib.TOMLDecodeError, UnicodeDecodeError, OSError) as error:
        raise CorpusprepError(f"{name}: {error}") from None


def _profile(settings: dict[str, Any]) -> Profile:
    return checked(Profile, {**settings, "source": json.dumps(settings, ensure_ascii=False, default=str)})


def _settings(name: str, folder: Path, extended_by: tuple[Path, ...]) -> dict[str, Any]:
    path = _FOLDER / f"{name}.toml" if name in BUILT_IN else (folder / name).resolve()
    if path in extended_by:
        raise CorpusprepError(f"{name} extends itself")
    settings = {"name": path.stem, **_read(path)}
    if name == "general":
        languages = {file.stem: _read(file) for file in sorted(_FOLDER.glob("languages/*.toml"))}
        return {**settings, "languages": languages}
    parent = str(settings.pop("extends", "general"))
    return merged(_settings(parent, path.parent, (*extended_by, path)), settings)


def _read(path: Path) -> dict[str, Any]:
    return tomllib.loads(path.read_text(encoding="utf-8-sig"))
