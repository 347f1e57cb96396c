import itertools

from hypothesis import given
from hypothesis import strategies as st

from corpusprep.formats.xml_records import pieces

XML = '<r>\n<!-- <u>no</u> -->\n<f a="1">\n<u id="1">a<![CDATA[</u>]]></u>\n<x:u/>\n<units/><u>open\n<u>\nb</u></f></r>'


def test_pieces_with_their_lines():
    assert [(piece.line, piece.xml) for piece in pieces([XML], ("u",), ("f",))] == [
        (3, '<f a="1"/>'),
        (4, '<u id="1">a<![CDATA[</u>]]></u>'),
        (5, "<x:u/>"),
        (6, "<u>open\n"),
        (7, "<u>\nb</u>"),
    ]


@given(st.lists(st.integers(0, len(XML)), max_size=8))
def test_blocks_may_be_cut_anywhere(cuts):
    edges = [0, *sorted(cuts), len(XML)]
    blocks = [XML[a:b] for a, b in itertools.pairwise(edges)]
    assert list(pieces(blocks, ("u",), ("f",))) == list(pieces([XML], ("u",), ("f",)))
