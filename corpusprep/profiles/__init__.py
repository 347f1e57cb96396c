"""The rules of a domain, as data: `general`, `weather`, or a user's TOML file that extends one."""

from corpusprep.profiles.load import BUILT_IN, ProfileLike, load_profile, with_settings
from corpusprep.profiles.schema import (
    Filters,
    Language,
    Pairing,
    Profile,
    Reading,
    Repair,
    Rewrite,
    Twins,
    XmlLayout,
    base_language,
)

__all__ = [
    "BUILT_IN",
    "Filters",
    "Language",
    "Pairing",
    "Profile",
    "ProfileLike",
    "Reading",
    "Repair",
    "Rewrite",
    "Twins",
    "XmlLayout",
    "base_language",
    "load_profile",
    "with_settings",
]
