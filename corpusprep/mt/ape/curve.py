"""The learning curve, as a picture."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from corpusprep.mt.metrics import bleu

_POINTS = 40
_WINDOWS = 5
_COLOURS = ("#6b7280", "#1d4ed8")


def draw_curve(systems: Mapping[str, Sequence[str]], references: Sequence[str], path: Path) -> None:
    """Each system's BLEU on a window that moves along the stream, and is a fifth of its length."""
    from matplotlib.figure import Figure  # half a second that only this needs

    count = len(references)
    window = max(count // _WINDOWS, 1)
    ends = range(count, window - 1, -max((count - window) // _POINTS, 1))[::-1]
    figure = Figure(figsize=(7, 3.5), layout="constrained")
    axes = figure.subplots()
    for (name, texts), colour in zip(systems.items(), _COLOURS, strict=True):
        scores = [bleu(texts[end - window : end], references[end - window : end]) for end in ends]
        axes.plot(ends, scores, color=colour, marker=".", label=name)
    axes.set(xlabel="segments", ylabel=f"BLEU on the last {window:,}", xlim=(0, count * 1.02))
    axes.spines[["top", "right"]].set_visible(False)
    axes.grid(axis="y", alpha=0.3)
    figure.legend(loc="outside upper center", ncols=len(systems), frameon=False)
    figure.savefig(path, dpi=110)
