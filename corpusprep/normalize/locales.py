"""A language's data: what the profile says, completed from the Unicode CLDR."""

import re
from dataclasses import replace

from corpusprep.normalize.memo import per_language
from corpusprep.profiles import Language, Profile

_SCALES = {"thousand": 10**3, "myriad": 10**4, "million": 10**6, "hundred million": 10**8, "billion": 10**9}


def _language_data(lang: str, profile: Profile) -> Language:
    language = profile.language(lang)
    if language.days and language.months and language.decimal:
        return language

    from babel import Locale, UnknownLocaleError, numbers

    try:
        locale = Locale.parse(lang)
    except (UnknownLocaleError, ValueError):
        return replace(language, decimal=language.decimal or ".")

    def spellings(names: object, indices: range) -> tuple[tuple[str, ...], ...]:
        forms = [names[context]["wide"] for context in ("format", "stand-alone")]  # type: ignore[index]
        return tuple(tuple(dict.fromkeys(form[index] for form in forms)) for index in indices)

    def scale_words(size: int) -> tuple[str, ...]:
        texts = [
            numbers.format_compact_decimal(count * size, format_type=length, locale=locale)
            for count in (1, 2, 5)
            for length in ("short", "long")
        ]
        return tuple({match[1] for text in texts if (match := re.fullmatch(r"\d\s?([^\d\s]+?)\.?", text))})

    return replace(
        language,
        days=language.days or spellings(locale.days, range(7)),
        months=language.months or spellings(locale.months, range(1, 13)),
        decimal=language.decimal or numbers.get_decimal_symbol(locale),
        thousands=language.thousands or numbers.get_group_symbol(locale),
        scales=language.scales or {name: scale_words(size) for name, size in _SCALES.items()},
        ordinal_period=language.ordinal_period or locale.date_formats["long"].pattern.startswith("d."),
    )


language_data = per_language(_language_data)
