"""One row for each name and language, from all its spellings (Gotti et al. 2014, 6.2.3)."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from functools import partial
from itertools import product
from typing import NamedTuple

from rapidfuzz.fuzz import token_sort_ratio

from corpusprep.gazetteer.names import Name, Rank, key_of
from corpusprep.normalize.cleaning import clean_line
from corpusprep.normalize.folding import unaccented
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.word_lists import is_ordinary


class Row(NamedTuple):
    """A row of the gazetteer."""

    name: str
    lang: str | None
    twin: str | None
    sources: list[str]
    ordinary: bool
    key: str


class _Spelling(NamedTuple):
    text: str
    lang: str | None
    rank: Rank
    source: str


def merged_rows(found: Iterable[tuple[str, Name]], languages: tuple[str, str]) -> list[Row]:
    """The rows for names that come with their source, sorted by key. A name of no known language joins any other."""
    spellings: dict[str, list[_Spelling]] = defaultdict(list)
    places: dict[str, list[tuple[str, Name]]] = defaultdict(list)
    for source, name in found:
        text = " ".join(clean_line(name.text).split())
        if (key := key_of(text)) and (not text.islower() or name.rank >= Rank.ADDED):
            spellings[key].append(_Spelling(text, name.lang, name.rank, source))
            if name.place and name.lang:
                places[name.place].append((key, name))
    chosen: dict[tuple[str, str | None], list[_Spelling]] = {}
    for key in sorted(spellings):
        own: list[str | None] = [*sorted({spelling.lang for spelling in spellings[key] if spelling.lang})]
        for lang in own or [None]:
            rivals = [spelling for spelling in spellings[key] if spelling.lang in (lang, None)]
            rivals = sorted(rivals, key=_merit, reverse=True) if len(rivals) > 1 else rivals
            if rivals[0].rank is not Rank.REMOVED:
                chosen[key, lang] = rivals
    twins = _twins(places.values(), languages)
    ordinary = {lang: Memo(partial(is_ordinary, lang=lang)).__getitem__ for lang in languages}
    return [
        Row(
            rivals[0].text,
            lang,
            chosen[twin][0].text if (twin := twins.get((key, lang))) in chosen and twin else None,
            sorted({spelling.source for spelling in rivals}),
            any(all(map(ordinary[own], key.split())) for own in languages if lang in (own, None)),
            key,
        )
        for (key, lang), rivals in chosen.items()
    ]


def _merit(spelling: _Spelling) -> tuple[int, bool, int, str]:
    """Most errors lack a capital or an accent. But capitals throughout are only shouting."""
    text = spelling.text
    is_shouted = text.isupper() or sum(map(str.isupper, text)) > sum(map(str.islower, text)) + 1
    marks = sum(map(str.isupper, text)) + sum(map(str.__ne__, text, unaccented(text)))
    return spelling.rank, not is_shouted, marks, text


def _twins(
    places: Iterable[list[tuple[str, Name]]], languages: tuple[str, str]
) -> dict[tuple[str, str | None], tuple[str, str]]:
    """Each name's twin: the one that the user gave, or that most places agree on, or that looks most like it."""
    votes: Counter[tuple[str, str]] = Counter()
    for names in places:
        src, tgt = ([(key, name) for key, name in names[:20] if name.lang == lang] for lang in languages)
        for (src_key, name), (tgt_key, _) in product(src, tgt):
            votes[src_key, tgt_key] += 1000 if name.rank is Rank.ADDED else 1
    twins: dict[tuple[str, str | None], tuple[str, str]] = {}
    for src_key, tgt_key in sorted(votes, key=lambda keys: (votes[keys], token_sort_ratio(*keys), keys)):
        twins[src_key, languages[0]], twins[tgt_key, languages[1]] = (tgt_key, languages[1]), (src_key, languages[0])
    return twins
