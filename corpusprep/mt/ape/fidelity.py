"""What an edit may not change, however sure the network is."""

from collections import Counter
from collections.abc import Callable

import regex

from corpusprep.mt.values import lost_values
from corpusprep.normalize import Agreement, compare_values, serialize

#: Letters with digits, such as F5 or H2O, which are no values to the normalizers.
_CODE = regex.compile(r"\b(?=\w*?\d)(?=\w*?\p{L})\w+")


def values_agree(src: str, edit: str, languages: tuple[str, str]) -> bool:
    """Whether an edit has each number, time, day and month of its source, and no other.

    >>> [values_agree("Up to 2.5 cm.", edit, ("en", "fr")) for edit in ("Jusqu'à 2,5 cm.", "2,5 mm.", "2,5 cm à 3 h.")]
    [True, False, False]
    """
    source, target = serialize(src, languages[0]), serialize(edit, languages[1])
    if compare_values(source, target) is Agreement.CONFLICT:
        return False
    return not (lost_values(source, target) or lost_values(target, source))


def keeps_copies(src: str, mt: str, edit: str, lacking: Callable[[str], list[str]]) -> bool:
    """Whether an edit still has the codes and the lacking characters that the engine copied from the source.

    >>> [keeps_copies("Press F5.", "Pressez F5.", f"Appuyez sur {key}.", lambda text: []) for key in ("F5", "F6")]
    [True, False]
    """

    def copies(text: str) -> Counter[str]:
        return Counter([*_CODE.findall(text), *"".join("".join(lacking(text)).split())])

    return copies(src) & copies(mt) <= copies(edit)
