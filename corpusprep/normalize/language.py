"""Tell between a few known languages by their common words."""

from collections.abc import Sequence

from corpusprep.normalize.folding import plain, plain_set
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import per_language
from corpusprep.profiles import ProfileLike

_SAMPLE = 600

common_words = per_language(lambda lang, profile: plain_set(language_data(lang, profile).common))


def guess_language(text: str, languages: Sequence[str], profile: ProfileLike = "general") -> str | None:
    """The language with the most common words at the start of the text, or None on a tie.

    >>> guess_language("LA NEIGE CESSERA CE SOIR.", ["en", "fr"])
    'fr'
    """
    words = plain(text[:_SAMPLE]).replace(".", " ").split()
    counts = [sum(map(common_words(lang, profile).__contains__, words)) for lang in languages]
    best = max(counts)
    return languages[counts.index(best)] if counts.count(best) == 1 else None
