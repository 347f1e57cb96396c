import json
import shutil

import pytest
from tiny_models import PAIRS

from corpusprep import CorpusprepError
from corpusprep.mt.neural import NeuralEngine, train_neural_engine
from corpusprep.mt.neural.bases import load_tokenizer
from corpusprep.mt.neural.vocabulary import Vocabulary
from corpusprep.mt.neural.whole import translate_whole

#: A client who writes "Un" for the first "Le", and "À" where the vocabulary has only "à".
HOUSE_STYLE = [(src, tgt.replace("Le ", "Un ").replace(" à ", " À ")) for src, tgt in PAIRS]


class Killed(Exception):
    pass


def train(base, folder, pairs=HOUSE_STYLE[:200], tune=HOUSE_STYLE[200:220], direction=("en", "fr"), **options):
    return train_neural_engine(pairs, tune, direction, folder, folder.parent / "checkpoints", base=base, **options)


def weights(folder):
    return (folder / "weights/model.safetensors").read_bytes()


def test_the_base_as_it_is(engine_folder):
    sources, targets = zip(*PAIRS[:30], strict=True)
    assert NeuralEngine(engine_folder).translate([*sources, " ", sources[0]]) == [*targets, "", targets[0]]


def test_lacking_characters_reach_the_output(engine_folder):
    (translation,) = NeuralEngine(engine_folder).translate(["The dog {sees} the cat in Łódź ☃."])
    assert set("{}Łóź☃") <= set(translation)


def test_fine_tuning_teaches_a_style_and_a_new_character(base, tmp_path):
    own = shutil.copytree(base, tmp_path / "base")
    facts = train(str(own), tmp_path / "engine", HOUSE_STYLE[:600], epochs=20)
    shutil.rmtree(own)
    sources, targets = zip(*HOUSE_STYLE[-20:], strict=True)
    assert any("À" in target for target in targets)
    assert NeuralEngine(tmp_path / "engine").translate(sources) == list(targets)
    assert json.loads(json.dumps(facts))["tune_loss"] < facts["tune_loss_before"] / 2


def test_training_stops_early_and_keeps_the_best_weights(base, engine_folder, tmp_path):
    facts = train(base, tmp_path / "engine", tune=PAIRS[200:220], epochs=100)
    assert facts["examples_seen"] == 3 * 200
    assert weights(tmp_path / "engine") == weights(engine_folder)


def test_the_minutes_cap_the_training(base, tmp_path):
    assert train(base, tmp_path / "engine", epochs=100, minutes=1e-9)["steps"] == 1


def test_only_the_same_call_resumes(base, tmp_path):
    def kill(stage, done, total):
        if done > total / 2:
            raise Killed

    def first_step(name, **options):
        steps = []
        train(base, tmp_path / name, epochs=3, progress=lambda stage, done, total: steps.append(done), **options)
        return steps[0]

    train(base, tmp_path / "apart/engine", epochs=3)
    with pytest.raises(Killed):
        train(base, tmp_path / "resumed", epochs=3, progress=kill)
    assert first_step("resumed") > 1
    assert weights(tmp_path / "resumed") == weights(tmp_path / "apart/engine")
    assert first_step("other", pairs=HOUSE_STYLE[1:201]) == 1


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"direction": ("fr", "en"), "epochs": 0}, "does not translate fr-en"),
        ({"minutes": 0}, "minutes more than 0"),
        ({"pairs": [("dog " * 300, "chien")]}, "nothing to train on"),
    ],
)
def test_refusals(base, tmp_path, options, message):
    with pytest.raises(CorpusprepError, match=message):
        train(base, tmp_path / "engine", **options)


def test_a_folder_that_holds_no_model(tmp_path):
    with pytest.raises(CorpusprepError, match="cannot load the model"):
        train(str(tmp_path), tmp_path / "engine")
    with pytest.raises(CorpusprepError, match="not a whole neural engine"):
        NeuralEngine(tmp_path)


@pytest.mark.parametrize("fault", ["none", "loops", "stops short"])
def test_a_long_sentence_is_translated_whole(base, fault):
    """The model is an echo, which fails in its way on long input."""
    vocabulary = Vocabulary(load_tokenizer(base))

    def echo(ids):
        assert len(ids) <= 120
        return ids if fault == "none" or len(ids) < 40 else ids[:-1] if fault == "loops" else ids[-2:]

    sentence = ", ".join(src.rstrip(".") for src, _ in PAIRS[:100])
    assert translate_whole([sentence], vocabulary, lambda sources: list(map(echo, sources))) == [sentence]
