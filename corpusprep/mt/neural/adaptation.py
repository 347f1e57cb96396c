"""The settings of online learning."""

from dataclasses import dataclass
from enum import StrEnum

from corpusprep.errors import CorpusprepError


class Optimizer(StrEnum):
    """Adam's rate is relative to the size of each tensor. Adagrad's is the same for all, as in the paper."""

    ADAM = "adam"
    ADAGRAD = "adagrad"


@dataclass(frozen=True)
class Adaptation:
    """How a model learns from one segment."""

    optimizer: Optimizer = Optimizer.ADAM
    #: The rate of an update's first epoch. That of epoch n is this over n.
    rate: float = 7e-4
    epochs: int = 1
    #: τ: the cosine above which the nearest entry is studied before a suggestion.
    threshold: float = 0.5
    #: Whether the update on a post-edit goes on top of the update on the nearest entry, or replaces it.
    keep_first_update: bool = True

    def __post_init__(self) -> None:
        if not (0 < self.rate <= 1 and 1 <= self.epochs <= 100 and 0 <= self.threshold <= 1):
            raise CorpusprepError("the rate must be above 0 and up to 1, the epochs 1 to 100, the threshold 0 to 1")
        if self.optimizer not in list(Optimizer):
            raise CorpusprepError(f"the optimizer must be {' or '.join(Optimizer)}")


#: Negri et al. 2018, section 3.3.
PAPER = Adaptation(Optimizer.ADAGRAD, rate=0.01, epochs=3)
