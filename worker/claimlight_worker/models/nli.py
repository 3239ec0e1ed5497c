"""The natural language inference model, with the adapter that fits it to real claims."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from safetensors import safe_open
from transformers import AutoModelForSequenceClassification

from claimlight.errors import ModelError
from claimlight.settings import Settings
from claimlight_worker.arrays import Floats
from claimlight_worker.models import batches, hub

log = logging.getLogger(__name__)

# Columns of every array of logits or probabilities.
SUPPORTS, REFUTES, NEI = range(3)
_LABEL_STEMS = ("entail", "contradict", "neutral")
_MAX_TOKENS = 512

TextPair = tuple[str, str]
"""A premise and a hypothesis."""


@dataclass(frozen=True)
class Tokens:
    """One text's tokens: their rows in a trace's arrays, their characters and their words."""

    positions: list[int]
    offsets: list[tuple[int, int]]
    words: list[int]


@dataclass(frozen=True)
class Trace:
    """What the model did with one pair, and what moved a chosen mix of its logits."""

    premise: Tokens
    hypothesis: Tokens
    attention: Floats
    """The last layer's attention: heads by tokens by tokens."""
    head_effects: Floats
    """Attention times gradient, per head of the last layer."""
    alignment: Floats
    """Attention averaged over all heads of the middle layers: tokens by tokens."""
    saliency: Floats
    """The size of the gradient at each token's embedding."""


class Nli:
    def __init__(self, settings: Settings, adapter: Path | None) -> None:
        self.name = settings.nli_model
        self.tokenizer, self.model = hub.load(
            settings, "nli_model", AutoModelForSequenceClassification, attn_implementation="eager"
        )
        self.columns = _label_columns(self.name, self.model.config.id2label)
        self.fingerprint = hub.fingerprint(list(self.model.parameters())[-2])
        self.adapted = adapter is not None and self._merge(adapter)
        _skip_unused_positions(self.model)
        self.model.to(hub.precision(settings))
        hub.place(self.model, settings)

    def encode(self, pairs: Sequence[TextPair]) -> Any:
        premises, hypotheses = zip(*pairs, strict=True)
        return self.tokenizer(
            list(premises), list(hypotheses), truncation=True, max_length=_MAX_TOKENS
        )

    def logits(self, pairs: Sequence[TextPair]) -> Floats:
        if not pairs:
            return np.empty((0, 3), dtype=np.float32)
        return batches.run(
            self.tokenizer,
            self.encode(pairs),
            self.model.device,
            lambda inputs: self.model(**inputs).logits[:, self.columns],
        )

    def trace(self, pairs: Sequence[TextPair], directions: Floats | None = None) -> list[Trace]:
        """Follow `directions · logits` back through the model; by default, the top logit."""
        if not pairs:
            return []
        encoded = self.encode(pairs)
        traces: dict[int, Trace] = {}
        for batch, inputs in batches.padded(self.tokenizer, encoded, self.model.device):
            embedded = self.model.get_input_embeddings()(inputs.pop("input_ids")).requires_grad_()
            output = self.model(inputs_embeds=embedded, output_attentions=True, **inputs)
            logits = output.logits[:, self.columns].float()
            if directions is None:
                target = logits.max(1).values
            else:
                target = logits * torch.as_tensor(directions[batch]).to(logits)
            last = output.attentions[-1]
            by_embedding, by_attention = torch.autograd.grad(target.sum(), [embedded, last])
            layers = len(output.attentions)
            middle = torch.stack(output.attentions[layers // 4 : layers * 3 // 4 + 1])
            for row, index in enumerate(batch):
                traces[index] = Trace(
                    premise=_tokens(encoded.encodings[index], 0),
                    hypothesis=_tokens(encoded.encodings[index], 1),
                    attention=_array(last[row]),
                    head_effects=(_array(last[row]) * _array(by_attention[row])).sum((1, 2)),
                    alignment=_array(middle[:, row]).mean((0, 1)),
                    saliency=np.linalg.norm(_array(by_embedding[row]), axis=1),
                )
        return [traces[index] for index in range(len(pairs))]

    def _merge(self, adapter: Path) -> bool:
        """Add a LoRA adapter into the weights, so that it costs nothing to run."""
        with safe_open(adapter, framework="pt") as file:
            trained_on = file.metadata()
            if trained_on["fingerprint"] != self.fingerprint:
                log.warning(
                    "The adapter and calibration were fitted to %s, not %s, so this model's "
                    "probabilities are not calibrated. `claimlight train verdicts` fits new ones.",
                    trained_on["base"],
                    self.name,
                )
                return False
            for module in {key.rpartition(".")[0] for key in file.keys()}:  # noqa: SIM118
                up, down = (file.get_tensor(f"{module}.{part}").float() for part in ("up", "down"))
                self.model.get_submodule(module).weight += up @ down
        return True


def _label_columns(name: str, labels: dict[int, str]) -> list[int]:
    columns = [
        index for stem in _LABEL_STEMS for index, label in labels.items() if stem in label.lower()
    ]
    if len(columns) != len(_LABEL_STEMS):
        raise ModelError(
            f"{name} is not an NLI model: it lacks the labels entailment, contradiction, neutral."
        )
    return columns


def _skip_unused_positions(model: Any) -> None:
    """DeBERTa scores all 512 relative positions for any text; a short one reaches only a few."""

    def narrow(attention: Any, args: Any, options: dict[str, Any]) -> tuple[Any, dict[str, Any]]:
        table = options["rel_embeddings"]
        middle = len(table) // 2
        reach = attention.pos_ebd_size = min(args[0].shape[1], middle)
        return args, options | {"rel_embeddings": table[middle - reach : middle + reach]}

    for module in model.modules():
        if hasattr(module, "pos_ebd_size"):
            module.register_forward_pre_hook(narrow, with_kwargs=True)


def _tokens(encoding: Any, sequence: int) -> Tokens:
    positions = [index for index, owner in enumerate(encoding.sequence_ids) if owner == sequence]
    offsets, words = encoding.offsets, encoding.word_ids
    return Tokens(positions, [offsets[p] for p in positions], [words[p] for p in positions])


def _array(tensor: torch.Tensor) -> Floats:
    return tensor.detach().float().cpu().numpy()
