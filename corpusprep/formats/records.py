"""What readers yield. `place` says where in its file a record stands, such as `line 12`."""

from collections.abc import Mapping
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple, TypeAlias

from corpusprep.formats.reasons import Level, Reason


class Genre(StrEnum):
    """The values of the `kind` column."""

    WARNING = "warning"
    FORECAST = "forecast"
    TEXT = "text"


class Layout(StrEnum):
    """What a line of a document's text is."""

    WRAPPED = "wrapped"
    PARAGRAPHS = "paragraphs"
    SENTENCES = "sentences"
    ALIGNED = "aligned"  # the translation of the same line in the twin


class Document(NamedTuple):
    """A text in one language. Its twin has the same `identifier`, and the same time of issue."""

    place: str
    identifier: str
    lang: str | None
    text: str
    kind: Genre = Genre.TEXT
    issued: datetime | None = None
    meta: Mapping[str, str] | None = None
    layout: Layout = Layout.WRAPPED
    received: datetime | None = None
    #: The END or FIN that closes a bulletin. It is no part of the text, but tells whether the file is damaged.
    sign_off: str = ""
    #: The id of each line, where the format gives paragraphs ids.
    ids: list[str] | None = None


class Unit(NamedTuple):
    """A pair that came aligned. The fields from `doc_id` on are for rows of our own Parquet files."""

    place: str
    src: str
    tgt: str
    issued: datetime | None = None
    meta: Mapping[str, str] | None = None
    document: str | None = None
    kind: Genre = Genre.TEXT
    doc_id: str | None = None
    position: int | None = None
    origin: str | None = None
    collection: str | None = None
    bead: str = "1-1"
    score: float | None = None


class Skipped(NamedTuple):
    """Something that a reader leaves out, with what text it has."""

    place: str
    level: Level
    reason: Reason
    detail: str | None = None
    src: str | None = None
    tgt: str | None = None
    issued: datetime | None = None


class Notice(NamedTuple):
    """Something that the user should know about a file, though nothing is left out."""

    message: str


Record: TypeAlias = Document | Unit | Skipped | Notice
