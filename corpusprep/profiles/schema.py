"""What a profile can say. `docs/profiles.md` describes each key."""

import json
import re
from dataclasses import dataclass, field
from typing import Any, Literal

from corpusprep.profiles.check import checked, merged

Words = tuple[str, ...]


def base_language(tag: str) -> str:
    """The language of a tag, without its region or script.

    >>> base_language("FR_ca")
    'fr'
    """
    return tag.strip().lower().replace("_", "-").partition("-")[0]


@dataclass(frozen=True)
class Rewrite:
    """A regular expression that rewords text before it is serialized, with an input and its output."""

    name: str
    find: str
    replace: str
    example: tuple[str, str]
    needs: str = ""

    def __post_init__(self) -> None:
        try:
            re.compile(self.find).sub(self.replace, "")
        except (re.error, IndexError) as error:
            raise ValueError(f"rule {self.name!r}: {error}") from None


@dataclass(frozen=True)
class Language:
    """The words and conventions of one language. Words match whatever their case and accents."""

    common: Words = ()
    # Sentences and tokens
    titles: Words = ()
    abbreviations: Words = ()
    closers: Words = ()
    before_numbers: Words = ()
    starters: Words = ()
    continuations: Words = ()
    ordinal_period: bool = False
    elisions: Words = ()
    clitics: Words = ()
    spaced_marks: str = ""
    # Numbers
    decimal: str = ""
    thousands: str = ""
    minus: Words = ()
    not_minus: Words = ()
    plus: Words = ()
    not_plus: Words = ()
    links: Words = ()
    ordinal_suffixes: Words = ()
    number_cues: Words = ()
    label_cues: Words = ()
    vague: Words = ()
    names: Words = ()
    units: dict[str, Words] = field(default_factory=dict)
    unit_words: dict[str, Words] = field(default_factory=dict)
    scales: dict[str, Words] = field(default_factory=dict)
    # Times
    time_format: str = "{H:02}:{minutes}"
    am: Words = ()
    pm: Words = ()
    mornings: Words = ()
    evenings: Words = ()
    oclock: Words = ()
    hours: Words = ()
    zones: Words = ()
    time_cues: Words = ()
    duration_cues: Words = ()
    # Dates
    days: tuple[Words, ...] = ()
    months: tuple[Words, ...] = ()
    ambiguous_dates: Words = ()
    date_cues: Words = ()
    rewrites: tuple[Rewrite, ...] = ()

    def __post_init__(self) -> None:
        try:
            self.time_format.format(H=0, h=12, minutes="00", meridiem="", MERIDIEM="")
        except (LookupError, ValueError):
            raise ValueError("time_format may hold {H}, {h}, {minutes}, {meridiem} and {MERIDIEM}") from None
        if len(self.days) not in (0, 7) or len(self.months) not in (0, 12) or not all(self.days + self.months):
            raise ValueError("days needs 7 lists of spellings and months 12, in a language that has none yet")


@dataclass(frozen=True)
class Repair:
    """A replacement that damaged the sources: each `original` was turned into `damaged`."""

    original: str = ""
    damaged: str = ""
    words: Words = ()
    keep: Words = ()

    def __post_init__(self) -> None:
        if bool(self.original) != bool(self.damaged):
            raise ValueError("give both original and damaged, or neither")


@dataclass(frozen=True)
class XmlLayout:
    """XPaths to the translation units of an XML format. All but `unit` start from the unit."""

    unit: str
    text: dict[str, str]
    issued: str = ""
    document: str = ""
    kind: Literal["warning", "forecast", "text"] = "text"


@dataclass(frozen=True)
class Reading:
    """How files are read."""

    tags: Literal["strip", "keep", "drop"] = "strip"
    lines: Literal["auto", "wrapped", "paragraphs", "sentences"] = "auto"
    src_column: str = ""
    tgt_column: str = ""
    dates: Literal["auto", "day-first", "month-first"] = "auto"
    xml: tuple[XmlLayout, ...] = ()


@dataclass(frozen=True)
class Twins:
    """WMO headings from `product` + `first` to `product` + `last` are English, and French with `offset` added."""

    product: str
    first: int
    last: int
    offset: int


@dataclass(frozen=True)
class Pairing:
    """How documents find their twins, and which document pairs are left out."""

    by: Literal["name", "content"] = "name"
    reissued: Literal["first", "last"] = "first"
    twins: tuple[Twins, ...] = ()
    max_unaligned: int | None = None
    drop_unrelated: bool = True
    least_evidence: float | None = None
    #: Words by language that translate each other, for the aligner.
    glossary: tuple[dict[str, str], ...] = ()


@dataclass(frozen=True)
class Filters:
    """Which sentence pairs are left out."""

    off: Words = ()
    max_ratio: float = 3.0
    min_words: int | None = None
    max_words: int | None = None
    min_score: float | None = None
    duplicates: Literal["off", "exact", "near"] = "off"
    keep: Literal["first", "newest", "frequent"] = "first"
    exclude: Words = ()
    functions: Words = ()


@dataclass(frozen=True, eq=False)
class Profile:
    """The checked rules of a domain. `source` is all of it as JSON, which `load_profile` reads back."""

    name: str
    source: str = field(repr=False)
    teletype: bool = False
    languages: dict[str, Language] = field(default_factory=dict, repr=False)
    repair: Repair = field(default=Repair(), repr=False)
    reading: Reading = field(default=Reading(), repr=False)
    pairing: Pairing = field(default=Pairing(), repr=False)
    filters: Filters = field(default=Filters(), repr=False)
    collections: dict[str, Filters] = field(default_factory=dict, repr=False)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Profile) and self.source == other.source

    def __hash__(self) -> int:
        return hash(self.source)

    @property
    def all_filters(self) -> list[Filters]:
        """The profile's own filters, and what each collection adds to them."""
        return [self.filters, *self.collections.values()]

    def settings(self) -> dict[str, Any]:
        """The profile as its files state it."""
        return dict(json.loads(self.source))

    def language(self, tag: str) -> Language:
        """The data of one language, on top of what holds for `all`."""
        tables = self.settings()["languages"]
        return checked(Language, merged(tables["all"], tables.get(base_language(tag), {})))

    def filters_for(self, collection: str) -> Filters:
        """The filters of one collection, on top of the profile's own."""
        if collection not in self.collections:
            return self.filters
        settings = self.settings()
        return checked(Filters, merged(settings.get("filters", {}), settings["collections"][collection]))
