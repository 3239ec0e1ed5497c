"""Fetching pretrained models from the Hugging Face hub. This needs no torch."""

import sys
from pathlib import Path

from huggingface_hub import snapshot_download

from claimlight.errors import ModelError
from claimlight.settings import Settings, variable

MODEL_SETTINGS = ("embedding_model", "rerank_model", "nli_model")

# Repositories often hold the same weights in several formats; these files are all we load.
_FILES = [
    "config.json",
    "model.safetensors",
    "tokenizer*",
    "*tokens*.json",
    "vocab.*",
    "merges.txt",
]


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
        raise unusable("fetch", name, setting, error) from error


def _cached(name: str) -> Path | None:
    try:
        folder = Path(str(snapshot_download(name, allow_patterns=_FILES, local_files_only=True)))
    except Exception:  # not cached, or not a valid name; the download will say which
        return None
    # An interrupted download leaves a folder with only some of its files.
    needed = ("config.json", "model.safetensors", "tokenizer.json", "tokenizer_config.json")
    return folder if all((folder / file).exists() for file in needed) else None


def unusable(verb: str, name: str, setting: str, error: Exception) -> ModelError:
    reason = (str(error).strip().splitlines() or [type(error).__name__])[0][:200]
    return ModelError(
        f"Could not {verb} the model {name} ({reason}). Check the name and the connection to "
        f"huggingface.co, or set {variable(setting)} to a folder that holds the model."
    )
