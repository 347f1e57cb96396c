import pytest

from corpusprep import CorpusprepError
from corpusprep.mt.tables import named_rows


@pytest.mark.parametrize("header", ["PE;mt;src", "fr;MT;en", "French;mt;English"])
def test_columns_are_found_by_role_or_by_language(write, header):
    file = write({"edits.csv": f"{header}\nIl neige.;Neige.;It snows.\n"}) / "edits.csv"
    assert named_rows(file, ["src", "mt", "pe"], ("en", "fr")) == [
        {"src": "It snows.", "mt": "Neige.", "pe": "Il neige."}
    ]


def test_a_machine_translation_is_never_taken_for_the_post_edit(write):
    with pytest.raises(CorpusprepError, match="no columns named 'src' and 'pe'"):
        named_rows(
            write({"edits.csv": "src,mt\nIt snows.,Il neige.\n"}) / "edits.csv", ["src", "pe"], ("en", "fr"), ["mt"]
        )
