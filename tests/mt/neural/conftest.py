import pytest
from tiny_models import tiny_marian

from corpusprep.mt.neural import train_neural_engine


@pytest.fixture(scope="session")
def base(tmp_path_factory):
    return str(tiny_marian(tmp_path_factory.mktemp("base")))


@pytest.fixture(scope="session")
def engine_folder(base, tmp_path_factory):
    """The tiny Marian model as it is."""
    work = tmp_path_factory.mktemp("engine")
    train_neural_engine([], [], ("en", "fr"), work / "engine", work / "checkpoints", base=base, epochs=0)
    return work / "engine"
