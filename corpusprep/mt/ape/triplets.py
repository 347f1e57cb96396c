"""Sources with their machine translations and post-edits, as a table holds them."""

import os
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias

from corpusprep.corpus.folders import stored_files
from corpusprep.errors import CorpusprepError
from corpusprep.mt.tables import named_rows

#: A table, a corpus or a split; or its rows, as (src, mt, pe) or as (src, pe).
Segments: TypeAlias = str | os.PathLike[str] | Sequence[Sequence[str]]

_MOST_CHARACTERS = 100_000


class Triplet(NamedTuple):
    src: str
    mt: str
    pe: str

    @classmethod
    def checked(cls, src: str, mt: str, pe: str) -> "Triplet":
        """One that can be learnt from."""
        if not (src.strip() and pe.strip()):
            raise CorpusprepError("there is nothing to learn from an empty source or an empty post-edit")
        check_texts(src, mt, pe)
        return cls(src.strip(), mt.strip(), pe.strip())


def check_texts(*texts: str) -> None:
    """Refuse what cannot be a segment."""
    if max(map(len, texts)) > _MOST_CHARACTERS:
        raise CorpusprepError(f"a segment has more than {_MOST_CHARACTERS:,} characters: give one sentence at a time")
    try:
        "".join(texts).encode()
    except UnicodeEncodeError:
        raise CorpusprepError("a segment holds half of a surrogate pair, which is no character") from None


def read_segments(segments: Segments, languages: tuple[str, str]) -> list[tuple[str, ...]]:
    """The rows in order: all (src, mt, pe), or all (src, pe)."""
    if isinstance(segments, str | os.PathLike):
        path = Path(segments)
        table = _table(next(iter(stored_files(path)), path), languages)
        segments = [[row[name] for name in Triplet._fields if name in row] for row in table]
    if {len(row) for row in segments} not in ({2}, {3}):
        raise CorpusprepError("there must be rows, and all (src, mt, pe) or all (src, pe)")
    for row in segments:
        check_texts(*row)
    return [tuple(row) for row in segments]


def _table(path: Path, languages: tuple[str, str]) -> list[dict[str, str]]:
    try:
        return named_rows(path, ("src", "pe"), languages, optional=("mt",))
    except CorpusprepError:
        with suppress(CorpusprepError):
            return [row | {"pe": row["tgt"]} for row in named_rows(path, ("src", "tgt"), languages, optional=("mt",))]
        raise
