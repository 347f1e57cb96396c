"""The text to learn from: corpora, or files of text in one language."""

import os
from collections import defaultdict
from collections.abc import Iterable
from pathlib import Path, PurePosixPath
from typing import TypeAlias

from corpusprep.corpus.folders import SPLIT
from corpusprep.corpus.opening import Corpus, CorpusLike, open_corpus
from corpusprep.formats.language_tags import tag_in_path
from corpusprep.formats.text_lines import text_lines
from corpusprep.normalize import clean, split_sentences
from corpusprep.normalize.language import likeliest_language
from corpusprep.profiles import ProfileLike

Texts: TypeAlias = "CorpusLike | Iterable[CorpusLike]"


def is_corpus(path: Path) -> bool:
    """Whether a path is a folder or a Parquet file, and not text."""
    return path.is_dir() or path.suffix == ".parquet"


def distinct_sentences(texts: Texts, languages: tuple[str, str], profile: ProfileLike) -> dict[str, list[str]]:
    """By language, in order. A split gives its training set. `languages` are those that a text file may be in."""
    found: dict[str, dict[str, None]] = defaultdict(dict)
    for given in [texts] if isinstance(texts, str | os.PathLike | Corpus) else texts:
        if isinstance(given, Corpus) or is_corpus(Path(given)):
            is_split = not isinstance(given, Corpus) and SPLIT.description(Path(given))
            corpus = open_corpus(Path(str(given), "train.parquet") if is_split else given)
            sides = {
                lang: corpus.numbered(side)[1].to_pylist()
                for side, lang in zip(("src", "tgt"), corpus.languages, strict=True)
            }
        else:
            lines = list(map(clean, text_lines(Path(given), languages)))
            tagged = tag_in_path(PurePosixPath(Path(given).name), languages).lang
            sides = {tagged or likeliest_language(" ".join(lines[:100]), languages): lines}
        for lang, rows in sides.items():
            found[lang] |= dict.fromkeys(sentence for row in rows for sentence in split_sentences(row, lang, profile))
    return {lang: list(sentences) for lang, sentences in found.items()}
