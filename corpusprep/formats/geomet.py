"""MSC GeoMet's weather alerts, as GeoJSON: one feature for each area, with both languages."""

import json
from collections.abc import Iterator
from typing import Any

from corpusprep.formats.dates import utc
from corpusprep.formats.records import Document, Genre, Record
from corpusprep.formats.source import Source


def read_geomet(source: Source) -> Iterator[Record]:
    """The alert texts, however deep the features are wrapped."""
    alerts: list[dict[str, Any]] = []

    def note_alert(table: dict[str, Any]) -> None:
        """Nothing is returned, so that the polygons are not kept."""
        if "alert_text_en" in table or "alert_text_fr" in table:
            alerts.append(table)

    source.check_fits()
    with source.text() as text:
        json.load(text, object_hook=note_alert)
    for number, alert in enumerate(alerts, 1):
        identifier = str(alert.get("id") or f"{source.path}/{number}")
        issued = utc(str(alert.get("publication_datetime")))
        meta = {key: str(alert[key]) for key in ("id", "alert_code", "province") if alert.get(key)}
        for lang in ("en", "fr"):
            yield Document(
                f"feature {number}",
                identifier,
                lang,
                str(alert.get(f"alert_text_{lang}") or ""),
                Genre.WARNING,
                issued,
                meta,
            )
