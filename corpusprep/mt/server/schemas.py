"""The bodies of the API's requests and answers, from which its OpenAPI description comes."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field

from corpusprep.mt.records import Doubt, Origin
from corpusprep.mt.server.guard import MOST_BYTES

Text = Annotated[str, Field(max_length=MOST_BYTES)]
Segment = Annotated[str, Field(max_length=20_000)]
Name = Annotated[str, Field(max_length=200)]


class Directed(BaseModel):
    """`to` is the target language. A model of one direction does not need it."""

    to: Name | None = None


class Asking(Directed):
    mtcn: bool = Field(False, description="Also give the translation as MTCN. A bulletin gets it anyway.")
    edits: bool = Field(True, description="Use what was learnt from revisers' edits.")


class TextRequest(Asking):
    text: Text = Field(description="Text, or a whole MTCN bulletin.")


class BatchRequest(Asking):
    texts: list[Text]


class Difference(BaseModel):
    """A run of words, which stays or is changed."""

    changed: bool
    old: str
    new: str


class Near(BaseModel):
    """The translation of another sentence. The differences lead from its source to the one that was asked."""

    similarity: float
    source: str
    translation: str
    differences: list[Difference]


class Flagged(BaseModel):
    kind: Doubt
    text: str


class Placed(BaseModel):
    """A sentence and its translation. `block` numbers the lines or paragraphs that have text."""

    block: int = Field(ge=0)
    source: Text
    text: Text


class Translated(Placed):
    origin: Origin
    warnings: list[Flagged]
    near: list[Near]


class TextAnswer(BaseModel):
    text: str
    to: str
    sentences: list[Translated]
    document: str = Field(description="Names the source text, for the edits that are made to its translation.")
    mtcn: str | None = None


class BatchAnswer(BaseModel):
    translations: list[TextAnswer]


class EditRequest(Directed):
    source: Segment
    edited: Segment
    shown: Segment | None = Field(None, description="What the reviser started from; by default today's translation.")
    reviser: Name = ""
    document: Name = ""
    insist: bool = Field(False, description="Store it although it leaves out a value of the source.")


class StoredEdit(BaseModel):
    id: int
    made: str
    src: str
    tgt: str
    source: str
    edited: str
    shown: str
    reviser: str
    document: str


class EditList(BaseModel):
    total: int
    edits: list[StoredEdit]


class Queried(BaseModel):
    """The edit was not stored."""

    detail: str
    values: list[str]
    can_insist: bool


class CheckRequest(Directed):
    text: Annotated[str, Field(max_length=100_000)]


class Marked(BaseModel):
    """`start` and `end` count code points."""

    start: int
    end: int
    word: str
    kind: Doubt
    suggestions: list[str]


class DifferencesRequest(BaseModel):
    old: Segment
    new: Segment


class DownloadRequest(Directed):
    """A text, and each of its sentences as it was revised."""

    text: Text
    sentences: list[Placed]
    format: Literal["text", "mtcn", "tmx"]


class Health(BaseModel):
    status: Literal["ok"] = "ok"
    directions: list[tuple[str, str]]
    learning: dict[str, bool] = Field(description="For each direction with a post-editor, whether it is busy learning.")


class Refusal(BaseModel):
    detail: str
