"""Turn TOML tables into typed records. pydantic would triple the import time of `corpusprep.normalize`."""

import dataclasses
from types import UnionType
from typing import Any, Literal, TypeVar, cast, get_args, get_origin

from corpusprep.errors import CorpusprepError

Record = TypeVar("Record")

_TYPE_NAMES = {str: "text", int: "a whole number", float: "a number", bool: "true or false"}


def merged(base: dict[str, Any], extension: dict[str, Any]) -> dict[str, Any]:
    """Tables merge, lists grow, and anything else is replaced.

    >>> merged({"a": [1], "b": {"c": 1}}, {"a": [2], "b": {"c": 2}})
    {'a': [1, 2], 'b': {'c': 2}}
    """
    result = dict(base)
    for key, value in extension.items():
        old = result.get(key)
        if isinstance(old, dict) and isinstance(value, dict):
            value = merged(old, value)
        elif isinstance(old, list) and isinstance(value, list):
            value = old + value
        result[key] = value
    return result


def suggestion(word: str, known: list[str]) -> str:
    """The likeliest of the known words, or all of them.

    >>> suggestion("titels", ["titles", "units"])
    "did you mean 'titles'?"
    """
    from difflib import get_close_matches

    close = get_close_matches(word, known, 1)
    return f"did you mean {close[0]!r}?" if close else f"choose from {', '.join(known)}"


def checked(record: type[Record], table: object) -> Record:
    """Build a dataclass from a table, or say which key is wrong."""
    return cast(Record, _convert(record, table, ""))


def _convert(kind: Any, value: Any, key: str) -> object:
    origin, arguments = get_origin(kind), get_args(kind)
    if dataclasses.is_dataclass(kind):
        _require(isinstance(value, dict), key, "a table", value)
        return _record(kind, value, key)
    if origin is dict:
        _require(isinstance(value, dict), key, "a table", value)
        return {name: _convert(arguments[1], item, f"{key}.{name}") for name, item in value.items()}
    if origin is tuple:
        _require(isinstance(value, list), key, "a list", value)
        _require(arguments[-1] is ... or len(value) == len(arguments), key, f"a list of {len(arguments)}", value)
        return tuple(_convert(arguments[0], item, key) for item in value)
    if origin is Literal:
        _require(value in arguments, key, " or ".join(map(repr, arguments)), value)
    elif origin is UnionType:  # TOML has no null, so `false` switches a limit off
        return None if value is False else _convert(arguments[0], value, key)
    else:
        _require(type(value) is kind or (kind is float and type(value) is int), key, _TYPE_NAMES[kind], value)
    return value


def _record(record: Any, table: dict[str, object], key: str) -> object:
    fields = {field.name: field for field in dataclasses.fields(record)}
    prefix = f"{key}." if key else ""
    for name in table:
        if name not in fields:
            raise CorpusprepError(f"unknown key {prefix}{name}: {suggestion(name, list(fields))}")
    for name, field in fields.items():
        if name not in table and field.default is field.default_factory:
            raise CorpusprepError(f"{key} lacks the key {name}")
    values = {name: _convert(fields[name].type, value, prefix + name) for name, value in table.items()}
    try:
        return record(**values)
    except ValueError as error:
        raise CorpusprepError(f"{key}: {error}") from None


def _require(holds: bool, key: str, wanted: str, value: object) -> None:
    if not holds:
        raise CorpusprepError(f"{key} must be {wanted}, not {value!r}")
