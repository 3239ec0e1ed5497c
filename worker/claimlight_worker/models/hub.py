"""Fetching and loading pretrained models, from the Hugging Face hub or a folder."""

import sys
from pathlib import Path
from typing import Any

import torch
import transformers
from huggingface_hub import snapshot_download

from claimlight.errors import ModelError
from claimlight.settings import Settings, variable

MODEL_SETTINGS = ("embedding_model", "rerank_model", "nli_model")

# Repositories often hold the same weights in several formats; these files are all we load.
_FILES = ["config.json", "model.safetensors", "tokenizer*", "*tokens*.json", "vocab.*", "merges.txt"]


def fetch(settings: Settings, setting: str) -> Path:
    """The folder of the model that a setting names, downloaded only if it is not on disk."""
    name: str = getattr(settings, setting)
    if (folder := Path(name).expanduser()).is_dir():
        return folder
    if cached := _cached(name):
        return cached
    print(f"Fetching the model {name}", file=sys.stderr)
    try:
        return Path(str(snapshot_download(name, allow_patterns=_FILES)))
    except Exception as error:  # the hub client raises many unrelated types
        raise _unusable("fetch", name, setting, error) from error


def load(settings: Settings, setting: str, model_class: Any, **options: Any) -> tuple[Any, Any]:
    """A tokenizer and a frozen float32 model on the CPU, ready for `place`."""
    folder = fetch(settings, setting)
    transformers.logging.set_verbosity_error()
    transformers.logging.disable_progress_bar()
    try:
        tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
        # Some checkpoints are stored as float16, which is five times slower on a CPU.
        model = model_class.from_pretrained(folder, dtype=torch.float32, **options)
    except Exception as error:  # as above
        raise _unusable("load", getattr(settings, setting), setting, error) from error
    return tokenizer, model.eval().requires_grad_(False)


def place(model: Any, settings: Settings) -> None:
    """Move a model to the best device, or to the one that the settings name."""
    try:
        model.to(device(settings))
    except (RuntimeError, AssertionError) as error:
        raise ModelError(f"{variable('device')}={settings.device} cannot be used: {error}") from error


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


def _cached(name: str) -> Path | None:
    try:
        folder = Path(str(snapshot_download(name, allow_patterns=_FILES, local_files_only=True)))
    except Exception:  # not cached, or not a valid name; the download will say which
        return None
    # An interrupted download leaves a folder with only some of its files.
    needed = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
    return folder if all((folder / file).exists() for file in needed) else None


def _unusable(verb: str, name: str, setting: str, error: Exception) -> ModelError:
    reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
    return ModelError(
        f"Could not {verb} the model {name} ({reason}). Check the name and the connection to "
        f"huggingface.co, or set {variable(setting)} to a folder that holds the model."
    )
