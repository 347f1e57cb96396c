import json
import random
import re
from datetime import UTC, datetime, timedelta

import pytest
from samples import PAIRS, line_files, mtcn

from corpusprep import CorpusprepError, build_bitext, corpus_stats, split_corpus

NAMES = ["train", "tune", "test", "test_random"]


@pytest.fixture(scope="module")
def weather(tmp_path_factory):
    """A warning a day for 600 days. Two in three name a new town; each tenth day has a forecast too."""
    folder, rng, parts = tmp_path_factory.mktemp("weather"), random.Random(0), []
    for day in range(600):
        time, town = (
            datetime(2010, 1, 1, tzinfo=UTC) + timedelta(day),
            "".join(rng.choices("ABCGHKLMO", k=8)) if day % 3 else "GANDER",
        )
        texts = (
            f"SNOW NEAR {town} WILL GIVE {day} CM. STAY HOME TONIGHT.",
            f"LA NEIGE PRES DE {town} DONNERA {day} CM. RESTEZ A LA MAISON CETTE NUIT.",
        )
        parts += [mtcn(text, f"{time:%Y%m%d%H%M}") for text in texts]
        if day % 10 == 0:
            parts += [mtcn(text, f"{time:%Y%m%d%H%M}").replace("=WW", "=FP") for text in ("SUNNY.", "ENSOLEILLE.")]
    (folder / "archive").write_text("".join(parts))
    return build_bitext(folder / "archive", folder / "corpus")


def sets_of(split):
    return {name: split[name].to_pandas() for name in split.summary["sets"]}


def loose(texts):
    return {re.sub(r"[\W\d]", "", text.lower()) for text in texts}


@pytest.mark.parametrize("holdout", [(), ("2010-02..2010-04", "2011-06-01..")])
def test_the_hard_test_is_the_papers(weather, tmp_path, holdout):
    split = split_corpus(weather, tmp_path / "split", hard_test=True, holdout=holdout, tune_docs=20, test_docs=30)
    sets = sets_of(split)
    train, periods = sets.pop("train"), [text.split("..") for text in split.summary["periods"]]

    def in_periods(rows):
        return sum(rows.issued.between(first, last or "2100-01-01T00:00Z") for first, last in periods) > 0

    assert set(train[in_periods(train)].kind) == {"forecast"}
    assert [rows.doc_id.nunique() for rows in sets.values()] == [20, 30, 30]
    assert len({doc for rows in sets.values() for doc in rows.doc_id}) == 80
    for rows in sets.values():
        assert in_periods(rows).all()
        assert set(rows.kind) == {"warning"}
        assert list(rows.seen_in_train) == list(rows.src_serialized.isin(train.src_serialized))
    for name in ("tune", "test"):
        assert sets[name].groupby("doc_id").seen_in_train.sum().eq(1).all()
    assert sets["test_random"].groupby("doc_id").seen_in_train.all().any()
    assert split.summary["rows_set_aside"] == len(weather) - len(train) - 160
    assert split.summary["sets"]["test"]["unknown_word_rate"]["en"] == pytest.approx(1 / 12, abs=1e-4)
    assert json.loads((split.path / "split.json").read_text()) == split.summary
    assert holdout or 115 <= (weather.to_pandas().issued.max() - datetime.fromisoformat(periods[0][0])).days <= 120


def test_a_small_corpus_gets_smaller_sets_and_is_told(weather, tmp_path):
    summary = split_corpus(weather, tmp_path / "split", hard_test=True).summary
    assert 20 < summary["sets"]["test"]["documents"] < 400
    assert summary["sets"]["train"]["documents"] > 360
    assert "smaller" in summary["notes"][0]


def test_the_same_seed_gives_the_same_split(weather, tmp_path):
    tables = [split_corpus(weather, tmp_path / "split", seed=seed)["test"].bitext for seed in (1, 1, 2)]
    assert tables[0] == tables[1] != tables[2]


def test_the_default_split_has_no_leak(build, novel, tmp_path):
    src, tgt = novel(400)
    pairs = [
        *zip(src, tgt, strict=True),
        *((a.upper() + " 7!", b + " 7") for a, b in zip(src[:100], tgt, strict=False)),
    ]
    pairs += [(a, f"{b} {b}") for a, b in zip(src[100:200], tgt[100:], strict=False)] + [
        (f"{a} {a}", b) for a, b in zip(src[200:300], tgt[200:], strict=False)
    ]
    corpus = build(
        line_files(pairs, languages=("en", "he")), tgt="he", settings={"filters": {"off": ["wrong-language"]}}
    ).corpus
    split = split_corpus(corpus, tmp_path / "split", tune_docs=40, test_docs=50)
    sets = sets_of(split)
    assert [len(sets[name]) for name in ("tune", "test")] == [40, 50]
    for side in ("src", "tgt"):
        train, tune, test = (loose(rows[side]) for rows in sets.values())
        assert len(train | tune | test) == len(train) + len(tune) + len(test)
    assert sum(map(len, sets.values())) + split.summary["rows_set_aside"] == len(corpus)


def test_familiar_rows_are_set_aside_and_values_do_not_hide_them(build, tmp_path):
    rows = [(f"d{n}", f"The word is {word}.", f"Le mot est {word}.") for n, word in enumerate("abcdefghij")]
    days = ["Monday", "Friday"], ["lundi", "vendredi"]
    rows += [
        (f"d{n}", f"Rain on {days[0][n % 2]} for {n + 2} hours.", f"Pluie {days[1][n % 2]} {'longtemps' * n}.")
        for n in range(4)
    ]
    corpus = build({"a.tsv": "doc\ten\tfr\n" + "".join("\t".join(row) + "\n" for row in rows)}).corpus
    for seed in range(5):
        sets = sets_of(split_corpus(corpus, tmp_path / "split", tune_docs=4, test_docs=4, seed=seed))
        assert sum(rows.src.str.contains("Rain").any() for rows in sets.values()) <= 1


def test_undated_text_holds_out_documents(build, novel, tmp_path):
    corpus = build(
        line_files(list(zip(*novel(200), strict=True))), settings={"filters": {"off": ["wrong-language"]}}
    ).corpus
    split = split_corpus(corpus, tmp_path / "split", hard_test=True)
    assert (split.summary["periods"], [len(split[name]) for name in NAMES]) == ([], [140, 20, 20, 20])
    with pytest.raises(CorpusprepError, match="it has no dates"):
        split_corpus(corpus, tmp_path / "split", holdout="2011")


def test_the_smallest_corpora(build, tmp_path):
    split = split_corpus(build(line_files(PAIRS)).corpus, tmp_path / "split")
    assert [len(split[name]) for name in NAMES[:3]] == [1, 1, 1]
    with pytest.raises(CorpusprepError, match="no document can be held out"):
        split_corpus(build(line_files(PAIRS[:1] * 3)).corpus, tmp_path / "split")


@pytest.mark.parametrize(
    ("holdout", "message"),
    [
        ("soon", "cannot read"),
        ("2011..2010", "ends before"),
        ("1999", "its dates are 2010"),
        ("2000..", "nothing is left|no document"),
    ],
)
def test_bad_periods_are_named(weather, tmp_path, holdout, message):
    with pytest.raises(CorpusprepError, match=message):
        split_corpus(weather, tmp_path / "split", holdout=holdout)


def test_the_papers_tables(weather, tmp_path):
    rows = {row.name: row for row in corpus_stats(weather)}
    assert list(rows) == ["archive, warnings", "archive, forecasts", "All bitext"]
    total = rows["All bitext"]
    assert (total.documents, total.pairs, total.distinct_pairs) == (660, 1260, 403)
    assert (total.sides["en"].tokens, total.sides["en"].types) == (600 * 12 + 60 * 2, 401 + 11)
    split = split_corpus(weather, tmp_path / "split", hard_test=True)
    assert [(row.name, row.pairs) for row in corpus_stats(split.path)] == [(name, len(split[name])) for name in NAMES]
