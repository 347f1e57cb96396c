import pickle

import pytest

from corpusprep import CorpusprepError
from corpusprep.normalize import explain, repair, serialize, split_sentences
from corpusprep.normalize.rewriting import rewriter
from corpusprep.profiles import load_profile

RULES = [(lang, rule) for lang, language in load_profile("weather").languages.items() for rule in language.rewrites]


@pytest.mark.parametrize(("lang", "rule"), RULES, ids=[f"{lang}-{rule.name}" for lang, rule in RULES])
def test_each_rule_does_what_its_example_says(lang, rule):
    before, after = rule.example
    assert rewriter(lang, "weather")(before) == after
    assert f"rewrite {rule.name}" in [change.rule for change in explain(before, lang, "weather")]
    assert serialize(before.upper(), lang, "weather") == serialize(after, lang, "weather")


def test_there_are_as_many_rules_as_in_the_paper():
    assert len(RULES) >= 50


@pytest.mark.parametrize(
    "text", ["A QUARTER OF THE HAIL", "THE BASEBALL GAME MAY SEE HAIL", "MAIL BCSTORM@BC.CA", "NICKEL BELT HAIL"]
)
def test_rules_leave_other_text_alone(text):
    assert rewriter("en", "weather")(text) == text


def test_a_file_extends_another(tmp_path):
    (tmp_path / "base.toml").write_text(
        'extends = "weather"\n[repair]\nwords = ["Finhaut"]\n[pairing]\nmax_unaligned = false'
    )
    (tmp_path / "own.toml").write_text('extends = "base.toml"\n[languages.en]\ntitles = ["Cst."]')
    profile = load_profile(tmp_path / "own.toml")
    assert (profile.name, profile.teletype, profile.pairing.max_unaligned) == ("own", True, None)
    assert split_sentences("Cst. Roy met Mr. Lee.", "en", profile) == ["Cst. Roy met Mr. Lee."]
    assert repair("ENDHAUT AND BAFEND", "en", profile) == "FINHAUT AND BAFFIN"
    assert pickle.loads(pickle.dumps(profile)) == load_profile(profile.source) == profile


def test_an_edited_file_is_read_again(tmp_path):
    for words in (8, 80):
        (tmp_path / "p.toml").write_text(f"[filters]\nmax_words = {words}")
        assert load_profile(tmp_path / "p.toml").filters.max_words == words


@pytest.mark.parametrize(
    ("content", "message"),
    [
        ("[languages.en]\nabreviations = []", "unknown key languages.en.abreviations: did you mean 'abbreviations'"),
        ('[filters]\nmax_words = "80"', "filters.max_words must be a whole number"),
        ('[pairing]\nreissued = "latest"', "must be 'first' or 'last'"),
        ('[[languages.en.rewrites]]\nname = "x"\nfind = "("\nreplace = ""\nexample = ["", ""]', "rule 'x'"),
        ('[[languages.en.rewrites]]\nname = "x"\nfind = "a"\nreplace = "b"', "lacks the key example"),
        ('[[languages.en.rewrites]]\nname = "x"\nfind = "a"\nreplace = "b"\nexample = ["a", "c"]', "gives 'b'"),
        ('[languages.en]\ntime_format = "{hour}"', "time_format"),
        ('extends = "p.toml"', "extends itself"),
        ("teletype = ", "p.toml: Invalid value"),
    ],
)
def test_mistakes_are_named(tmp_path, content, message):
    (tmp_path / "p.toml").write_text(content)
    with pytest.raises(CorpusprepError, match=message):
        serialize("text", "en", tmp_path / "p.toml")


def test_a_misspelt_name_gets_a_suggestion():
    with pytest.raises(CorpusprepError, match="did you mean 'weather'"):
        load_profile("wether")
