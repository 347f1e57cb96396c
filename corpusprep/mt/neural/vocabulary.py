"""Text to token ids and back, with no loss of the characters that the model's vocabulary lacks.

Such a character goes in as the unknown token, and the text that each unknown token stands for is kept beside the ids.
One that the model has to write by itself, such as the "À" that T5 lacks, borrows the id of a very rare piece.
"""

import json
from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from itertools import groupby, islice
from pathlib import Path
from typing import Any, NamedTuple, Self, TypeAlias
from unicodedata import normalize

from corpusprep.mt.neural.bases import load_tokenizer

Ids: TypeAlias = tuple[int, ...]

_FILE = "characters.json"
_MOST_BORROWED = 200
_UNKNOWN = "\U0010fffd"  # for private use, so in no vocabulary


class Encoded(NamedTuple):
    """Ids that end with the end of sentence, and the text of each unknown token among them."""

    ids: Ids
    unknown: tuple[str, ...]


class Vocabulary:
    """A SentencePiece tokenizer, the prompt that its model needs, and the characters that have borrowed an id."""

    def __init__(self, tokenizer: Any, prompt: str = "", borrowed: dict[str, int] | None = None) -> None:
        self.tokenizer, self._prompt, self._borrowed = tokenizer, prompt, borrowed or {}
        self.end: int = tokenizer.eos_token_id
        self.unknown: int = tokenizer.unk_token_id
        self.prompt: Ids = self._plain_ids(prompt, False)
        self._special = frozenset(tokenizer.all_special_ids)
        #: Ids that no translation holds.
        self.unwritten = sorted(self._special - {self.end, self.unknown})
        self._spells = lru_cache(100_000)(self._survives)

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(load_tokenizer(str(folder)), **json.loads((folder / _FILE).read_bytes()))

    def save(self, folder: Path) -> None:
        self.tokenizer.save_pretrained(folder)
        (folder / _FILE).write_text(json.dumps({"prompt": self._prompt, "borrowed": self._borrowed}), encoding="utf-8")

    def source(self, text: str) -> Encoded:
        """A text in the source language, after the prompt."""
        ids, unknown = self._encode(self.readable(text), False)
        return Encoded(self.prompt + ids, unknown)

    def readable(self, source: str) -> str:
        """A source with plain spaces, composed accents and an apostrophe that the model knows."""
        source = normalize("NFC", " ".join(source.split()))
        return source if self._spells("’", False) else source.replace("’", "'")

    def target(self, text: str) -> Encoded:
        """A text in the target language."""
        return self._encode(text.strip(), True)

    def decode(self, ids: Sequence[int], unknown: Iterable[str] = ()) -> str:
        """The text of these ids. The unknown tokens take their texts in order; any more of them are left out."""
        texts, characters = iter(unknown), {id_: character for character, id_ in self._borrowed.items()}
        pieces = (
            next(texts, "") if id_ == self.unknown else characters.get(id_) or (piece or "").replace("▁", " ")
            for id_, piece in zip(ids, self.tokenizer.convert_ids_to_tokens(list(ids)), strict=True)
            if id_ == self.unknown or id_ not in self._special
        )
        return " ".join(filter(None, "".join(pieces).strip().split(" ")))

    def lacking(self, text: str, is_target: bool = True) -> list[str]:
        """The runs of characters that the tokenizer alone would lose or change."""
        return [run for word in text.split(" ") for run, is_known in self._runs(word, is_target) if not is_known]

    def borrow(self, cases: Iterable[tuple[str, str]]) -> None:
        """Given (inputs, target) texts, find ids for the lacking characters that a target cannot have copied."""
        counts = Counter(
            character
            for inputs, target in cases
            for character in "".join(self.lacking(target))
            if character not in inputs and character not in self._borrowed and not self._spells(character, True)
        )
        if counts:
            spare = islice(self._spare_ids(), len(self._borrowed), min(_MOST_BORROWED, len(self.tokenizer) // 20))
            self._borrowed |= zip((character for character, _ in counts.most_common()), spare, strict=False)

    def _spare_ids(self) -> Iterable[int]:
        """From the rarest, the pieces that can be spelt with shorter ones."""
        for id_ in reversed(range(len(self.tokenizer))):
            if id_ not in self._special and len(letters := self._letters(id_)) > 1 and self.unknown not in letters:
                yield id_

    def _letters(self, id_: int) -> list[int]:
        return list(self.tokenizer.convert_tokens_to_ids(list(self.tokenizer.convert_ids_to_tokens(id_))))

    def _encode(self, text: str, is_target: bool) -> Encoded:
        words = [self._runs(word, is_target) for word in text.split(" ") if word]
        masked = " ".join("".join(run if is_known else _UNKNOWN for run, is_known in word) for word in words)
        runs = (run for word in words for run, is_known in word if not is_known)
        lent, ids, unknown = set(self._borrowed.values()), list[int](), list[str]()
        for id_ in self._plain_ids(masked, is_target):
            if id_ != self.unknown:
                ids += self._letters(id_) if id_ in lent else [id_]
                continue
            for is_borrowed, characters in groupby(next(runs, ""), self._borrowed.__contains__):
                if is_borrowed:
                    ids += map(self._borrowed.__getitem__, characters)
                else:
                    ids.append(self.unknown)
                    unknown.append("".join(characters))
        return Encoded((*ids, self.end), tuple(unknown))

    def _runs(self, word: str, is_target: bool) -> list[tuple[str, bool]]:
        """A word's runs of characters, each with whether the tokenizer knows it."""
        if not word or self._spells(word, is_target):
            return [(word, True)]
        runs = [("".join(run), known) for known, run in groupby(word, lambda letter: self._spells(letter, is_target))]
        return runs if all(self._spells(run, is_target) for run, known in runs if known) else [(word, False)]

    def _survives(self, text: str, is_target: bool) -> bool:
        ids = self._plain_ids(text, is_target)
        pieces = self.tokenizer.convert_ids_to_tokens(list(ids))
        return self._special.isdisjoint(ids) and "".join(pieces).replace("▁", " ").strip() == text

    def _plain_ids(self, text: str, is_target: bool) -> Ids:
        side = {"text_target" if is_target else "text": text}
        return tuple(self.tokenizer(**side, add_special_tokens=False, verbose=False)["input_ids"]) if text else ()
