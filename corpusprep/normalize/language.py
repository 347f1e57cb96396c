"""Tell which language a text is in."""

from collections.abc import Sequence

from corpusprep.normalize.folding import plain, plain_set
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import per_language
from corpusprep.profiles import ProfileLike

_SAMPLE = 600
_FAR_LIKELIER = 50.0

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


def likeliest_language(text: str, languages: Sequence[str]) -> str:
    """Which of the languages the text is in: by common words where all have them, and else by py3langid."""
    if all(common_words(lang, "general") for lang in languages) and (guess := guess_language(text, languages)):
        return guess
    scores = language_scores(text)
    return max(languages, key=lambda lang: scores.get(lang, float("-inf")))


def identify_language(text: str, expected: Sequence[str]) -> str:
    """The text's language: one of those `expected`, unless another is far likelier."""
    scores = language_scores(text)
    best, likeliest = next(iter(scores)), max(expected, key=lambda lang: scores.get(lang, float("-inf")))
    return best if scores[best] - scores.get(likeliest, scores[best]) > _FAR_LIKELIER else likeliest


def language_scores(text: str) -> dict[str, float]:
    """The log likelihood of the start of the text in each language that py3langid knows, best first."""
    import py3langid

    return dict(py3langid.rank(text[: _SAMPLE * 3].lower()))
