"""Undo damage to text, and change no meaning."""

import re
import unicodedata

#: What most Western text is made of, and no damage is.
SOUND_CHARACTERS = " -~\xa0«°»ÀÇ-Êà-ÿœ’"
_SOUND = re.compile(f"[\n{SOUND_CHARACTERS}]*+")
_CONTROLS = re.compile("\x1b\\[[0-9;]{0,20}m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\ufeff\ufffe\uffff\ud800-\udfff]")
_LINE_BREAK = re.compile("\r{0,3}\n|[\r\v\f\x85\u2028\u2029]")
_SPACES = re.compile("[ \t\u2000-\u2006\u2008-\u200a]{2,}|[\t\u2000-\u2006\u2008\u200a]")
_BLANK_LINES = re.compile("\n{3,}")
# UTF-8 read as a Western or Cyrillic code page has a lead byte, then a continuation byte; "Ã " lost its no-break space.
_CONTINUATION = "\x80-\xbf€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ"
_MOJIBAKE = re.compile(
    f"[Â-ßРС][{_CONTINUATION}Ђ-Џђ-џ]|[à-ôв][{_CONTINUATION}Ђ]{{2}}|[ÃÂ] |[√¬][^\0-\x7f]|‚Ä|[\x80-\x9f]"
)


def clean(text: str) -> str:
    """Mend mojibake, control characters, Unicode form and spacing. Line breaks and no-break spaces stay.

    >>> clean("  PrÃ©visions \\t Ã©mises\\x03")
    'Prévisions émises'
    >>> clean("AT&T says <1 km, ½ cm")
    'AT&T says <1 km, ½ cm'
    """
    if "  " not in text and "\n" not in text and _SOUND.fullmatch(text):
        return text.strip()
    while (cleaned := _tidy_spaces(mend(text))) != text:  # one fix can uncover another
        text = cleaned
    return text


def clean_line(text: str) -> str:
    """`clean`, on one line.

    >>> clean_line("Take shelter\\r\\nnow.")
    'Take shelter now.'
    """
    text = clean(text)
    return " ".join(filter(None, text.split("\n"))) if "\n" in text else text


def mend(text: str) -> str:
    """`clean` without the spacing, which tells the segmenter about the layout."""
    if _SOUND.fullmatch(text):
        return text
    if not text.isascii():
        if _MOJIBAKE.search(text):
            from ftfy import fix_encoding

            text = "\n".join(map(fix_encoding, text.split("\n")))
        text = unicodedata.normalize("NFC", text)
    return _CONTROLS.sub("", _LINE_BREAK.sub("\n", text))


def _tidy_spaces(text: str) -> str:
    if "  " in text or not text.isprintable():
        text = _SPACES.sub(" ", text)
        text = _BLANK_LINES.sub("\n\n", "\n".join(line.strip() for line in text.split("\n")))
    return text.strip()
