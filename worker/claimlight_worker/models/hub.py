"""Loading pretrained models onto a device."""

from typing import Any

import torch
import transformers

from claimlight.errors import ModelError
from claimlight.settings import Settings, variable
from claimlight_worker.models.download import fetch, unusable


def load(settings: Settings, setting: str, model_class: Any, **options: Any) -> tuple[Any, Any]:
    """A tokenizer and a frozen float32 model on the CPU, ready for `place`."""
    folder = fetch(settings, setting)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        # Some checkpoints are stored as float16, which is five times slower on a CPU.
        model = model_class.from_pretrained(folder, dtype=torch.float32, **options)
    except Exception as error:  # transformers raises many unrelated types
        raise unusable("load", getattr(settings, setting), setting, error) from error
    return tokenizer, model.eval().requires_grad_(False)


def place(model: Any, settings: Settings) -> None:
    """Move a model to the best device, or to the one that the settings name."""
    try:
        model.to(device(settings))
    except (RuntimeError, AssertionError) as error:
        raise ModelError(
            f"{variable('device')}={settings.device} cannot be used: {error}"
        ) from error


def device(settings: Settings) -> str:
    if settings.device != "auto":
        return settings.device
    if torch.cuda.is_available():
        return "cuda"
    return "mps" if torch.backends.mps.is_available() else "cpu"


def precision(settings: Settings) -> torch.dtype:
    """bfloat16 doubles a CPU's speed where it has the instructions, and is slow elsewhere."""
    if settings.precision != "auto":
        return torch.bfloat16 if settings.precision == "bfloat16" else torch.float32
    native = getattr(torch.cpu, "_is_avx512_bf16_supported", bool)()
    return torch.bfloat16 if native and device(settings) == "cpu" else torch.float32


def fingerprint(weight: torch.Tensor) -> str:
    """Tells whether trained weights fit a base model, whatever folder it was loaded from."""
    return f"{weight.detach().double().abs().sum().item():.3f}"
