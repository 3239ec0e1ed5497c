"""How relevant a passage is to a claim, whichever side it takes."""

from collections.abc import Sequence

import numpy as np
from transformers import AutoModelForSequenceClassification

from claimlight.settings import Settings
from claimlight_worker.arrays import Floats
from claimlight_worker.models import batches, hub

_MAX_TOKENS = 384


class Reranker:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.rerank_model
        self._tokenizer, self._model = hub.load(
            settings, "rerank_model", AutoModelForSequenceClassification
        )
        self._model.to(hub.precision(settings))
        hub.place(self._model, settings)

    def score(self, claim: str, texts: Sequence[str]) -> Floats:
        """A logit per text: about -11 for another subject, above 0 for the same one."""
        if not texts:
            return np.empty(0, dtype=np.float32)
        encoded = self._tokenizer(
            [claim] * len(texts), list(texts), truncation=True, max_length=_MAX_TOKENS
        )
        return batches.run(
            self._tokenizer,
            encoded,
            self._model.device,
            lambda inputs: self._model(**inputs).logits[:, 0],
        )
