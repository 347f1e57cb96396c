"""All that decides what a build makes of its inputs."""

import os
import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

from corpusprep.build.late_filters import LateFilters
from corpusprep.build.resuming import code_digest
from corpusprep.build.user_files import read_dictionary
from corpusprep.corpus.keys import short_hash
from corpusprep.errors import CorpusprepError
from corpusprep.filter import check_filters
from corpusprep.filter.custom import KeepFunction
from corpusprep.formats.language_tags import language_of_tag, named_language
from corpusprep.formats.records import Genre
from corpusprep.gazetteer import Gazetteer
from corpusprep.profiles import BUILT_IN, Profile, ProfileLike, load_profile, with_settings


class Options(NamedTuple):
    """What the user chose, in a form that can be stored. `profile` is a built-in name or a profile's `source`."""

    profile: str | None
    settings: dict[str, Any]
    dictionary: str | None
    gazetteer: str | None

    @classmethod
    def of(
        cls, profile: ProfileLike | None, settings: Mapping[str, Any] | None, *files: str | os.PathLike[str] | None
    ) -> "Options":
        """From the arguments of `build_bitext`. The `files` are the dictionary and the gazetteer."""
        if profile and profile not in BUILT_IN:
            profile = load_profile(profile).source
        return cls(
            str(profile) if profile else None,
            dict(settings or {}),
            *(os.fspath(file) if file else None for file in files),
        )

    def over(self, earlier: "Options") -> "Options":
        """These options, and the earlier ones for all that these leave open.

        >>> earlier = Options("weather", {"filters": {"min_words": 2, "max_words": 9}}, None, None)
        >>> Options(None, {"filters": {"max_words": 80}}, None, None).over(earlier)[:2]
        ('weather', {'filters': {'min_words': 2, 'max_words': 80}})
        """
        settings = earlier.settings | {
            name: earlier.settings.get(name, {}) | table if isinstance(table, dict) else table
            for name, table in self.settings.items()
        }
        return Options(
            self.profile or earlier.profile,
            settings,
            self.dictionary or earlier.dictionary,
            self.gazetteer or earlier.gazetteer,
        )


@dataclass(frozen=True)
class Recipe:
    """The options with their files read. Where they name no profile, `profile` is a guess until it is `fitted`."""

    languages: tuple[str, str]
    options: Options
    profile: Profile
    functions: Sequence[KeepFunction]
    #: Words and names with their translations, for the aligner.
    twins: list[tuple[str, str]]
    #: The words of the gazetteer, for the repair.
    names: list[str]

    @classmethod
    def of(
        cls, languages: tuple[str, str], options: Options, functions: Sequence[KeepFunction], kinds: Mapping[str, str]
    ) -> "Recipe":
        """`kinds` are those of the pairs that the corpus has already, if any."""
        # Until the pairs are known, files are read as weather; that differs only in what damage is looked for.
        profile = with_settings(load_profile(options.profile or "weather"), options.settings)
        for filters in profile.all_filters:
            check_filters(filters)
        twins = read_dictionary(options.dictionary, languages, profile) if options.dictionary else []
        names = []
        if options.gazetteer:
            gazetteer = Gazetteer(options.gazetteer)
            twins += gazetteer.twins(*languages)
            names = gazetteer.words()
        recipe = cls(languages, options, profile, functions, twins, names)
        return recipe.fitted(kinds) if kinds else recipe

    def fitted(self, kinds: Mapping[str, str]) -> "Recipe":
        """With the profile that suits these kinds of pairs, unless one was named. Each kind has an origin."""
        if self.options.profile:
            return self
        origins = {kind == Genre.TEXT: origin for kind, origin in reversed(list(kinds.items()))}
        if len(origins) > 1:
            raise CorpusprepError(
                f"the input mixes ECCC's formats ({origins[False]}) with others ({origins[True]}):"
                " choose --profile weather or --profile general"
            )
        profile = with_settings(load_profile("weather" if False in origins else "general"), self.options.settings)
        return self if profile == self.profile else replace(self, profile=profile)

    @cached_property
    def late_filters(self) -> LateFilters:
        """The filters that run in this process."""
        return LateFilters(self.languages, self.profile, self.functions)

    @cached_property
    def digest(self) -> str:
        """Two recipes with the same digest make the same rows."""
        parts = self.languages, self.profile.source, self.twins, self.names, self.late_filters.digest
        return short_hash(code_digest(), *parts)


def language_pair(src: str, tgt: str) -> tuple[str, str]:
    """
    >>> language_pair("English", "fr-CA")
    ('en', 'fr')
    """
    languages = _language(src), _language(tgt)
    if languages[0] == languages[1]:
        raise CorpusprepError(f"the source and the target are both {languages[0]}")
    return languages


def _language(tag: str) -> str:
    lang = named_language(tag) or language_of_tag(tag)
    if not re.fullmatch("[a-z]{2,3}", lang):
        raise CorpusprepError(f"{tag!r} is not a language code, such as en or fr")
    return lang
