"""What the network would make of a machine translation, and how sure it is."""

from typing import NamedTuple

from corpusprep.mt.ape.network import EditingNetwork
from corpusprep.mt.neural.characters import unknown_texts
from corpusprep.mt.neural.decoding import decode
from corpusprep.mt.neural.hardware import inference
from corpusprep.mt.neural.network import Example


class Proposal(NamedTuple):
    """An edited translation, and the log of how many times likelier the network finds it than the unedited one."""

    text: str
    margin: float


@inference()
def propose(network: EditingNetwork, example: Example, src: str, mt: str) -> Proposal | None:
    """None if the network changes nothing, does not stop, or writes an unknown character that it cannot have copied."""
    vocabulary, context = network.vocabulary, network.encode([example])
    ids, unedited = decode(network, example, context), example.inputs[1]
    if ids == unedited or ids[-1] != vocabulary.end:
        return None
    unknown = ids.count(vocabulary.unknown)
    inputs = (vocabulary.target(mt), vocabulary.source(src))
    if not (copied := next((given for given in inputs if len(given.unknown) >= unknown), None)):
        return None
    text = vocabulary.decode(ids, unknown_texts(ids, copied, vocabulary.unknown))
    if text in ("", mt):
        return None
    before, after = (float(network.losses([example._replace(target=each)], context).sum()) for each in (unedited, ids))
    return Proposal(text, before - after)
