import io
import zipfile

import pytest
from samples import EN, FR, PAIRS

from corpusprep import CorpusprepError


def page(a, b, c):
    frame = "<header>Site</header><nav>Home</nav><div class='breadcrumb'>Top</div><script>var a</script><!-- no -->"
    return (
        f"<!DOCTYPE html><title>Site</title>{frame}<p>{a} <b>{b[:4]}</b>{b[4:]}<ul><li>{c}</ul><footer>Legal</footer>"
    )


def markdown(a, b, c):
    return f"---\ntitle: x\n---\n# {a}\n\n[{b[:4]}](http://x.org){b[4:].replace(' ', chr(10), 1)}\n\n```\ncode()\n```\n* *{c}*\n"


def docx(a, b, c):
    body = f"<p><r><t>{a[:5]}</t></r><del><r><t>gone</t></r></del><r><t>{a[5:]}</t><tab/><t>{b}</t></r></p><tbl><p><r><t>{c}</t></r></p></tbl>"
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as package:
        package.writestr("word/document.xml", f'<document xmlns="urn:w"><body>{body}</body></document>')
    return data.getvalue()


def text(a, b, c):
    return f"{a} {b.replace(' ', chr(10), 1)}\r\n\r\n{c}".encode("cp1252")


@pytest.mark.parametrize(("suffix", "save"), [("html", page), ("md", markdown), ("docx", docx), ("txt", text)])
def test_documents_give_their_prose(build, suffix, save):
    built = build({f"a.en.{suffix}": save(*EN), f"a.fr.{suffix}": save(*FR)})
    assert built.pairs == PAIRS
    assert all(0.5 < row["score"] <= 1 for row in built.rows)


@pytest.mark.parametrize(
    "names",
    [
        ("en/mise-en-page.txt", "fr/mise-en-page.txt"),
        ("English/a/x.txt", "Français/a/x.txt"),
        ("docs_en-US/x.txt", "docs_fr-CA/x.txt"),
        ("Notice_EN.txt", "notice_fr.txt"),
        ("en_x.txt", "fr_x.txt"),
        ("x (English).txt", "x (French).txt"),
        ("eng/index-eng.txt", "fra/index-fra.txt"),
        ("x_e.txt", "x_f.txt"),
        ("en/x_f.txt", "fr/x_f.txt"),
        ("x.txt", "fr/x.txt"),
        ("en-fr/x.en.txt", "en-fr/x.fr.txt"),
    ],
)
def test_names_pair_documents(build, names):
    assert build(dict(zip(names, PAIRS[0], strict=True))).pairs == PAIRS[:1]


def test_documents_in_other_languages_or_without_any_are_named(build):
    with pytest.raises(CorpusprepError, match=r"(?s)de/x.txt: de.*y.txt: its name says neither en nor fr"):
        build({"de/x.txt": "Hallo", "es/x.txt": "Hola", "y.txt": "Hello"})


def test_text_with_a_sentence_a_line_is_not_split_again(build):
    pair = "Stop. The road is closed", "Arrêtez. La route est fermée"
    files = {f"a.{lang}.txt": f"{pair[side]}\n{PAIRS[2][side]}" for side, lang in enumerate(("en", "fr"))}
    assert build(files, settings={"reading": {"lines": "sentences"}}).pairs == [pair, PAIRS[2]]


def test_sections_in_another_order_follow_their_ids(build):
    english, french = ([f'<p id="s{number}">{text}</p>' for number, text in enumerate(side)] for side in (EN, FR))
    assert build({"en/a.html": "".join(english), "fr/a.html": "".join(reversed(french))}).pairs == PAIRS


def test_pairing_by_content_ignores_names(build):
    towns = ["Gander", "Regina", "Sudbury", "Kelowna", "Moncton"]
    pairs = [
        (
            f"The bridge at {town} was built in {1900 + 7 * n} by the city.",
            f"Le pont de {town} a été construit en {1900 + 7 * n} par la ville.",
        )
        for n, town in enumerate(towns)
    ]
    files = {f"{n}.txt": en for n, (en, _) in enumerate(pairs)} | {
        f"{9 - n}.txt": fr for n, (_, fr) in enumerate(pairs[:4])
    }
    built = build(files, settings={"pairing": {"by": "content"}})
    assert (built.pairs, built.reasons) == (pairs[:4], ["orphan"])


@pytest.mark.parametrize(
    "pairs",
    [
        [
            ("Open file", "Ouvrir le fichier"),
            ("Save as", "Enregistrer sous"),
            ("Close the window", "Fermer la fenêtre"),
        ],
        [
            ("a man rides a bike", "un homme fait du vélo"),
            ("two dogs play", "deux chiens jouent"),
            ("a girl reads", "une fille lit"),
        ],
        [("1.\tOpen it.", "1.\tOuvrez-le."), ("2.\tThen save the file.", "2.\tPuis enregistrez le fichier.")],
        [("To: all staff", "À : tout le personnel"), ("From: the director", "De : le directeur"), PAIRS[0]],
    ],
)
def test_lines_of_text_that_are_not_wrapped(build, pairs):
    files = {f"a.{lang}.txt": "\n".join(pair[side] for pair in pairs) for side, lang in enumerate(("en", "fr"))}
    assert build(files).pairs == [tuple(text.replace("\t", " ") for text in pair) for pair in pairs]
