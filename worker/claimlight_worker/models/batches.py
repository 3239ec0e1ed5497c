"""Batches sorted by length, so that little time is spent on padding."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any

import numpy as np
import torch

from claimlight_worker.arrays import Floats

TOKENS_PER_BATCH = 1536
# A batch ends when its longest text would be this many tokens longer than its shortest.
_MOST_PADDING = 32


def by_length(lengths: Sequence[int], tokens: int = TOKENS_PER_BATCH) -> Iterator[list[int]]:
    """Indices into `lengths`, grouped so that each group pads to at most `tokens`."""
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        length = lengths[index]
        if batch and (
            (len(batch) + 1) * length > tokens or length - lengths[batch[0]] > _MOST_PADDING
        ):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def padded(tokenizer: Any, encoded: Any, device: torch.device) -> Iterator[tuple[list[int], Any]]:
    """Each batch's indices and its model inputs."""
    for batch in by_length([len(ids) for ids in encoded["input_ids"]]):
        rows = {name: [column[index] for index in batch] for name, column in encoded.items()}
        yield batch, tokenizer.pad(rows, return_tensors="pt").to(device)


def run(
    tokenizer: Any,
    encoded: Any,
    device: torch.device,
    forward: Callable[[Any], torch.Tensor],
) -> Floats:
    """One row of `forward`'s output per encoded text, in the order given."""
    rows: dict[int, Floats] = {}
    with torch.inference_mode():
        for batch, inputs in padded(tokenizer, encoded, device):
            rows.update(zip(batch, forward(inputs).float().cpu().numpy(), strict=True))
    return np.stack([rows[index] for index in range(len(rows))])
