"""Follow an output through a draft, a text that it is likely to resemble."""

import numpy as np
from numpy.typing import NDArray

from corpusprep.mt.neural.vocabulary import Ids


def overlaps(prefix: Ids, draft: Ids) -> NDArray[np.int64]:
    """(prefix + 1, draft): how many tokens before each place of the output are also before each place of the draft.

    The start of the text counts as a token.

    >>> overlaps((5, 6), (5, 6, 7, 6, 8)).tolist()
    [[1, 0, 0, 0, 0], [0, 2, 0, 0, 0], [0, 0, 3, 0, 1]]
    """
    table = np.zeros((len(prefix) + 1, len(draft)), np.int64)
    table[0, 0] = 1
    before = np.array(draft[:-1])
    for place, token in enumerate(prefix):
        table[place + 1, 1:] = (table[place, :-1] + 1) * (before == token)
    return table


def continuation(prefix: Ids, drafts: list[Ids]) -> Ids:
    """The rest of the draft that overlaps most with the end of the prefix; of equals, the first.

    >>> continuation((9, 6), [(5, 6, 7, 8)]), continuation((9,), [(5, 6)])
    ((7, 8), ())
    """
    longest, rest = 0, tuple[int, ...]()
    for draft in drafts:
        ends = overlaps(prefix, draft)[-1]
        if ends.max() > longest:
            longest, rest = ends.max(), draft[ends.argmax() :]
    return rest
