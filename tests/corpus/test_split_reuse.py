import random

import pytest
from samples import line_files, mtcn

from corpusprep import CorpusprepError, build_bitext, split_corpus
from corpusprep.corpus.split_plans import new_plan


def warnings_of(month, towns):
    texts = (
        "SNOW NEAR {} WILL GIVE 5 CM. STAY HOME TONIGHT.",
        "LA NEIGE PRES DE {} DONNERA 5 CM. RESTEZ A LA MAISON CETTE NUIT.",
    )
    return "".join(
        mtcn(text.format(town), f"2011{month:02}{1 + n // 20:02}{n % 20:02}00")
        for n, town in enumerate(towns)
        for text in texts
    )


def town_names(count):
    rng = random.Random(0)
    return ["".join(rng.choices("ABCGHKLMO", k=8)) for _ in range(count)]


@pytest.mark.parametrize("hard_test", [False, True])
def test_three_nights_keep_the_held_out_sets_and_leak_nothing(write, tmp_path, hard_test):
    towns, options = town_names(140), {"hard_test": hard_test, "tune_docs": 5, "test_docs": 5}
    corpus = build_bitext(write({"1": warnings_of(1, towns[:100])}), tmp_path / "corpus")
    split = split_corpus(corpus, tmp_path / "split", **options)
    first = {name: split[name].bitext for name in split.summary["sets"]}
    again = split_corpus(corpus, tmp_path / "again", reuse=split)
    assert {name: again[name].bitext for name in first} == first
    assert again.summary | {"notes": []} == split.summary | {"notes": []}
    trained = len(first.pop("train"))
    unseen = {row["src"] for rows in first.values() for row in rows.to_pylist() if not row["seen_in_train"]}
    for night, new in ((2, towns[100:120]), (3, towns[120:])):
        (tmp_path / "in" / str(night - 1)).unlink()
        corpus = build_bitext(write({str(night): warnings_of(night, towns[:100] + new)}), corpus.path, append=True)
        split = split_corpus(corpus, split.path, reuse=split.path, **options)
        assert {name: split[name].bitext for name in first} == first
        train = split["train"].bitext["src"].to_pylist()
        assert len(train) > trained
        assert not unseen & set(train)
        assert {f"SNOW NEAR {town} WILL GIVE 5 CM." for town in new} <= set(train)
        trained = len(train)


def test_rows_are_kept_though_the_corpus_has_lost_or_renumbered_them(write, tmp_path):
    pairs = [(f"It snows in {town.title()}.", f"Il neige à {town.title()}.") for town in town_names(100)]
    old = split_corpus(build_bitext(write(line_files(pairs)), tmp_path / "corpus"), tmp_path / "old")
    new = split_corpus(build_bitext(write(line_files(pairs[:30:-1])), tmp_path / "corpus"), tmp_path / "new", reuse=old)
    assert (new["tune"].bitext, new["test"].bitext) == (old["tune"].bitext, old["test"].bitext)
    held_out = {text for name in ("tune", "test") for text in old[name].bitext["src"].to_pylist()}
    assert set(new["train"].bitext["src"].to_pylist()) == {src for src, _ in pairs[31:]} - held_out


def test_a_split_that_does_not_fit_is_refused(write, tmp_path):
    corpus = build_bitext(write({"1": warnings_of(1, town_names(30))}), tmp_path / "corpus")
    old = split_corpus(corpus, tmp_path / "old")
    with pytest.raises(CorpusprepError, match="--hard-test differs"):
        split_corpus(corpus, tmp_path / "new", reuse=old, hard_test=True)
    with pytest.raises(CorpusprepError, match="is not a split"):
        split_corpus(corpus, tmp_path / "new", reuse=corpus.path)
    with pytest.raises(CorpusprepError, match="en-fr under weather, and the corpus is en-fr under general"):
        split_corpus(build_bitext(corpus.file, tmp_path / "other", profile="general"), tmp_path / "new", reuse=old)


def test_a_corpus_that_is_appended_to_while_it_is_split(write, tmp_path, monkeypatch):
    corpus = build_bitext(write({"1": warnings_of(1, town_names(30))}), tmp_path / "corpus")

    def plan_and_append(*arguments):
        build_bitext(write({"2": warnings_of(2, town_names(5))}), corpus.path, append=True)
        return new_plan(*arguments)

    monkeypatch.setattr("corpusprep.corpus.split.new_plan", plan_and_append)
    with pytest.raises(CorpusprepError, match="built again while it was being split"):
        split_corpus(corpus, tmp_path / "split")
