"""From the passages' readings to a claim's probabilities, verdict and uncertainty."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from pydantic import BaseModel
from scipy.special import entr

from claimlight.records import Correlation, Outcome, Probabilities, Verdict
from claimlight_worker.arrays import Floats
from claimlight_worker.models.linear import Linear
from claimlight_worker.models.nli import REFUTES, SUPPORTS
from claimlight_worker.weigh import correlate
from claimlight_worker.weigh.readings import Reading, counted

WEIGHTS = "verdicts.json"
# A verdict needs a passage this strong on its side, and a conflict one on each.
STRONG = 0.55
_NUDGE = 0.25


class Calibration(BaseModel):
    """What `claimlight train verdicts` fits on top of the adapted NLI model."""

    passage: Linear
    claim: Linear
    threshold: float


def entropy(probabilities: Floats) -> float:
    """CLUE Eq. 2, in nats."""
    return float(entr(probabilities).sum())


def as_record(probabilities: Floats) -> Probabilities:
    supports, refutes, nei = map(float, probabilities)
    return Probabilities(supports=supports, refutes=refutes, nei=nei)


def features(readings: Sequence[Reading]) -> Floats:
    """A summary of each side that does not depend on order, copies or unrelated passages."""
    weighed = counted(readings)
    row, tops = [], []
    for side in (SUPPORTS, REFUTES):
        strengths = [reading.strength for reading in weighed if reading.side == side]
        first, *others = strengths or [0.0]
        row += [first, -np.log(1.02 - first) / 2, np.log1p(sum(others))]
        tops.append(first)
    nothing_on_topic = not any(reading.pair.on_topic for reading in readings)
    return np.array([*row, min(tops), nothing_on_topic])


def opposed(readings: Sequence[Reading]) -> tuple[Reading, Reading] | None:
    """A strong passage for the claim and a strong one against it, from different documents."""
    strong = [reading for reading in counted(readings) if reading.strength >= STRONG]
    pairs = (
        (a, b)
        for a in strong
        for b in strong
        if (a.side, b.side) == (SUPPORTS, REFUTES) and a.document != b.document
    )
    return next(pairs, None)


@dataclass(frozen=True)
class Weigher:
    calibration: Calibration
    threshold: float

    def probabilities(self, readings: Sequence[Reading]) -> Floats:
        return self.calibration.claim.probabilities(features(readings))

    def outcome(self, readings: Sequence[Reading]) -> Outcome:
        found = self.probabilities(readings)
        return Outcome(verdict=self._verdict(readings, found), probabilities=as_record(found))

    def slope(self, readings: Sequence[Reading], reading: Reading) -> Floats:
        """How the verdict's entropy moves with each of one passage's logits."""

        def entropy_at(logits: Floats) -> float:
            found = correlate.probabilities(self.calibration.passage, reading.pair, logits)
            moved = replace(reading, probabilities=found)
            return entropy(self.probabilities([moved if r is reading else r for r in readings]))

        return np.array(
            [
                (entropy_at(reading.logits + step) - entropy_at(reading.logits - step)) / _NUDGE / 2
                for step in np.eye(3) * _NUDGE
            ]
        )

    def _verdict(self, readings: Sequence[Reading], found: Floats) -> Verdict:
        if opposed(readings):
            return Verdict.CONFLICTING
        # Passages that bear out a part can add up to a high probability, and still leave the rest.
        strong = (reading for reading in counted(readings) if reading.strength >= STRONG)
        whole = {r.side for r in strong if r.correlation is not Correlation.PARTIALLY_SUPPORTS}
        for side, verdict in ((SUPPORTS, Verdict.SUPPORTED), (REFUTES, Verdict.REFUTED)):
            if found[side] >= self.threshold and side in whole:
                return verdict
        return Verdict.UNVERIFIED
