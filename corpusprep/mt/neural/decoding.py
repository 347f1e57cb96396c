"""Greedy decoding that checks many tokens of a draft in one pass.

The drafts change the time that it takes, and the output only by rounding.
"""

import torch
from transformers import DynamicCache, EncoderDecoderCache

from corpusprep.mt.neural.drafts import continuation
from corpusprep.mt.neural.network import Example, Network
from corpusprep.mt.neural.vocabulary import Ids
from corpusprep.mt.neural.whole import most_output_tokens

_GUESSED_TOKENS = 24


def decode(network: Network, example: Example) -> Ids:
    """The likeliest token at each place, up to the end of sentence or else to the length of a loop."""
    vocabulary, drafts = network.vocabulary, network.drafts(example)
    limit = min(most_output_tokens(max(example.inputs, key=len)), network.most_tokens)
    context, cache = network.encode([example]), EncoderDecoderCache(DynamicCache(), DynamicCache())
    output: Ids = ()
    while len(output) < limit and vocabulary.end not in output:
        guess = continuation(output, drafts)[:-1][: min(_GUESSED_TOKENS, limit - len(output) - 1)]
        logits = network.logits([example], context, [output + guess], cache)[0]  # (guess + 1, V)
        logits[:, vocabulary.unwritten] = -torch.inf
        best = logits[:, : len(vocabulary.tokenizer)].argmax(-1).tolist()
        right = next((place for place, token in enumerate(guess) if token != best[place]), len(guess))
        output += tuple(best[: right + 1])
        if right < len(guess):
            cache.crop(right - len(guess))
    return output
