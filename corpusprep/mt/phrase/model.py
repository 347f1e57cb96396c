"""The engine's tables: how they are trained, stored and searched."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from corpusprep.arrays import load_arrays, save_arrays
from corpusprep.compiled import Flags, Floats, Ints
from corpusprep.mt.phrase.features import BEFORE, DEFAULT_WEIGHTS, DISTORTION, DISTORTION_LIMIT, JUMPS
from corpusprep.mt.phrase.joint import JointModel, source_contexts
from corpusprep.mt.phrase.joint_training import train_joint
from corpusprep.mt.phrase.links import link_words
from corpusprep.mt.phrase.options import Judges, collect_options
from corpusprep.mt.phrase.paths import Paths, paths
from corpusprep.mt.phrase.search import search
from corpusprep.mt.phrase.sentences import Bitext
from corpusprep.mt.phrase.table import PhraseTable, hashes_of, phrase_table
from corpusprep.ngram import NgramModel
from corpusprep.ngram.model import END_NUMBER, START_NUMBER
from corpusprep.ngram.training import train_trie

Reordering = Literal["none", "distance", "msd"]

BEAM = 100
_TEMPERATURE = 1.5


class Input(NamedTuple):
    """A sentence as the search takes it."""

    tokens: Ints  # (tokens,)
    copies: Ints  # (tokens,) the target word that stands for each, if the table has none
    tied: Flags  # (tokens + 1,) whether a token must be translated right after the one before it
    guide: Ints  # the translation of a near match, if there is one
    trust: float  # in that translation


@dataclass(frozen=True)
class PhraseModel:
    """All of one direction but its weights."""

    src_words: list[str]
    language: NgramModel
    table: PhraseTable
    joint: JointModel
    reordering: Reordering

    @classmethod
    def train(cls, bitext: Bitext, reordering: Reordering, maxdelta: int, seed: int) -> "PhraseModel":
        """Align the words, then estimate the three models."""
        src, tgt = link_words(bitext)
        tokens, starts, words = bitext.tgt.sentences
        edges = np.tile([END_NUMBER, START_NUMBER], len(starts))
        language = NgramModel(bitext.tgt.words, train_trie(np.insert(tokens, np.repeat(starts, 2), edges)[1:-1], words))
        table = phrase_table(bitext, src, tgt, maxdelta)
        joint = train_joint(bitext, tgt.strongest, seed)
        if reordering != "msd":
            table.orientations[:] = joint.jumps[:] = 0
        return cls(bitext.src.words, language, table, joint, reordering)

    def save(self, folder: Path) -> None:
        """Write a new folder of JSON and NumPy files."""
        self.language.save(folder / "language")
        save_arrays(folder / "phrases", self.table._asdict())
        save_arrays(folder / "joint", self.joint._asdict())
        (folder / "source.json").write_text(
            json.dumps({"words": self.src_words, "reordering": self.reordering}), "ascii"
        )

    @classmethod
    def load(cls, folder: Path) -> "PhraseModel":
        """Its arrays are mapped, not read."""
        source = json.loads((folder / "source.json").read_bytes())
        table, joint = load_arrays(folder / "phrases", PhraseTable), load_arrays(folder / "joint", JointModel)
        return cls(source["words"], NgramModel.load(folder / "language"), table, joint, source["reordering"])

    def default_weights(self) -> Floats:
        """Those of `DEFAULT_WEIGHTS`. Without `msd`, distance alone has to keep the words in order."""
        weights = np.array(list(DEFAULT_WEIGHTS.values()))
        if self.reordering != "msd":
            weights[JUMPS], weights[DISTORTION], weights[BEFORE:] = 0, -1, 0
        return weights

    def has_phrase(self, tokens: Ints) -> bool:
        """Whether the table translates exactly these source words."""
        [phrase] = hashes_of(tokens, np.zeros(1, np.int32), np.full(1, len(tokens), np.int32))
        place = np.searchsorted(self.table.hashes, phrase)
        return bool(place < len(self.table.hashes) and self.table.hashes[place] == phrase)

    def decode(self, sentence: Input, weights: Floats, beam: int = BEAM, samples: int = 0, seed: int = 0) -> Paths:
        """The best translation of a sentence that has words, and then a sample of others."""
        judges = Judges(self.language.trie, self.joint, source_contexts(self.joint, sentence.tokens))
        options = collect_options(self.table, judges, weights, sentence.tokens, sentence.copies, *sentence[3:])
        # Ties may leave a beam with only dead ends. The source's own order has none.
        for limit in (DISTORTION_LIMIT * (self.reordering != "none"), 0):
            if (lattice := search(judges, options, weights, sentence.tied, limit, beam)).best:
                break
        return paths(lattice, options, len(sentence.tokens), 1 + samples, _TEMPERATURE, seed)
