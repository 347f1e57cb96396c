"""Write a value the way a language does."""

import re

from corpusprep.normalize.folding import teletype
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import per_language
from corpusprep.normalize.number_words import NUMBER_WORDS
from corpusprep.normalize.values import Kind, Style, Value
from corpusprep.profiles import Profile


class ValueWriter:
    """The conventions of one language. Teletype text has numbers in digits, and signs in words."""

    def __init__(self, lang: str, profile: Profile) -> None:
        self._language = language_data(lang, profile)
        self._words = NUMBER_WORDS.get(lang)
        self._teletype = profile.teletype

    def __call__(self, value: Value, *, in_date: bool = False, first: bool = False) -> str:
        """The value's text. `in_date` says that a month stands beside it, and `first` that it opens the sentence."""
        if value.style & Style.VERBATIM or not value.certain:
            return teletype(value.written) if self._teletype else value.written
        if value.kind is Kind.NUM:
            text = self._number(value, in_date)
        elif value.kind is Kind.TIME:
            text = self._time(value)
        else:
            names = self._language.days if value.kind is Kind.DAY else self._language.months
            text = names[int(value.meaning) - 1][0] if names else value.written
        if self._teletype:
            return teletype(text)
        return text[0].upper() + text[1:] if first and value.written[:1].isupper() else text

    def _number(self, value: Value, in_date: bool) -> str:
        language, style = self._language, value.style
        whole, point, fraction = (value.figure or value.meaning.lstrip("-")).partition(".")
        if style & Style.WORDS and self._words and not self._teletype and len(whole) <= 6:
            text = self._words.spell(int(whole))
        elif style & Style.ORDINAL and self._words:
            day_in_digits = in_date and (self._teletype or (self._words.lang == "fr" and value.meaning != "1"))
            text = whole if day_in_digits else whole + self._words.ordinal_suffix(int(value.meaning[-3:]))
        elif style & Style.ORDINAL and language.ordinal_period:
            text = whole + "."
        else:
            if style & Style.GROUPED:
                whole = re.sub(r"(\d{3})(?=\d)", rf"\1{language.thousands}", whole[::-1])[::-1]
            text = (whole or "0") + (language.decimal + fraction if point else "")
        if value.meaning.startswith("-"):
            mark, words = "-", language.minus
        elif style & Style.PLUS:
            mark, words = "+", language.plus
        else:
            return text
        in_words = words and (self._teletype or style & (Style.SIGN_WORD | Style.WORDS))
        return f"{words[0]} {text}" if in_words else mark + text

    def _time(self, value: Value) -> str:
        hours, _, minutes = value.meaning.partition(":")
        hour, language = int(hours), self._language
        if ":" in minutes:
            return value.meaning
        if value.other_meaning and language.pm:  # the author did not say which half of the day
            return f"{hour % 12 or 12}:{minutes}" if hour <= 12 else value.meaning
        meridiem = next(iter(language.am if hour < 12 else language.pm), "")
        shouted = meridiem.upper().replace(".", "")
        return language.time_format.format(
            H=hour, h=hour % 12 or 12, minutes=minutes, meridiem=meridiem, MERIDIEM=shouted
        )


value_writer = per_language(ValueWriter)
