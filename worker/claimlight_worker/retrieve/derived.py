"""Something built from a library's passages, and built again when the library changes."""

from collections.abc import Callable
from typing import Generic, TypeVar

from claimlight.storage import library, shelves
from claimlight.storage.database import Database
from claimlight.storage.library import Shelf
from claimlight.storage.shelves import ShelvedPassage
from claimlight_worker.models.catalogue import Models

Built = TypeVar("Built")


class Derived(Generic[Built]):
    def __init__(
        self,
        database: Database,
        models: Models,
        build: Callable[[list[ShelvedPassage]], Built],
        *,
        rated_only: bool = False,
    ) -> None:
        self._database, self._models, self._build = database, models, build
        self._rated_only = rated_only
        self._built: dict[Shelf, tuple[int, Built]] = {}

    def of(self, shelf: Shelf) -> Built:
        model = self._models.embedder.fingerprint
        with self._database.read() as session:
            version = library.version(session, shelf)
            if shelf in self._built and self._built[shelf][0] == version:
                return self._built[shelf][1]
            passages = shelves.passages(session, shelf, model, rated_only=self._rated_only)
        self._built[shelf] = version, self._build(passages)
        return self._built[shelf][1]
