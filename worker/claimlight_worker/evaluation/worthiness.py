"""How well stage 1 flags posts, at its default threshold."""

from itertools import groupby
from pathlib import Path

import numpy as np

from claimlight_worker.evaluation.figures import Figure, f1, resampled, share
from claimlight_worker.models.catalogue import Models
from claimlight_worker.spot.stage import Spotter
from claimlight_worker.training.worthiness_sets import BENCHMARKS, reporting_posts


def evaluate(models: Models, data: Path) -> list[Figure]:
    spotter = Spotter(models)
    figures = []
    for name, members in groupby(reporting_posts(data), key=lambda post: post.set):
        posts = list(members)
        worthy = np.array([post.label == 1 for post in posts])
        flagged = np.array([post.flagged for post in spotter.spot([post.text for post in posts])])
        if name in BENCHMARKS:
            figures.append(resampled(name, "F1 on check-worthy", f1, worthy, flagged))
        figures.append(share(name, "worthy posts flagged", flagged[worthy]))
        if not worthy.all():
            figures.append(share(name, "other posts flagged", flagged[~worthy]))
    return figures
