import json
import shutil
from unicodedata import normalize

import pytest
import sacrebleu
import weather_talk

from corpusprep import CorpusprepError, split_corpus
from corpusprep.mt import MemorySettings, Translator, evaluate, train_model
from corpusprep.mt.metrics import paired_bootstrap


@pytest.fixture(scope="module")
def split(tmp_path_factory):
    folder = tmp_path_factory.mktemp("training")
    return split_corpus(
        weather_talk.corpus_of(weather_talk.pairs(600), folder), folder / "split", tune_docs=50, test_docs=50
    )


def runs_of(translator):
    return translator.model.description["directions"]["en-fr"]["runs"]


def test_tuning_learns_the_tune_sets_style_is_seeded_and_each_run_can_be_scored(tmp_path):
    def corpus(name, count, seed, wordy):
        rows = enumerate(weather_talk.pairs(count, seed))
        return weather_talk.corpus_of(
            [(en, fr.replace(" la ", " toute la ") if wordy(n) else fr) for n, (en, fr) in rows], tmp_path / name
        )

    train, tune, test = (
        corpus("train", 400, 0, lambda n: n % 3 == 0),
        corpus("tune", 200, 1, bool),
        corpus("test", 60, 2, bool),
    )
    first, again = (train_model(train, tmp_path / name, tune=tune, directions="en-fr", runs=2) for name in "ab")
    assert runs_of(first) == runs_of(again)
    assert runs_of(first)[0]["weights"] != runs_of(first)[1]["weights"]
    train_model(train, tmp_path / "other", directions="en-fr")
    [result] = evaluate(tmp_path / "a", test, against=tmp_path / "other", memory=MemorySettings("off"))
    assert (len(result.runs), result.trained_on, result.memory_hits) == (2, 0, 0)
    assert result.runs[0] == result.scores.bleu > result.against.bleu + 5
    with pytest.raises(CorpusprepError, match="translates into fr, not en"):
        first.translate("Neige.", "en")


def test_all_trains_on_the_held_out_sets_and_evaluate_says_so(split, tmp_path, run):
    assert run("train", split.path, "--all", "--direction", "fr-en", "-o", "model").returncode == 0
    done = run("evaluate", "model", split.path, "--json")
    [result] = json.loads(done.stdout)
    assert (result["direction"], result["memory_hits"], result["trained_on"]) == ("fr-en", 100, 50)
    assert "trained on 50 of the test's documents" in done.stderr


def test_without_a_tune_set_one_is_held_out_and_then_learnt_or_the_defaults_are_used(talk_model, teletype_model):
    translator = Translator(talk_model)
    assert "held out for tuning" in translator.model.description["notes"][0]
    found = translator.translation("\n".join(source for source, _ in weather_talk.pairs(900)), "fr")
    assert {sentence.origin for sentence in found.sentences} == {"memory"}
    assert "default weights" in Translator(teletype_model).model.description["notes"][0]


def test_a_tune_set_within_the_corpus_is_kept_out_of_training(split, tmp_path):
    translator = train_model(split.path.parent / "corpus", tmp_path / "model", tune=split["tune"], directions="en-fr")
    assert translator.model.description["directions"]["en-fr"]["tune_pairs"] >= 30
    assert not translator.model.description["notes"]


@pytest.mark.parametrize(("reordering", "expected"), [("none", "épais gel"), ("msd", "gel épais")])
def test_only_reordering_moves_a_word_past_one_that_it_never_met(tmp_path, reordering, expected):
    rows = [pair for pair in weather_talk.pairs(700) if "dense frost" not in pair[0]]
    train_model(weather_talk.corpus_of(rows, tmp_path), tmp_path / "model", directions="en-fr", reordering=reordering)
    text = Translator(tmp_path / "model", memory=MemorySettings("off")).translate("A dense frost will hit Gander.")
    assert text == f"Un {expected} frappera Gander."


def test_a_file_of_translations_is_scored_and_compared(tmp_path, run):
    references = [french for _, french in weather_talk.pairs(80)]
    good, bad = (
        [text.replace(" la ", " le ") for text in references],
        [text[3:].replace(" la ", " ") for text in references],
    )
    for name, lines in {"ref.txt": references, "good.txt": good, "bad.txt": bad, "short.txt": bad[1:]}.items():
        (tmp_path / name).write_bytes(normalize("NFD", "\r\n".join([*lines, " ", ""])).encode("utf-16"))
    [result] = evaluate(tmp_path / "good.txt", tmp_path / "ref.txt", against=tmp_path / "bad.txt")
    assert result.scores.bleu == sacrebleu.corpus_bleu(good, [references]).score > result.against.bleu
    assert result.scores.ser == 100 * sum(" la " in text for text in references) / 80
    assert result.p_values["ter"] < 0.01
    assert paired_bootstrap(good, good, references) == {"bleu": 1, "chrf": 1, "ter": 1}
    report = run("evaluate", "good.txt", "ref.txt", "--against", "bad.txt").stdout
    assert "p-value" in report
    assert "BLEU|nrefs:1|case:mixed" in report
    assert "short.txt has 79 lines, and the references have 80" in run("evaluate", "short.txt", "ref.txt").stderr


def test_a_teletype_reference_does_not_count_case_and_accents_against_a_translation(teletype_model):
    for result in evaluate(teletype_model, teletype_model.parent / "corpus"):
        assert result.scores.bleu > 95
        assert result.doubtful_values == 0


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"directions": "en-de"}, "must be en-fr or fr-en"),
        ({"runs": 0}, "at least 1"),
        ({"base": "x"}, "--engine neural"),
    ],
)
def test_a_mistake_writes_nothing(split, tmp_path, options, message):
    with pytest.raises(CorpusprepError, match=message):
        train_model(split.path, tmp_path / "model", **options)
    assert not (tmp_path / "model").exists()


@pytest.mark.parametrize("name", ["memory/pairs.arrow", "engine/phrases/features.npy", "engine/source.json"])
def test_a_model_that_was_copied_in_part_says_so(talk_model, tmp_path, name):
    file = shutil.copytree(talk_model, tmp_path / "model") / "directions/en-fr" / name
    file.write_bytes(file.read_bytes()[:200])
    with pytest.raises(CorpusprepError, match="is damaged"):
        Translator(tmp_path / "model").translate("A zork.", "fr")


def test_translate_answers_line_for_line_or_a_whole_bulletin(run, talk_model, teletype_model, examples):
    done = run("translate", talk_model, "--to", "fr", stdin="A fog will hit Gander.\n\nzork\n")
    assert done.stdout == "Un brouillard frappera Gander.\n\nzork\n"
    done = run("translate", teletype_model, examples / "bulletin.txt", "--to", "fr", "--format", "mtcn")
    assert done.stdout.startswith("MTCN01 CWUL 121530\nHEADER=WW\n")
    assert done.stdout.endswith("FIN/CWUL\n")
    assert "translates into fr or en: say which" in run("translate", talk_model, stdin="x").stderr
    assert "is not a model" in run("translate", examples, "--to", "fr", stdin="x").stderr
