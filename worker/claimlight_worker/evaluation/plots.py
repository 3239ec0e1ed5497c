"""The reliability and precision-against-coverage plots."""

from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from claimlight_worker.evaluation.answers import Answers
from claimlight_worker.evaluation.figures import reliability
from claimlight_worker.models.nli import NEI

_FEWEST_CLAIMS = 10


def draw(curves: dict[str, Answers], folder: Path) -> None:
    believable, precise = (Figure(figsize=(6, 4.2), layout="constrained") for _ in range(2))
    first, second = believable.subplots(), precise.subplots()
    first.plot([0.3, 1], [0.3, 1], color="0.7", linestyle=":")
    for name, answers in curves.items():
        bins = reliability(answers.confidence, answers.likeliest_is_right)
        points = np.reshape([(x, y) for x, y, size in bins if size >= _FEWEST_CLAIMS], (-1, 2))
        [line] = first.plot(*points.T, marker="o", markersize=4, label=name)
        sides = answers.probabilities[:, :NEI]
        right = (sides.argmax(1) == answers.gold)[np.argsort(-sides.max(1))]
        taken = np.arange(1, len(right) + 1)
        coverage, precision = taken / len(right), right.cumsum() / taken
        second.plot(coverage[_FEWEST_CLAIMS:], precision[_FEWEST_CLAIMS:], label=name)
        if (settled := answers.said != NEI).any():
            shipped = settled.mean(), (answers.said == answers.gold)[settled].mean()
            second.plot(*shipped, marker="o", color=line.get_color())
    first.set(xlabel="Probability of the likeliest label", ylabel="Share that were right")
    second.set(xlabel="Share of claims given a verdict (dots: the default)", ylabel="Precision")
    for figure, name in ((believable, "reliability"), (precise, "precision-coverage")):
        figure.axes[0].spines[["top", "right"]].set_visible(False)
        figure.axes[0].legend(frameon=False, fontsize=8)
        figure.savefig(folder / f"{name}.png", dpi=110)
