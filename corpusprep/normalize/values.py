"""Numbers, times, days and months, apart from any language."""

import re
from dataclasses import dataclass, field
from enum import IntFlag, StrEnum, auto


class Kind(StrEnum):
    """The classes of value that the paper serializes."""

    NUM = "NUM"
    TIME = "TIME"
    DAY = "DAY"
    MONTH = "MONTH"


PLACEHOLDERS = {kind: f"__{kind}__" for kind in Kind}
PLACEHOLDER = re.compile("__(NUM|TIME|DAY|MONTH)__")


class Style(IntFlag):
    """How a number was written, and so how it is written again."""

    WORDS = auto()
    ORDINAL = auto()
    GROUPED = auto()
    SIGN_WORD = auto()
    PLUS = auto()
    VERBATIM = auto()  # a version, a telephone number, or anything that we cannot read: it is copied


@dataclass(frozen=True, slots=True)
class Value:
    """A value compares by its class, meaning and unit, however it was written.

    `meaning` is a number such as `-2.5`, a time such as `16:30`, a day from Monday's `1`, or a month from `1`.
    """

    kind: Kind
    meaning: str
    unit: str | None = None
    written: str = field(default="", compare=False)
    #: The digits of a number as the author gave them, with a point for decimals: `02.50`.
    figure: str = field(default="", compare=False, repr=False)
    style: Style = field(default=Style(0), compare=False, repr=False)
    #: False where the meaning is only the likeliest of several.
    certain: bool = field(default=True, compare=False, repr=False)
    #: A second meaning that the spelling allows, such as `16:30` for "4:30".
    other_meaning: str | None = field(default=None, compare=False, repr=False)
    #: False where a word follows that may be a unit unknown to us.
    unit_certain: bool = field(default=True, compare=False, repr=False)
