"""Model outputs kept on disk, so that training and evaluation resume and repeat quickly."""

import sqlite3
from collections.abc import Callable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TypeVar

import numpy as np

from claimlight.settings import Settings
from claimlight.text import digest
from claimlight_worker.arrays import Floats
from claimlight_worker.models import hub
from claimlight_worker.models.catalogue import ADAPTER, Models
from claimlight_worker.models.embedder import Embedder
from claimlight_worker.models.nli import Nli, TextPair
from claimlight_worker.models.reranker import Reranker

Item = TypeVar("Item")


class Cache:
    def __init__(self, settings: Settings) -> None:
        self.folder = settings.home / "cache"
        self.folder.mkdir(parents=True, exist_ok=True)
        self._precision = str(hub.precision(settings))
        self._db = sqlite3.connect(self.folder / "outputs.sqlite", timeout=60)
        self._db.execute("PRAGMA journal_mode=WAL")
        self._db.execute("PRAGMA synchronous=OFF")
        self._db.execute("CREATE TABLE IF NOT EXISTS outputs (key TEXT PRIMARY KEY, value BLOB)")

    def rows(
        self,
        model: str,
        items: Sequence[Item],
        compute: Callable[[list[Item]], Sequence[Floats] | Floats],
        dtype: type[np.float32] | type[np.float16] = np.float32,
    ) -> list[Floats]:
        """A flat array per item; `compute` sees only those not yet stored."""
        keys = [digest(model, self._precision, repr(item)) for item in items]
        query = "SELECT value FROM outputs WHERE key = ?"
        found = {key: row[0] for key in keys for row in self._db.execute(query, (key,))}
        missing = {key: item for key, item in zip(keys, items, strict=True) if key not in found}
        if missing:
            computed = (np.asarray(row, dtype).tobytes() for row in compute(list(missing.values())))
            fresh = dict(zip(missing, computed, strict=True))
            with self._db:
                self._db.executemany("INSERT OR REPLACE INTO outputs VALUES (?, ?)", fresh.items())
            found |= fresh
        return [np.frombuffer(found[key], dtype) for key in keys]

    def close(self) -> None:
        self._db.close()


class CachedModels(Models):
    """The same models, answering from the cache where they can."""

    def __init__(self, settings: Settings) -> None:
        super().__init__(settings)
        self.cache = Cache(settings)

    @cached_property
    def embedder(self) -> Embedder:
        return _CachedEmbedder(self.settings, self.cache)

    @cached_property
    def reranker(self) -> Reranker:
        return _CachedReranker(self.settings, self.cache)

    @cached_property
    def nli(self) -> Nli:
        return CachedNli(self.settings, self.weights(ADAPTER), self.cache)


class _CachedEmbedder(Embedder):
    def __init__(self, settings: Settings, cache: Cache) -> None:
        super().__init__(settings)
        self._cache = cache

    def embed(self, texts: Sequence[str]) -> Floats:
        return np.reshape(self._cache.rows(self.name, texts, super().embed), (-1, self.size))


class _CachedReranker(Reranker):
    def __init__(self, settings: Settings, cache: Cache) -> None:
        super().__init__(settings)
        self._cache = cache

    def score(self, claim: str, texts: Sequence[str]) -> Floats:
        score = super().score
        rows = self._cache.rows(digest(self.name, claim), texts, lambda new: score(claim, new))
        return np.reshape(rows, -1)


class CachedNli(Nli):
    def __init__(self, settings: Settings, adapter: Path | None, cache: Cache) -> None:
        super().__init__(settings, adapter)
        self._cache = cache
        self._key = digest(self.name, adapter.read_bytes().hex() if adapter else None)

    def logits(self, pairs: Sequence[TextPair]) -> Floats:
        return np.reshape(self._cache.rows(self._key, pairs, super().logits), (-1, 3))
