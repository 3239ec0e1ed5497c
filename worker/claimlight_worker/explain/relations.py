"""Whether two spans agree, disagree or are unrelated, asked of the NLI model."""

from collections.abc import Sequence

import numpy as np
from scipy.special import softmax

from claimlight_worker.arrays import Floats
from claimlight_worker.models.nli import Nli


def span_relations(nli: Nli, pairs: Sequence[tuple[str, str]]) -> Floats:
    """For each pair, the probabilities of agree, disagree and unrelated: the second as evidence."""
    if not pairs:
        return np.empty((0, 3))
    return np.asarray(softmax(nli.logits([(b, a) for a, b in pairs]), axis=1))
