"""Align documents that are given as lists of sentences."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeAlias

from corpusprep.align.beads import Bead
from corpusprep.align.passes import align_with, learn, sample_of
from corpusprep.align.sides import Side
from corpusprep.normalize import Kind, Serialized
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.serialization import serializer
from corpusprep.normalize.values import PLACEHOLDER

Dictionary: TypeAlias = Mapping[str, str] | Iterable[tuple[str, str]]

_VALUE_MARKS = {Kind.NUM: "", Kind.TIME: "", Kind.DAY: "7770", Kind.MONTH: "8880"}


class Paragraphs(list[str]):
    """A document's sentences, which remember where its paragraphs start.

    >>> document = Paragraphs([["One.", "Two."], ["Three."]])
    >>> len(document), document.breaks
    (3, [0, 2])
    """

    def __init__(self, paragraphs: Iterable[Sequence[str]]) -> None:
        self.breaks: list[int] = []
        for paragraph in paragraphs:
            if paragraph:
                self.breaks.append(len(self))
                self.extend(paragraph)


def with_shared_values(sentence: Serialized) -> str:
    """The sentence with its values in digits that are the same in every language.

    >>> from corpusprep.normalize import serialize
    >>> with_shared_values(serialize("Twenty mm by 4 p.m.", "en"))
    '20 mm by 1600 .'
    """
    values = iter(sentence.values)

    def digits(_: object) -> str:
        value = next(values)
        return _VALUE_MARKS[value.kind] + value.meaning.replace(":", "")

    return PLACEHOLDER.sub(digits, sentence.text) if sentence.values else sentence.text


def side_of(documents: Sequence[Sequence[str]], reword: Mapping[str, str] | None = None) -> Side:
    """One language's documents as arrays. `reword` gives the text that stands for each sentence."""
    breaks = [document.breaks if isinstance(document, Paragraphs) else () for document in documents]
    return Side.of(documents, breaks, reword)


def align_many(
    pairs: Iterable[tuple[Sequence[str], Sequence[str]]],
    *,
    languages: tuple[str, str] | None = None,
    dictionary: Dictionary = (),
) -> list[list[Bead]]:
    """Align each pair of documents, and learn from all of them together.

    With `languages`, values count by their meaning: "twenty" meets "20". A `dictionary` holds words or names with
    their translations. A document given as `Paragraphs` brings its paragraph breaks. All three are evidence, not law.
    """
    pairs = list(pairs)
    if any(isinstance(document, str) for pair in pairs for document in pair):
        raise TypeError("a document is a sequence of sentences, not one string; see normalize.split_sentences")
    entries = list(dictionary.items() if isinstance(dictionary, Mapping) else dictionary)
    src_words, tgt_words = (_rewording(lang) for lang in languages or (None, None))

    def sides(chosen: Sequence[tuple[Sequence[str], Sequence[str]]]) -> tuple[Side, Side]:
        return side_of([src for src, _ in chosen], src_words), side_of([tgt for _, tgt in chosen], tgt_words)

    sample = [pairs[index] for index in sample_of([len(src) for src, _ in pairs])]
    model, beads = learn(*sides(sample), entries)
    return (beads if len(sample) == len(pairs) else align_with(model, *sides(pairs))).lists()


def align(
    src: Sequence[str], tgt: Sequence[str], *, languages: tuple[str, str] | None = None, dictionary: Dictionary = ()
) -> list[Bead]:
    """The beads of one pair of documents. They cover each sentence once, in order.

    >>> english = ["Snow ends at 6.", "Wind 40 km/h.", "Low 3."]
    >>> beads = align(english, ["La neige cesse à 6, vents de 40 km/h.", "Minimum 3."])
    >>> [(bead.src, bead.tgt) for bead in beads]
    [((0, 1), (0,)), ((2,), (1,))]
    """
    return align_many([(src, tgt)], languages=languages, dictionary=dictionary)[0]


def _rewording(lang: str | None) -> Memo[str, str] | None:
    return (
        None
        if lang is None
        else Memo(lambda sentence: with_shared_values(serializer(lang, "general").template(sentence)))
    )
