"""What one passage says about a claim: calibrated probabilities, and one of seven correlations."""

import re

import numpy as np
from scipy.special import log_softmax

from claimlight.records import Correlation
from claimlight_worker.arrays import Floats
from claimlight_worker.models.english import WORD
from claimlight_worker.models.linear import Linear
from claimlight_worker.models.nli import NEI, REFUTES, SUPPORTS
from claimlight_worker.weigh.pairs import Pair

# A passage takes a side from the first probability, and does so definitely from the second.
# The first is low on purpose: weak evidence is shown and weighed, and the verdict stays cautious.
RELATED, DEFINITE = 0.3, 0.6
_PARTIAL_COVERAGE = 0.5
_JOINT = re.compile(r"\w{3}.{15,}(?:;|\b(?:and|but|while|because)\b).{15,}", re.IGNORECASE)


def features(pair: Pair, logits: Floats) -> Floats:
    log_probabilities = np.maximum(log_softmax(logits), -7)
    cues = pair.cues
    return np.array(
        [
            *log_probabilities / 2,
            *np.exp(log_probabilities[:NEI]),
            np.clip(pair.relevance, -10, 6) / 5,
            pair.similarity,
            cues.coverage,
            cues.missing_names,
            cues.missing_figure,
            cues.other_year,
            np.log(np.clip(len(WORD.findall(pair.claim.text)), 8, 40) / 16),
        ]
    )


def probabilities(calibrator: Linear, pair: Pair, logits: Floats) -> Floats:
    if not pair.on_topic or pair.cues.only_asks:
        return np.array([0.0, 0.0, 1.0])
    found = calibrator.probabilities(features(pair, logits))
    # Another year can contradict a claim about a date, but cannot bear it out.
    if pair.cues.other_year:
        found = np.array([0, found[REFUTES], found[NEI] + found[SUPPORTS]])
    elif pair.parts and side(found) == NEI:
        # Bearing out a part is the least that counts as support.
        found = np.array([RELATED, found[REFUTES], 1 - RELATED - found[REFUTES]])
    return found


def side(found: Floats) -> int:
    """The column that a passage speaks for."""
    stronger = SUPPORTS if found[SUPPORTS] >= found[REFUTES] else REFUTES
    return stronger if found[stronger] >= RELATED else NEI


def correlation(pair: Pair, found: Floats) -> Correlation:
    column = side(found)
    if column == NEI:
        return Correlation.NO_RELATION
    degree = "definitely" if found[column] >= DEFINITE else "indirectly"
    leaves_a_part = pair.cues.coverage < _PARTIAL_COVERAGE and _JOINT.search(pair.claim.text)
    if (leaves_a_part and degree != "definitely") or (
        column == SUPPORTS and (pair.cues.missing_figure or pair.parts)
    ):
        degree = "partially"
    return Correlation(f"{degree}_{'supports' if column == SUPPORTS else 'contradicts'}")
