"""Why something is left out."""

from enum import StrEnum


class Level(StrEnum):
    """What was left out."""

    FILE = "file"
    DOCUMENT = "document"
    SENTENCE = "sentence"


class Reason(StrEnum):
    """The values of the `reason` column of `rejects.parquet`, each with what it means."""

    meaning: str

    def __new__(cls, name: str, meaning: str = "") -> "Reason":
        reason = str.__new__(cls, name)
        reason._value_, reason.meaning = name, meaning
        return reason

    UNREADABLE = "unreadable", "the file is broken, or cannot be opened"
    UNKNOWN_FORMAT = "unknown-format", "the file is in no format that corpusprep reads"
    MALFORMED = "malformed", "this part of the file is broken; the rest was read"
    LINE_COUNTS = "unequal-line-counts", "two files of line pairs have different numbers of lines"
    NO_TEXT = "no-text", "there is no prose to take"
    NO_DISCUSSION = "no-discussion", "the warning has no ==DISCUSSION=="
    TEST_ALERT = "test-alert", "the alert is a test, an exercise or a draft"
    OTHER_LANGUAGE = "other-language", "it is in a language that was not asked for"
    ORPHAN = "orphan", "its twin in the other language was not found"
    REISSUED = "reissued", "another text with the same identifier was kept"
    COPY = "copy", "the same text with the same time of issue was kept"
    UNALIGNED_DOCUMENT = "too-many-unaligned", "too many sentences of the document pair have no translation"
    UNRELATED = "unrelated", "the two documents are no translation of each other"
    UNALIGNED = "unaligned", "the sentence has no translation"
    FUZZY = "fuzzy", "the translation is marked as a guess, or as obsolete"
    TOO_LONG = "too-long", "one side is over the limit on the length of a sentence"
    EMPTY = "empty", "one side has no text"
    UNDECODABLE = "undecodable", "some bytes are not text in the file's encoding"
    NO_WORDS = "no-words", "one side is only markup or symbols"
    UNTRANSLATED = "untranslated", "the target is missing, or a copy of the source"
    LENGTH_RATIO = "length-ratio", "one side is far longer than the other"
    WRONG_LANGUAGE = "wrong-language", "one side is not in its language"
    VALUE_CONFLICT = "value-conflict", "the sides state different values"
    LENGTH = "length", "one side has too few or too many words"
    LOW_SCORE = "low-score", "the alignment score is too low"
    DUPLICATE = "duplicate", "another row with the same text was kept"
    OVERLAP = "test-overlap", "one side stands in the excluded test set"
    CUSTOM = "custom", "the user's own function refused it"
