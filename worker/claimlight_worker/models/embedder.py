"""Sentence embeddings, for worthiness, matching and search."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from transformers import AutoModel

from claimlight.settings import Settings
from claimlight_worker.arrays import Floats
from claimlight_worker.models import batches, hub

_MAX_TOKENS = 256


class Embedder:
    def __init__(self, settings: Settings) -> None:
        self.name = settings.embedding_model
        self._tokenizer, self._model = hub.load(settings, "embedding_model", AutoModel)
        self.fingerprint = hub.fingerprint(self._model.get_input_embeddings().weight[:100])
        self.size: int = self._model.config.hidden_size
        hub.place(self._model, settings)

    def embed(self, texts: Sequence[str]) -> Floats:
        """A unit vector per text."""
        if not texts:
            return np.empty((0, self.size), dtype=np.float32)
        encoded = self._tokenizer(list(texts), truncation=True, max_length=_MAX_TOKENS)
        return batches.run(self._tokenizer, encoded, self._model.device, self._mean_of_tokens)

    def _mean_of_tokens(self, inputs: Any) -> torch.Tensor:
        states = self._model(**inputs).last_hidden_state
        return torch.nn.functional.normalize((states * inputs["attention_mask"][..., None]).sum(1))
