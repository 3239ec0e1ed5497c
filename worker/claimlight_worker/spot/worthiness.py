"""How much a sentence is worth checking: a logistic head on its embedding and its form."""

import re
from collections.abc import Sequence

import numpy as np
from pydantic import BaseModel

from claimlight.text import HANDLE, LINK
from claimlight_worker.arrays import Floats
from claimlight_worker.models.english import WORD
from claimlight_worker.models.linear import Linear

WEIGHTS = "worthiness.json"

# What a sentence embedding, trained to capture the topic, tends to lose.
_FORMS = [
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        r"\?\W*$",
        r"!",
        r"\d",
        r"[%$£€]|\b(?:per ?cent|million|billion|trillion|thousands?|hundreds?|dozens?)\b",
        r"\b(?:i|me|my|i['’](?:m|ve|ll|d))\b",
        r"\b(?:we|our|us)\b",
        r"\b(?:you|your)\b",
        r"\b(?:should|must|need to|let['’]s|please|hope|wish|think|believe|want)\b",
        r"\b(?:will|going to|would|could|might)\b|['’]ll\b",
        r"\b(?:has|have|had|was|were)\b|\w{3}ed\b",
        r"\b(?:more|less|fewer|most|than|twice|doubled?|half|highest|lowest|record)\b",
        r"\b(?:caus\w+|cures?|kills?|prevents?|linked|leads? to)\b",
        r"\b(?:says?|said|admit\w*|confirm\w*|announc\w+|according|report\w*|study)\b",
    )
]


class WorthinessHead(BaseModel):
    embedder: str
    fingerprint: str
    threshold: float
    linear: Linear

    def score(self, sentences: Sequence[str], embeddings: Floats) -> Floats:
        return self.linear.probabilities(features(sentences, embeddings))[:, 1]


def normalised(sentence: str) -> str:
    """A sentence as the model reads it, whether its links and handles are real or masked."""
    return " ".join(HANDLE.sub("someone", LINK.sub(" ", sentence)).replace("#", "").split())


def features(sentences: Sequence[str], embeddings: Floats) -> Floats:
    forms = [
        [
            *(bool(form.search(text)) for form in _FORMS),
            np.log(min(len(WORD.findall(text)), 25) + 1),
        ]
        for text in sentences
    ]
    # Scaled so that one penalty on the weights suits both kinds of feature.
    return np.hstack([embeddings, np.reshape(forms, (-1, len(_FORMS) + 1)) / 4])
