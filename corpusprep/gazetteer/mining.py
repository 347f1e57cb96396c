"""Mixed-case expressions from cased text."""

from collections import Counter
from collections.abc import Iterable, Iterator

import regex

from corpusprep.gazetteer.names import Name
from corpusprep.normalize import split_sentences

_CAPITALIZED = r"(?:Ste?\.|Mt\.|Ft\.|\p{Lu}[\p{L}\d]*+(?:['’]s\b)?)"
_JOINT = r"(?:[ -](?:(?:of|de|du|des|la|aux?|sur|et(?=-))[ -]){0,2}(?:[dl]['’])?|['’])"
# A run that opens the sentence matches too, so that its tail is not taken for a name of its own.
_EXPRESSION = regex.compile(rf"(?<![\w@#/.]){_CAPITALIZED}(?:{_JOINT}{_CAPITALIZED}){{0,7}}(?![\w@])")
_OPENING = regex.compile(r"(?:^|[:.!?\"«“•-])[\s(]*(?:\p{Lu}\p{Ll}?['’])?$")
_SMALL_WORD = regex.compile(r"\b\p{Ll}+\b")


def mine(texts: Iterable[str], lang: str) -> Iterator[Name]:
    """Runs of capitalized words inside sentences. One word alone must be capitalized more often than not."""
    expressions: Counter[str] = Counter()
    small: Counter[str] = Counter()
    for sentence in {sentence for text in texts if not text.isupper() for sentence in split_sentences(text, lang)}:
        words = _SMALL_WORD.findall(sentence)
        small.update(words)
        if any(len(word) > 3 for word in words) or sentence.endswith("."):  # not a heading
            for match in _EXPRESSION.finditer(sentence) if words else ():
                if not _OPENING.search(sentence[max(0, match.start() - 6) : match.start()]):
                    expressions[match[0]] += 1
    yield from (
        Name(text, lang) for text, count in sorted(expressions.items()) if len(text) > 1 and count > small[text.lower()]
    )
