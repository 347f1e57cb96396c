"""The static engine: 8-bit weights and beam search, in CTranslate2."""

from collections.abc import Sequence
from itertools import groupby
from pathlib import Path

import ctranslate2
import torch

from corpusprep.errors import CorpusprepError
from corpusprep.mt.neural.hardware import device
from corpusprep.mt.neural.vocabulary import Ids, Vocabulary
from corpusprep.mt.neural.whole import most_output_tokens, translate_whole

#: An engine's two folders: CTranslate2's model, and the Hugging Face one that it was made from.
STATIC, WEIGHTS = "static", "weights"

_BEAM = 4
_BATCH_TOKENS = 1024
_LENGTH_STEP = 16


class NeuralEngine:
    """Translates with a folder that `train_neural_engine` wrote."""

    def __init__(self, folder: Path) -> None:
        try:
            self._translator = ctranslate2.Translator(
                str(folder / STATIC), device().type, compute_type="auto", intra_threads=torch.get_num_threads()
            )
            self._vocabulary = Vocabulary.load(folder / WEIGHTS)
        except (OSError, RuntimeError, ValueError) as error:
            raise CorpusprepError(f"{folder} is not a whole neural engine: {error}") from None

    def translate(self, sentences: Sequence[str]) -> list[str]:
        """Proper text in and out. No sentence is cut short, and no character is lost for want of a token."""
        return translate_whole(sentences, self._vocabulary, self._decode)

    def _decode(self, sources: list[Ids]) -> list[Ids]:
        """Sources of like length go together, since a call has one limit on the length of its outputs."""
        tokenizer, outputs = self._vocabulary.tokenizer, {}
        for _, group in groupby(sorted(sources, key=len), lambda ids: len(ids) // _LENGTH_STEP):
            alike = list(group)
            results = self._translator.translate_batch(
                [tokenizer.convert_ids_to_tokens(list(ids)) for ids in alike],
                beam_size=_BEAM,
                max_batch_size=_BATCH_TOKENS,
                batch_type="tokens",
                max_decoding_length=most_output_tokens(alike[-1]),
                return_end_token=True,
            )
            for ids, result in zip(alike, results, strict=True):
                outputs[ids] = tuple(tokenizer.convert_tokens_to_ids(result.hypotheses[0]))[: most_output_tokens(ids)]
        return [outputs[ids] for ids in sources]
