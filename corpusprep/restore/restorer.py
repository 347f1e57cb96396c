"""Restore accents, case and typography (Gotti et al. 2014, 6)."""

import json
import os
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path

import numpy as np

from corpusprep.compiled import offsets
from corpusprep.corpus.folders import FolderKind
from corpusprep.errors import CorpusprepError
from corpusprep.gazetteer import Gazetteer
from corpusprep.gazetteer.lookup import fits
from corpusprep.ngram import NgramModel
from corpusprep.normalize import Kind, clean
from corpusprep.normalize.folding import any_of, plain
from corpusprep.normalize.locales import language_data
from corpusprep.normalize.memo import Memo
from corpusprep.normalize.scanner import scanner
from corpusprep.normalize.sentences import segmenter
from corpusprep.profiles import Profile, base_language, load_profile
from corpusprep.restore.decoding import best_edges
from corpusprep.restore.forms import Form, Forms
from corpusprep.restore.typography import Typography
from corpusprep.restore.words import NAME, bare, names_among, split_tokens
from corpusprep.restore.wrapping import broken_like, wrapped_groups

RESTORER = FolderKind("restorer", "restorer.json", (), ("gazetteer.parquet", "languages"))

_BATCH = 2000
# The frequency in running text of a name of several words; lower if they are all ordinary ones.
_NAME, _ORDINARY_NAME = 3e-5, 1e-6


class Restorer:
    """A folder that `train_restorer` wrote."""

    def __init__(self, path: str | os.PathLike[str]) -> None:
        self.path = Path(path)
        description = RESTORER.opened(self.path)
        self.languages: list[str] = description["languages"]
        profile = load_profile(json.dumps(description["settings"], ensure_ascii=False))
        gazetteer = Gazetteer(self.path / "gazetteer.parquet") if description["gazetteer"] else None
        self._models = Memo[str, _Language](
            lambda lang: _Language(self.path / "languages" / lang, lang, profile, gazetteer)
        )

    def __reduce__(self) -> tuple[type, tuple[Path]]:
        return Restorer, (self.path,)

    def restore(self, text: str, lang: str) -> str:
        """Proper text, line for line. A line that has a small letter is already cased, and stays as it is."""
        groups = list(wrapped_groups(text.split("\n")))
        restored = self.restore_many(map(" ".join, groups), lang)
        return "\n".join(chain.from_iterable(map(broken_like, restored, groups)))

    def restore_many(self, lines: Iterable[str], lang: str) -> list[str]:
        """`restore` for many lines that each stand alone, which is faster than one by one."""
        if base_language(lang) not in self.languages:
            raise CorpusprepError(f"{self.path} restores {' and '.join(self.languages)}, not {lang}")
        model, unread = self._models[base_language(lang)], iter(lines)
        return [line for batch in iter(lambda: list(islice(unread, _BATCH)), []) for line in model.restore(batch)]


class _Language:
    def __init__(self, folder: Path, lang: str, profile: Profile, gazetteer: Gazetteer | None) -> None:
        learnt = json.loads((folder / "spellings.json").read_bytes())
        self._lang, self._gazetteer, self._model = lang, gazetteer, NgramModel.load(folder / "ngrams")
        self._forms = Forms(lang, profile, self._model, learnt["counts"], gazetteer)
        self._typography = Typography(lang, profile, learnt["joints"], learnt["openers"])
        self._segmenter, self._scanner = segmenter(lang, profile), scanner(lang, profile)
        language = language_data(lang, profile)
        self._doubtful_month = re.compile(rf"\b{any_of(language.ambiguous_dates).upper()}\b")
        self._months = {plain(names[0]): names[0] for names in language.months}
        self._edges = Memo[str, list[tuple[int, Form]]](lambda token: [(1, form) for form in self._forms.of(token)])

    def restore(self, lines: list[str]) -> list[str]:
        split = [self._segmenter.split_block(clean(line)) if line.isupper() else [] for line in lines]
        sentences = list(dict.fromkeys(chain.from_iterable(split)))
        tokenized = list(map(split_tokens, sentences))
        lattices = [self._lattice(sentence, *parts) for sentence, parts in zip(sentences, tokenized, strict=True)]
        positions = list(chain.from_iterable(lattices))
        edges = list(chain.from_iterable(positions))
        chosen = best_edges(
            self._model.trie,
            offsets(np.fromiter(map(len, lattices), np.int64)),
            offsets(np.fromiter(map(len, positions), np.int64)),
            np.array([span for span, _ in edges], np.int32),
            np.array([form.word for _, form in edges], np.int32),
            np.array([form.score for _, form in edges], np.float64),
        )
        path, restored = map(edges.__getitem__, np.flatnonzero(chosen).tolist()), {}
        for sentence, (tokens, gaps) in zip(sentences, tokenized, strict=True):
            words: list[str] = []
            while len(words) < len(tokens):
                span, form = next(path)
                words += [form.text] if span == 1 else _spelt_as(form.text, tokens, gaps, len(words), span)
            restored[sentence] = self._typography(words, gaps)
        return [" ".join(map(restored.__getitem__, parts)) or line for parts, line in zip(split, lines, strict=True)]

    def _lattice(self, sentence: str, tokens: list[str], gaps: list[str]) -> list[list[tuple[int, Form]]]:
        """For each token, the spellings that start at it, with how many tokens each covers."""
        lattice = list(map(self._edges.__getitem__, tokens))
        if self._doubtful_month.search(sentence):
            months = {found.start for found in self._scanner.find(sentence) if found.value.kind is Kind.MONTH}
            position = 0
            for index, token in enumerate(tokens):
                position += len(gaps[index])
                if self._doubtful_month.fullmatch(token):
                    text = self._months[plain(token)] if position in months else token.lower()
                    lattice[index] = [(1, self._forms.form(text, 1e-4))]
                position += len(token)
        if self._gazetteer:
            for start, span, form in self._names(self._gazetteer, tokens, gaps):
                lattice[start] = [*lattice[start], (span, form)]
        return lattice

    def _names(self, gazetteer: Gazetteer, tokens: list[str], gaps: list[str]) -> Iterator[tuple[int, int, Form]]:
        """The names of several tokens: where each starts, and how many it covers."""
        for index, token in enumerate(tokens[1:]):  # names that the gazetteer lacks, such as Allison Pass
            if (generic := self._forms.generics.get(token)) and gaps[index + 1] == " ":
                forms = (form for _, form in self._edges[tokens[index]] if form.text.istitle())
                yield from ((index, 2, self._forms.extended(form, *generic)) for form in forms)
            elif token == "-" and (name := self._forms.compounds.get(bare("".join(tokens[index : index + 3])))):
                yield index, 3, self._forms.form(name, _NAME, NAME)
        for start, end, entry in names_among(tokens, gazetteer, self._lang):
            if fits(" ".join(tokens[start:end]).replace(" .", "."), entry.name):
                is_doubtful = (entry.ordinary and "-" not in tokens[start:end]) or entry.name.isupper()
                yield start, end - start, self._forms.form(entry.name, _ORDINARY_NAME if is_doubtful else _NAME, NAME)


def _spelt_as(name: str, tokens: list[str], gaps: list[str], start: int, span: int) -> list[str]:
    """The tokens with a name's spelling. Where they have a space, `gaps` gets the name's hyphen or apostrophe."""
    spelt = iter(re.findall(r"(\W*)([^\W\d_]+|\d+)", name))
    words = []
    for index in range(start, start + span):
        joint, word = next(spelt, ("", "")) if tokens[index].isalnum() else ("", "")
        if joint in ("-", "'", "’") and gaps[index] == " " and index > start and tokens[index - 1].isalnum():
            gaps[index] = joint.replace("’", "'")
        token = tokens[index]
        if bare(word) == bare(token):
            words.append(word if token.isascii() or word.upper() == token else token.capitalize())
        else:
            words.append(token)
    return words
