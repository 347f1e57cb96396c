"""Which encoding bytes are in."""

import codecs
from contextlib import suppress

# Short French passes for Polish unless the choice is held to what suits the languages.
_LEGACY = {
    "cp1250": "bs cs hr hu pl ro sk sl",
    "cp1251": "be bg mk ru sr uk",
    "cp1253": "el",
    "cp1254": "tr",
    "cp1255": "he",
    "cp1256": "ar fa ur",
    "cp1257": "et lt lv",
    "cp1258": "vi",
    "cp874": "th",
    "cp932": "ja",
    "cp949": "ko",
    "gb18030": "zh",
    "big5": "zh",
}
_LONG = 1 << 22


def encoding_of(data: bytes, languages: tuple[str, ...]) -> str:
    """The codec that reads the bytes, and drops their byte order mark.

    >>> encoding_of("Soyez prêts".encode("cp1252"), ("en", "fr"))
    'cp1252'
    """
    with suppress(UnicodeDecodeError):
        # Other encodings next to never pass for UTF-8. A long sample may end within a character.
        if b"\0" not in data[:2] and codecs.utf_8_decode(data, "strict", len(data) < _LONG):
            return "utf_8_sig"

    from charset_normalizer import from_bytes

    legacy = [name for name, users in _LEGACY.items() if set(languages) & set(users.split())] or ["cp1252"]
    unicode = ["utf_8", "utf_16", "utf_32", *(["utf_16_le", "utf_16_be"] if b"\0" in data[:2] else [])]
    best = from_bytes(data, cp_isolation=unicode + legacy, threshold=1.0, preemptive_behaviour=False).best()
    return "utf_8_sig" if not best or best.encoding == "utf_8" else best.encoding
