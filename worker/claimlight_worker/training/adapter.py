"""Trains a LoRA adapter on the NLI model's top layers.

The layers below stay frozen, so their output is computed once and cached. That is what makes
training possible on a laptop's CPU.
"""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch
from peft import LoraConfig, inject_adapter_in_model
from safetensors.torch import save
from torch.nn.utils.rnn import pad_sequence
from tqdm import tqdm
from transformers import get_linear_schedule_with_warmup

from claimlight.errors import ModelError
from claimlight.settings import Settings
from claimlight_worker.arrays import Floats
from claimlight_worker.models import batches
from claimlight_worker.models.cache import Cache
from claimlight_worker.models.nli import Nli, TextPair

TRAINED_LAYERS = 4
_RANK, _SCALE = 8, 2
_LEARNING_RATE = 6e-4
_TOKENS_PER_STEP = 1024
_CHUNK = 256

Adapter = dict[str, torch.Tensor]
"""`<module>.up` and `<module>.down`, whose product is added to that module's weight."""


class Trainer:
    def __init__(self, settings: Settings, cache: Cache) -> None:
        self.nli = Nli(settings, None)
        self._cache = cache
        model = self._model = self.nli.model
        if model.config.model_type != "deberta-v2":
            raise ModelError(f"Adapters are trained on DeBERTa v3 models, not on {self.nli.name}.")
        self._encoder = model.deberta.encoder
        layers = self._encoder.layer
        self._lower, self._upper = layers[:-TRAINED_LAYERS], layers[-TRAINED_LAYERS:]
        top = "|".join(str(number) for number in range(len(self._lower), len(layers)))
        targets = rf".*layer\.({top})\..*(_proj|dense)|pooler\.dense|classifier"
        config = LoraConfig(r=_RANK, lora_alpha=_RANK * _SCALE, target_modules=targets)
        inject_adapter_in_model(config, model)
        self._adapted = {name: m for name, m in model.named_modules() if hasattr(m, "lora_A")}
        for module in self._adapted.values():
            module.lora_A.float()
            module.lora_B.float()
        model.eval()
        self.reset()

    def reset(self) -> None:
        """Back to the stock model. Every run starts alike, so that adapters can be averaged."""
        torch.manual_seed(0)
        for module in self._adapted.values():
            module.reset_lora_parameters("default", True)

    def adapter(self) -> Adapter:
        tensors = {}
        for name, module in self._adapted.items():
            tensors[f"{name}.up"] = module.lora_B["default"].weight.detach().cpu() * _SCALE
            tensors[f"{name}.down"] = module.lora_A["default"].weight.detach().cpu().clone()
        return tensors

    def use(self, adapter: Adapter) -> None:
        for name, module in self._adapted.items():
            module.lora_B["default"].weight.data.copy_(adapter[f"{name}.up"] / _SCALE)
            module.lora_A["default"].weight.data.copy_(adapter[f"{name}.down"])

    def states(self, pairs: Sequence[TextPair]) -> list[Floats]:
        """What the frozen layers make of each pair: tokens by hidden size."""
        key = f"{self.nli.name} below {len(self._lower)}"
        order = sorted(range(len(pairs)), key=lambda i: len("".join(pairs[i])))
        found: dict[int, Floats] = {}
        for start in tqdm(range(0, len(order), _CHUNK), desc="Frozen layers"):
            chunk = order[start : start + _CHUNK]
            rows = self._cache.rows(key, [pairs[i] for i in chunk], self._run_lower, np.float16)
            found.update(zip(chunk, rows, strict=True))
        return [found[i].reshape(-1, self._model.config.hidden_size) for i in range(len(pairs))]

    def logits(self, states: Sequence[Floats]) -> Floats:
        result = np.zeros((len(states), 3), dtype=np.float32)
        with torch.no_grad():
            for batch in tqdm(list(batches.by_length([len(s) for s in states])), desc="Reading"):
                result[batch] = self._run_upper([states[i] for i in batch]).cpu().numpy()
        return result

    def fit(self, states: Sequence[Floats], targets: Floats, epochs: int) -> None:
        """Fit the adapter to a probability of each label per pair."""
        shuffler = random.Random(0)
        steps: list[list[int]] = []
        for _ in range(epochs):
            # Jittered lengths give each epoch other batches at little cost in padding.
            lengths = [len(state) + shuffler.randrange(8) for state in states]
            epoch = list(batches.by_length(lengths, _TOKENS_PER_STEP))
            steps += shuffler.sample(epoch, len(epoch))
        parameters = [p for p in self._model.parameters() if p.requires_grad]
        optimiser = torch.optim.AdamW(parameters, lr=_LEARNING_RATE)
        schedule = get_linear_schedule_with_warmup(optimiser, len(steps) // 16, len(steps))
        usual = len(states) * epochs / len(steps)
        for batch in tqdm(steps, desc="Training"):
            logits = self._run_upper([states[i] for i in batch])
            wanted = torch.as_tensor(targets[batch]).to(logits)
            loss = torch.nn.functional.cross_entropy(logits, wanted, reduction="sum") / usual
            loss.backward()
            torch.nn.utils.clip_grad_norm_(parameters, 1)
            optimiser.step()
            schedule.step()
            optimiser.zero_grad()

    def save_mean(self, adapters: Sequence[Adapter], path: Path) -> None:
        """Store the mean of several adapters' weight changes as one adapter of higher rank."""
        tensors = {
            key: torch.cat([adapter[key] for adapter in adapters], dim=1) / len(adapters)
            if key.endswith(".up")
            else torch.cat([adapter[key] for adapter in adapters], dim=0)
            for key in adapters[0]
        }
        metadata = {"base": self.nli.name, "fingerprint": self.nli.fingerprint}
        path.write_bytes(save({key: tensor.half() for key, tensor in tensors.items()}, metadata))

    def _run_lower(self, pairs: list[TextPair]) -> list[Floats]:
        self._encoder.layer = self._lower
        encoded = self.nli.encode(pairs)
        rows: dict[int, Floats] = {}
        with torch.no_grad():
            for batch, inputs in batches.padded(self.nli.tokenizer, encoded, self._model.device):
                states = self._model.deberta(**inputs).last_hidden_state.float().cpu().numpy()
                for row, index in enumerate(batch):
                    rows[index] = states[row, : len(encoded["input_ids"][index])]
        return [rows[index] for index in range(len(pairs))]

    def _run_upper(self, states: Sequence[Floats]) -> Any:
        self._encoder.layer = self._upper
        model = self._model
        dtype = model.get_input_embeddings().weight.dtype
        hidden = pad_sequence([torch.tensor(state) for state in states], batch_first=True)
        mask = pad_sequence([torch.ones(len(state)) for state in states], batch_first=True)
        with torch.autocast(model.device.type, torch.bfloat16, enabled=dtype == torch.bfloat16):
            output = self._encoder(hidden.to(model.device, dtype), mask.to(model.device))
            logits = model.classifier(model.pooler(output.last_hidden_state))
        return logits[:, self.nli.columns].float()
