"""All of a process's models, each loaded on first use."""

from functools import cached_property
from pathlib import Path
from typing import TypeVar

from pydantic import BaseModel, ValidationError

from claimlight.errors import ModelError
from claimlight.settings import Settings, variable
from claimlight_worker.models.embedder import Embedder
from claimlight_worker.models.english import English
from claimlight_worker.models.language import LanguageGate
from claimlight_worker.models.nli import Nli
from claimlight_worker.models.reranker import Reranker

SHIPPED_WEIGHTS = Path(__file__).parent.parent / "weights"
ADAPTER = "adapter.safetensors"

Head = TypeVar("Head", bound=BaseModel)


class Models:
    def __init__(self, settings: Settings) -> None:
        self.settings = settings

    @cached_property
    def english(self) -> English:
        return English()

    @cached_property
    def language(self) -> LanguageGate:
        return LanguageGate()

    @cached_property
    def embedder(self) -> Embedder:
        return Embedder(self.settings)

    @cached_property
    def reranker(self) -> Reranker:
        return Reranker(self.settings)

    @cached_property
    def nli(self) -> Nli:
        return Nli(self.settings, self.weights(ADAPTER))

    def weights(self, name: str) -> Path:
        """A file of trained weights: the team's own if they have one, else the shipped one."""
        own = self.settings.weights
        if own and not own.is_dir():
            raise ModelError(f"{variable('weights')} names {own}, which is not a folder.")
        return own / name if own and (own / name).exists() else SHIPPED_WEIGHTS / name

    def trained(self, name: str, shape: type[Head]) -> Head:
        path = self.weights(name)
        try:
            return shape.model_validate_json(path.read_bytes())
        except (OSError, ValidationError) as error:
            raise ModelError(f"{path} is not a file that `claimlight train` wrote.") from error
