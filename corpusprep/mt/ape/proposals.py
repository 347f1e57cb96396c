"""What the network would make of a machine translation."""

from corpusprep.mt.ape.network import EditingNetwork
from corpusprep.mt.neural.characters import unknown_texts
from corpusprep.mt.neural.decoding import decode
from corpusprep.mt.neural.hardware import inference
from corpusprep.mt.neural.network import Example


def propose(network: EditingNetwork, example: Example, src: str, mt: str) -> str:
    """The edit; or `mt` itself if the network does not stop, or writes an unknown token that it cannot have copied."""
    with inference(network):
        ids = decode(network, example)
    vocabulary = network.vocabulary
    if ids == example.inputs[1] or ids[-1] != vocabulary.end:
        return mt
    for given in (vocabulary.target(mt), vocabulary.source(src)):
        if len(given.unknown) >= ids.count(vocabulary.unknown):
            return vocabulary.decode(ids, unknown_texts(ids, given, vocabulary.unknown)) or mt
    return mt
