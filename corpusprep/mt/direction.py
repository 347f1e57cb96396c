"""Which language is translated into which."""

from dataclasses import dataclass

from corpusprep.errors import CorpusprepError
from corpusprep.normalize import Serialized, serialize
from corpusprep.normalize.number_words import NUMBER_WORDS
from corpusprep.normalize.serialization import serializer
from corpusprep.normalize.values import PLACEHOLDER, Style
from corpusprep.profiles import Profile, base_language


@dataclass(frozen=True)
class Direction:
    """Two languages, and the rules of their domain."""

    src: str
    tgt: str
    profile: Profile

    def __str__(self) -> str:
        return f"{self.src}-{self.tgt}"

    @classmethod
    def both(cls, languages: tuple[str, str], profile: Profile) -> list["Direction"]:
        """There and back."""
        return [cls(*languages, profile), cls(languages[1], languages[0], profile)]

    @classmethod
    def named(cls, name: str, languages: tuple[str, str], profile: Profile) -> "Direction":
        """A direction such as `en-fr`, between the two languages."""
        both = cls.both(languages, profile)
        for direction in both:
            if name.lower() == str(direction):
                return direction
        raise CorpusprepError(f"the direction must be {both[0]} or {both[1]}, not {name}")

    @property
    def spells_no_numbers(self) -> bool:
        """Whether we can write the target language's numbers only in digits."""
        return base_language(self.tgt) not in NUMBER_WORDS

    def source(self, sentence: str) -> Serialized:
        """A serialized source. A number in words stays a word if we cannot spell it in the target language."""
        serialized = serialize(sentence, self.src, self.profile)
        if not self.spells_no_numbers:
            return serialized
        return self.with_words(serialized, [bool(value.style & Style.WORDS) for value in serialized.values], self.src)

    def target(self, sentence: str) -> Serialized:
        """A serialized translation."""
        return serialize(sentence, self.tgt, self.profile)

    def with_words(self, serialized: Serialized, as_words: list[bool], lang: str) -> Serialized:
        """The same, with some of its values put back as they were written."""
        if not any(as_words):
            return serialized
        standard, fates = serializer(lang, self.profile).standard, list(zip(serialized.values, as_words, strict=True))
        written = (" ".join(map(standard, value.written.split())) if is_word else "" for value, is_word in fates)
        text = PLACEHOLDER.sub(lambda slot: next(written) or slot[0], serialized.text)
        return Serialized(text, tuple(value for value, is_word in fates if not is_word))
