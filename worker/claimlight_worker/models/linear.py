"""Logistic regressions, fitted with scikit-learn and stored as plain JSON."""

from typing import Self

import numpy as np
from pydantic import BaseModel
from scipy.special import softmax

from claimlight_worker.arrays import Floats


class Linear(BaseModel):
    """One row of weights and one bias per class."""

    weights: list[list[float]]
    biases: list[float]

    def probabilities(self, features: Floats) -> Floats:
        logits = features @ np.asarray(self.weights).T + np.asarray(self.biases)
        return np.asarray(softmax(logits, axis=-1))

    @classmethod
    def fit(cls, features: Floats, labels: list[int], weights: Floats, strength: float = 1) -> Self:
        from sklearn.linear_model import LogisticRegression  # a second that serving need not spend

        fitted = LogisticRegression(C=strength, max_iter=2000)
        fitted.fit(features, labels, sample_weight=weights / weights.mean())
        rows, biases = fitted.coef_, fitted.intercept_
        if len(rows) == 1:  # scikit-learn leaves out the first of two classes
            rows, biases = np.vstack([np.zeros_like(rows), rows]), np.append(0, biases)
        return cls(weights=rows.round(5).tolist(), biases=biases.round(5).tolist())
