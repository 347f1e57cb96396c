"""Score a model, or a file of translations, against references."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Literal, TypeAlias

import pyarrow as pa

from corpusprep.corpus.folders import SPLIT
from corpusprep.corpus.opening import Corpus, CorpusLike, open_corpus
from corpusprep.errors import CorpusprepError
from corpusprep.mt.direction import Direction
from corpusprep.mt.layout import Layout
from corpusprep.mt.memory import MemorySettings
from corpusprep.mt.metrics import Scores, bleu, paired_bootstrap, score
from corpusprep.mt.pairs import row_hashes, rows_of, turned
from corpusprep.mt.records import Doubt, Origin, Translation
from corpusprep.mt.tables import segment_lines
from corpusprep.mt.translator import Translator
from corpusprep.normalize.folding import teletype
from corpusprep.profiles import load_profile
from corpusprep.restore.texts import is_corpus

#: A model folder, or a file with a translation on each line.
System: TypeAlias = str | os.PathLike[str]
Compared: TypeAlias = Literal["text", "lowercase", "serialized"]


@dataclass(frozen=True)
class Evaluation:
    """The scores of one direction. What only a model can tell is None for a file."""

    direction: str
    segments: int
    scores: Scores
    #: The number of segments and their scores, for those whose source training has `seen`, and for the `unseen`.
    parts: dict[str, tuple[int, Scores]] = field(default_factory=dict)
    #: The share of segments, in percent, that the memory answered.
    memory_hits: float | None = None
    #: How many sentences were flagged for a value.
    doubtful_values: int | None = None
    #: How many of the test's documents the model was trained on.
    trained_on: int | None = None
    #: The BLEU of each run of tuning, if there were several.
    runs: list[float] = field(default_factory=list)
    #: The other system's scores, and the p-value of each difference.
    against: Scores | None = None
    p_values: dict[str, float] = field(default_factory=dict)


@dataclass(frozen=True)
class _Test:
    direction: Direction
    references: list[str]
    compared: Compared
    rows: pa.Table | None = None

    def folded(self, texts: Sequence[str]) -> list[str]:
        """As they are compared. A translation is not marked wrong for the case and accents that a reference lacks."""
        if self.compared == "serialized":
            return [self.direction.target(text).text for text in texts]
        is_teletype, pairs = self.direction.profile.teletype, zip(texts, self.references, strict=True)
        return [teletype(text) if is_teletype and reference.isupper() else text for text, reference in pairs]


def evaluate(
    system: System,
    test: CorpusLike,
    *,
    directions: str | Iterable[str] = (),
    against: System | None = None,
    compared: Compared = "text",
    memory: MemorySettings | None = None,
) -> list[Evaluation]:
    """Score each direction of a model on a split's test set or on a corpus; a file also on a file of references.

    `against` is a second system, which is compared with the first by paired bootstrap.
    """
    asked = [directions] if isinstance(directions, str) else list(directions)
    systems = [_opened(Path(path), memory) for path in (system, against) if path]
    models = [found.model for found in systems if isinstance(found, Translator)]
    if not isinstance(test, Corpus) and not is_corpus(Path(test)):
        if models:
            raise CorpusprepError(f"{test} is not a corpus or a split, so it has no sources: give it to build-bitext")
        languages = tuple(asked[0].lower().split("-", 1)) if asked and "-" in asked[0] else ("en", "fr")
        direction = Direction(languages[0], languages[1], load_profile())
        lines = segment_lines(test, (direction.tgt, direction.tgt))
        return [replace(_evaluation(systems, _Test(direction, lines, compared), memory), direction="".join(asked[:1]))]
    is_split = not isinstance(test, Corpus) and SPLIT.description(Path(test))
    corpus = open_corpus(Path(str(test), "test.parquet") if is_split else test)
    if not len(corpus):
        raise CorpusprepError(f"{corpus.file} has no rows")
    known = models[0] if models else corpus
    every = models[0].directions if len(models) == len(systems) else [Direction(*corpus.languages, known.profile)]
    evaluations = []
    for direction in [Direction.named(name, known.languages, known.profile) for name in asked] or every:
        rows = pa.concat_tables(rows_of(corpus, (direction.src, direction.tgt)))
        evaluations.append(_evaluation(systems, _Test(direction, rows["tgt"].to_pylist(), compared, rows), memory))
    return evaluations


def _opened(path: Path, memory: MemorySettings | None) -> Translator | Path:
    return Translator(path, memory=memory) if path.is_dir() else path


def _translations(translator: Translator, test: _Test) -> list[Translation]:
    assert test.rows is not None
    return translator.translations(map(Layout.of_lines, test.rows["src"].to_pylist()), test.direction.tgt)


def _texts(system: Translator | Path, test: _Test) -> list[str]:
    if isinstance(system, Translator):
        return test.folded([translation.text for translation in _translations(system, test)])
    lines = segment_lines(system, (test.direction.tgt, test.direction.tgt))
    if len(lines) != len(test.references):
        raise CorpusprepError(f"{system} has {len(lines):,} lines, and the references have {len(test.references):,}")
    return test.folded(lines)


def _evaluation(systems: list[Translator | Path], test: _Test, memory: MemorySettings | None) -> Evaluation:
    first, references, lowercase = systems[0], test.folded(test.references), test.compared == "lowercase"
    translations = _translations(first, test) if isinstance(first, Translator) else []
    texts = test.folded([found.text for found in translations]) if translations else _texts(first, test)
    result = Evaluation(str(test.direction), len(texts), score(texts, references, lowercase))
    if isinstance(first, Translator):
        result = _with_model_facts(result, first, translations, texts, test, memory)
    if len(systems) > 1:
        other = _texts(systems[1], test)
        p_values = paired_bootstrap(other, texts, references, lowercase)
        result = replace(result, against=score(other, references, lowercase), p_values=p_values)
    return result


def _with_model_facts(
    result: Evaluation,
    translator: Translator,
    translations: list[Translation],
    texts: list[str],
    test: _Test,
    memory: MemorySettings | None,
) -> Evaluation:
    assert test.rows is not None
    model, direction, known = translator.model, test.direction, translator.pipeline(test.direction.tgt).memory
    references, lowercase = test.folded(test.references), test.compared == "lowercase"
    seen = [known.knows(direction.source(text)) for text in test.rows["src"].to_pylist()]
    parts = {}
    for name, wanted in (("seen", True), ("unseen", False)):
        if chosen := [index for index, is_seen in enumerate(seen) if is_seen == wanted]:
            own = [texts[index] for index in chosen], [references[index] for index in chosen]
            parts[name] = len(chosen), result.scores if len(chosen) == len(texts) else score(*own, lowercase)
    rows = test.rows if direction.src == model.languages[0] else turned(test.rows)
    trained_on = rows["doc_id"].filter(model.has_learnt(row_hashes(rows)))
    others = range(1, len(model.description["directions"][str(direction)].get("runs", ())))
    runs = [bleu(_texts(Translator(model.path, memory=memory, run=run), test), references, lowercase) for run in others]
    hits = sum(all(sentence.origin is Origin.MEMORY for sentence in found.sentences) for found in translations)
    sentences = (sentence for found in translations for sentence in found.sentences)
    return replace(
        result,
        parts=parts,
        memory_hits=100 * hits / len(translations),
        doubtful_values=sum(any(flag.kind is Doubt.VALUE for flag in sentence.warnings) for sentence in sentences),
        trained_on=len(trained_on.unique()),
        runs=[result.scores.bleu, *runs] if runs else [],
    )
