"""Pure functions on text: clean, segment, tokenize, serialize and back. Importing them loads nothing heavy."""

from corpusprep.normalize.agreement import Agreement, compare_values
from corpusprep.normalize.cleaning import clean
from corpusprep.normalize.deserialization import deserialize
from corpusprep.normalize.detokenization import detokenize
from corpusprep.normalize.explanation import Change, explain
from corpusprep.normalize.protection import Protected, protect
from corpusprep.normalize.repairing import repair
from corpusprep.normalize.sentences import split_sentences
from corpusprep.normalize.serialization import Serialized, serialize
from corpusprep.normalize.tokens import tokenize
from corpusprep.normalize.values import Kind, Value

__all__ = [
    "Agreement",
    "Change",
    "Kind",
    "Protected",
    "Serialized",
    "Value",
    "clean",
    "compare_values",
    "deserialize",
    "detokenize",
    "explain",
    "protect",
    "repair",
    "serialize",
    "split_sentences",
    "tokenize",
]
