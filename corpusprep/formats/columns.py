"""Find the header of a table, and which of its columns hold what."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from corpusprep.errors import CorpusprepError
from corpusprep.formats.language_tags import named_language, spellings
from corpusprep.formats.source import Source
from corpusprep.normalize.folding import plain
from corpusprep.normalize.language import likeliest_language

Row = Sequence[str]

_ROLES = (
    r"src|source|original|(?:source|src)[ _](?:text|segment|sentence)|texte source",
    r"tgt|trg|target|translation|traduction|cible|(?:target|tgt)[ _](?:text|segment|sentence)|texte cible",
)
_DATE = re.compile(
    r"(?:.*[ _])?(?:date|datetime|timestamp|issued)(?:[ _].*)?|(?:created|updated|modified)(?:[ _](?:at|on))?"
)
_DOCUMENT = re.compile(r"doc(?:ument)?(?:[ _]?id)?")
_TITLE_ROWS = 20
_WIDEST = 200  # columns, among which the two of a table without a header are looked for
_ADVICE = "name them with --src-column and --tgt-column"


class Columns(NamedTuple):
    """How many rows come before the data, each column's name, and the columns with a role."""

    skip: int
    names: list[str]
    src: int
    tgt: int
    date: int | None = None
    document: int | None = None


def named_columns(rows: Sequence[Row], source: Source) -> Columns | None:
    """The columns by a header among the first rows: by the options, by language, or as source and target."""
    reading = source.profile.reading
    for number, row in enumerate(rows[:_TITLE_ROWS]):
        names = [plain(cell).strip() for cell in row]
        chosen = (reading.src_column, reading.tgt_column)
        src, tgt = (
            _matching(names, re.escape(plain(option).strip())) if option else _of_language(names, lang, source)
            for option, lang in zip(chosen, source.languages, strict=True)
        )
        if not (src and tgt):
            by_role = [_matching(names, role) for role in _ROLES]
            if any(chosen) or not all(by_role):
                continue
            swapped = _language_of(rows[number + 1 :], by_role[0][0], source) == source.languages[1]
            swapped = swapped and _language_of(rows[number + 1 :], by_role[1][0], source) == source.languages[0]
            src, tgt = by_role[::-1] if swapped else by_role
        if src == tgt:
            continue
        if len(src) > 1 or len(tgt) > 1:
            raise CorpusprepError(
                f"the columns {', '.join(row[index] for index in src + tgt)} could all be the text: {_ADVICE}"
            )
        date, document = (next(iter(_matching(names, pattern.pattern)), None) for pattern in (_DATE, _DOCUMENT))
        labels = [cell.strip() or f"column {index}" for index, cell in enumerate(row, 1)]
        return Columns(number + 1, labels, src[0], tgt[0], date, document)
    return None


def find_columns(rows: Sequence[Row], source: Source) -> Columns:
    """The columns by their header or, in a table without one, by their numbers in the options or by their text."""
    if columns := named_columns(rows, source):
        return columns
    first = next((row for row in rows if sum(map(bool, row)) > 1), [])
    width, reading = len(first), source.profile.reading
    names = [f"column {number}" for number in range(1, width + 1)]
    seen = f"the first row is {', '.join(cell[:30] for cell in first)}" if first else "no row has two cells"
    if reading.src_column or reading.tgt_column:
        numbers = [int(option) if option.isdecimal() else 0 for option in (reading.src_column, reading.tgt_column)]
        if not all(1 <= number <= width for number in numbers):
            raise CorpusprepError(f"no columns named {reading.src_column!r} and {reading.tgt_column!r}; {seen}")
        return Columns(0, names, numbers[0] - 1, numbers[1] - 1)
    if len(others := [lang for cell in first if cell.lower() != "id" and (lang := named_language(cell))]) > 1:
        raise CorpusprepError(
            f"its languages are {', '.join(others)}, not {' and '.join(source.languages)}: see --src and --tgt"
        )
    wordy = [index for index in range(min(width, _WIDEST)) if any(map(str.isalpha, _text_of(rows[1:] or rows, index)))]
    found = {index: _language_of(rows, index, source) for index in wordy}
    if len(wordy) == 2:
        swapped = [found[index] for index in wordy] == list(source.languages[::-1])
        return Columns(0, names, wordy[swapped], wordy[not swapped])
    prose = {index: lang for index, lang in found.items() if " " in _text_of(rows, index, "")}
    src, tgt = ([index for index in prose if prose[index] == lang] for lang in source.languages)
    if len(src) == len(tgt) == 1:
        return Columns(0, names, src[0], tgt[0])
    raise CorpusprepError(f"cannot tell which columns hold {' and '.join(source.languages)}; {seen}: {_ADVICE}")


def _matching(names: list[str], pattern: str) -> list[int]:
    return [index for index, name in enumerate(names) if len(name) < 80 and re.fullmatch(pattern, name)]


def _of_language(names: list[str], lang: str, source: Source) -> list[int]:
    """`fr` or `French (Canada)`; failing those `text_fr` or `French text`; failing those `body_fr` and its like."""
    tag = spellings(lang, source.languages)
    qualified = (
        rf"{word}[ _.:(-]+{tag}\)?|{tag}[ _.-]{word}" for word in ("(?:texte?|sentence|segment)", r"\w+(?:[ _.-]\w+)?")
    )
    return next(filter(None, (_matching(names, pattern) for pattern in (rf"{tag}(?: ?\(.*\))?", *qualified))), [])


def _text_of(rows: Sequence[Row], index: int, joint: str = " ") -> str:
    return joint.join(row[index] for row in rows[:50] if index < len(row))


def _language_of(rows: Sequence[Row], index: int, source: Source) -> str:
    return likeliest_language(_text_of(rows, index), source.languages)
