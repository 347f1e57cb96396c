"""Recognize a language in a tag, a column's name or a path."""

import re
from functools import cache, lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

from corpusprep.normalize.folding import plain
from corpusprep.profiles import base_language

_REGION = r"(?:[-_](?:han[st]|latn|cyrl))?(?:[-_](?:[a-z]{2}|\d{3}))?"
_ARCHIVE = re.compile(r"(?:\.(?:zip|tar|tgz|txz|gz|xz|bz2))+$")
_INITIALS = {"en": "e", "fr": "f"}  # as in the Canadian government's file names


class NameTag(NamedTuple):
    """The language that a path names, and the path without it, which its twin shares."""

    lang: str | None
    key: str
    is_suffix: bool = False


@lru_cache(maxsize=1024)
def language_of_tag(tag: str) -> str:
    """The shortest code of a tag's language.

    >>> language_of_tag("FR-ca"), language_of_tag("eng")
    ('fr', 'en')
    """
    lang = base_language(tag)
    return _aliases().get(lang, lang) if len(lang) == 3 else lang


@cache
def _aliases() -> dict[str, str]:
    from babel.core import get_global

    return {alias: base_language(code) for alias, code in get_global("language_aliases").items() if len(alias) == 3}


@cache
def _english_names() -> dict[str, str]:
    from babel import Locale

    return {code: plain(name) for code, name in Locale("en").languages.items() if len(code) == 2}


@cache
def spellings(lang: str, languages: tuple[str, str]) -> str:
    """A pattern, for `plain` text, of the language's codes and of its names in English and in both languages."""
    from babel import Locale, localedata

    locales = [Locale(code) for code in {"en", *languages} if localedata.exists(code)]
    names = {plain(locale.languages[lang]) for locale in locales if lang in locale.languages}
    codes = {lang} | {alias for alias, code in _aliases().items() if code == lang}
    not_a_pair = f"(?![-_]{languages[lang == languages[0]]}(?![a-z]))"  # en-fr is not English as spoken in France
    longest_first = sorted(names | codes, key=lambda name: (-len(name), name))
    return f"(?:{'|'.join(map(re.escape, longest_first))}){not_a_pair}{_REGION}"


@lru_cache(maxsize=1024)
def named_language(name: str) -> str | None:
    """Any language that a word stands for, by its two-letter code or English name.

    >>> named_language("de-AT"), named_language("Spanish"), named_language("notes")
    ('de', 'es', None)
    """
    name = plain(name).strip()
    if re.fullmatch(rf"[a-z]{{2}}{_REGION}", name):
        return name[:2] if name[:2] in _english_names() else None
    return next((code for code, english in _english_names().items() if english == name), None)


def tag_in_path(path: PurePosixPath, languages: tuple[str, str]) -> NameTag:
    """Look at the suffix, the end of the name, the folders, and last the rest of the name.

    >>> tag_in_path(PurePosixPath("site/fr-CA/mise-en-page.html"), ("en", "fr"))
    NameTag(lang='fr', key='site/mise-en-page.html', is_suffix=False)
    """
    folder_lang, folder = _folder_tag(str(path.parent), languages)
    name = plain(path.name)
    for place, patterns in _name_patterns(languages).items():
        if place == "start" and folder_lang:
            break
        matches = [(match, lang) for lang, pattern in patterns if (match := pattern.search(name))]
        if matches:
            match, lang = max(matches, key=lambda found: found[0].start())
            lang = folder_lang if folder_lang and len(match[0]) == 2 else lang  # a lone _e is the weakest of tags
            return NameTag(lang, f"{folder}/{name[: match.start()]}{name[match.end() :]}", place == "suffix")
    return NameTag(folder_lang, f"{folder}/{name}")


@cache
def _name_patterns(languages: tuple[str, str]) -> dict[str, list[tuple[str, re.Pattern[str]]]]:
    places = {
        "suffix": r"\.{tag}$",
        "end": r"(?:(?:^|[-_. (]+){tag}\)?|[-_]{initial})(?=(?:\.\w+)?$)",
        "start": r"^{tag}[-_. ]+",
        "middle": r"[_.]{tag}(?=[_.])",
    }
    return {
        place: [
            (lang, re.compile(pattern.format(tag=spellings(lang, languages), initial=_INITIALS.get(lang, "(?!)"))))
            for lang in languages
        ]
        for place, pattern in places.items()
    }


@lru_cache(maxsize=4096)
def _folder_tag(folder: str, languages: tuple[str, str]) -> tuple[str | None, str]:
    """The language of the nearest folder that names one, and the folders without their languages."""
    found, kept = None, []
    for part in plain(folder).split("/"):
        bare = _ARCHIVE.sub("", part)
        tagged = {
            lang: match
            for lang in languages
            if (
                match := re.search(
                    rf"(?:^|[-_. ]){spellings(lang, languages)}$|^{spellings(lang, languages)}[-_. ]", bare
                )
            )
        }
        is_pair = all(re.search(rf"(?<![a-z]){lang}(?![a-z])", bare) for lang in languages)
        if len(tagged) == 1 and not is_pair:
            ((found, match),) = tagged.items()
            if not (part := bare[: match.start()] + bare[match.end() :]):
                continue
        kept.append(part)
    return found, "/".join(kept)
