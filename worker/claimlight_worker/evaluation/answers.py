"""A set's gold labels beside the product's answers."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from claimlight_worker.arrays import Floats


@dataclass(frozen=True)
class Answers:
    gold: NDArray[np.int_]
    said: NDArray[np.int_]
    probabilities: Floats

    @property
    def confidence(self) -> Floats:
        return np.asarray(self.probabilities.max(1))

    @property
    def likeliest_is_right(self) -> NDArray[np.bool_]:
        return np.asarray(self.probabilities.argmax(1) == self.gold)
