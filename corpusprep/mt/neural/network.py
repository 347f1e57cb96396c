"""An encoder-decoder with its vocabulary. In shapes, B is examples, S source tokens, T target tokens and V ids."""

from collections.abc import Sequence
from inspect import signature
from pathlib import Path
from typing import Any, NamedTuple, Self

import torch
from torch import Tensor, nn
from transformers.modeling_outputs import BaseModelOutput

from corpusprep.mt.neural.bases import load_model, load_tokenizer, prompt_for, quietly
from corpusprep.mt.neural.hardware import device
from corpusprep.mt.neural.vocabulary import Ids, Vocabulary

#: The longest text that a network reads or writes. Translation models are trained on sentences, and derail beyond.
MOST_TOKENS = 256
_IGNORED = -100


class Precedent(NamedTuple):
    """The target of a known case, and how like the present case that one is, from 0 to 1."""

    target: Ids
    similarity: float


class Example(NamedTuple):
    """What a network reads, and what it should write."""

    inputs: tuple[Ids, ...]
    target: Ids = ()
    precedents: tuple[Precedent, ...] = ()

    @property
    def length(self) -> int:
        return max(map(len, (*self.inputs, self.target)))


class Context(NamedTuple):
    """What the decoder attends to."""

    states: Tensor  # (B, S, width)
    mask: Tensor  # (B, S)


class Network(nn.Module):
    """Translates a source. The embeddings stay frozen: they are a quarter of the work, and a few texts skew them."""

    def __init__(self, model: Any, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.model, self.vocabulary = model.to(device()).eval(), vocabulary
        self.most_tokens = min(MOST_TOKENS, getattr(model.config, "max_position_embeddings", MOST_TOKENS) - 1)
        # transformers renamed it in the course of version 5
        self._cache_argument = "cache" if "cache" in signature(model.forward).parameters else "past_key_values"
        for module in model.modules():
            if isinstance(module, nn.Embedding) or module is model.get_output_embeddings():
                module.requires_grad_(False)

    @classmethod
    def from_base(cls, base: str, direction: tuple[str, str]) -> Self:
        model, tokenizer = load_model(base), load_tokenizer(base)
        return cls(model, Vocabulary(tokenizer, prompt_for(model.config, tokenizer, direction)))

    @classmethod
    def load(cls, folder: Path) -> Self:
        return cls(load_model(str(folder)), Vocabulary.load(folder))

    def save(self, folder: Path) -> None:
        with quietly():
            self.model.save_pretrained(folder)
            self.vocabulary.save(folder)

    def trainable(self) -> dict[str, nn.Parameter]:
        return {name: weights for name, weights in self.named_parameters() if weights.requires_grad}

    def scales(self) -> dict[str, float]:
        """The root mean square of each tensor. With rates relative to it, one rate suits T5 and Marian alike."""
        return {name: max(float(w.detach().square().mean().sqrt()), 0.01) for name, w in self.trainable().items()}

    def example(self, inputs: Sequence[str], target: str | None = None) -> Example:
        """The first input is in the source language, and any other in the target language."""
        encoded = (self.vocabulary.source(inputs[0]), *map(self.vocabulary.target, inputs[1:]))
        return Example(tuple(ids for ids, _ in encoded), () if target is None else self.vocabulary.target(target).ids)

    def drafts(self, example: Example) -> list[Ids]:
        """Texts that the output is likely to resemble, the likeliest first."""
        return [precedent.target for precedent in example.precedents]

    def encode(self, examples: Sequence[Example]) -> Context:
        return self._encode([example.inputs[0] for example in examples])

    def logits(
        self, examples: Sequence[Example], context: Context, prefixes: Sequence[Ids], cache: Any = None
    ) -> Tensor:
        """(B, T, V): the scores of the first token, and of the one after each token of a prefix.

        The positions that `cache` holds are left out, and it takes in the others.
        """
        known = 0 if cache is None else cache.get_seq_length()
        start = self.model.config.decoder_start_token_id
        output = self.model(
            encoder_outputs=BaseModelOutput(context.states),
            attention_mask=context.mask,
            decoder_input_ids=padded([(start, *prefix)[known:] for prefix in prefixes], start),
            use_cache=cache is not None,
            **{self._cache_argument: cache},
        )
        logits: Tensor = output.logits.float()
        return logits

    def losses(self, examples: Sequence[Example]) -> Tensor:
        """(B, T): the negative log probability of each token of each target, and zero past its end."""
        prefixes = [example.target[:-1] for example in examples]
        logits = self.logits(examples, self.encode(examples), prefixes)
        targets = padded([example.target for example in examples], _IGNORED)
        return nn.functional.cross_entropy(logits.flatten(0, 1), targets.flatten(), reduction="none").view_as(targets)

    def loss(self, examples: Sequence[Example]) -> Tensor:
        """The cross-entropy for each target token."""
        return self.losses(examples).sum() / sum(len(example.target) for example in examples)

    def _encode(self, texts: Sequence[Ids]) -> Context:
        ids = padded(texts, _IGNORED)  # (B, S)
        mask = (ids != _IGNORED).long()
        return Context(self.model.get_encoder()(input_ids=ids * mask, attention_mask=mask).last_hidden_state, mask)


def padded(rows: Sequence[Ids], filler: int) -> Tensor:
    """(B, longest row)"""
    width = max(map(len, rows))
    return torch.tensor([[*row, *[filler] * (width - len(row))] for row in rows], device=device())
