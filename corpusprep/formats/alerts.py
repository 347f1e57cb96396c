"""What CAP alerts and the feeds that carry them have in common."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime
from typing import NamedTuple

from corpusprep.formats.language_tags import language_of_tag
from corpusprep.formats.reasons import Level, Reason
from corpusprep.formats.records import Document, Genre, Skipped

_SAYS_TEST = re.compile(
    r"\s*(?:this is (?:only |just )?a test|ceci est un (?:test|essai))\s*(?:[-.,:!–]|message|$)", re.I
)


class Info(NamedTuple):
    """An alert's text for one language and one group of areas."""

    place: str
    language: str
    status: str
    areas: str  # anything that names the areas alike in both languages
    text: str


def alert_documents(identifier: str, issued: datetime | None, infos: list[Info]) -> Iterator[Document | Skipped]:
    """The documents of one alert. Infos pair by their areas, and else by their order within each language."""
    says_test = any(_SAYS_TEST.match(info.text) for info in infos)
    areas: dict[str, set[str]] = defaultdict(set)
    for info in infos:
        areas[info.language].add(info.areas)
    shared = (
        {name: str(number) for number, name in enumerate(sorted(set.intersection(*areas.values())))} if infos else {}
    )
    seen: Counter[tuple[str, str]] = Counter()
    for info in infos:
        group = shared.get(info.areas, "")
        seen[info.language, group] += 1
        if says_test or info.status.lower() not in ("actual", ""):
            status = "its text says so" if says_test else f"status {info.status}"
            yield Skipped(info.place, Level.DOCUMENT, Reason.TEST_ALERT, status, info.text, issued=issued)
        else:
            name = f"{identifier}/{group}/{seen[info.language, group]}"
            meta = {"id": identifier, "variant": info.language}
            yield Document(info.place, name, language_of_tag(info.language), info.text, Genre.WARNING, issued, meta)
