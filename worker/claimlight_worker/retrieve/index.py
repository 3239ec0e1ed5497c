"""A search index over passages: BM25 and embeddings, fused by rank."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

import bm25s
import numpy as np

from claimlight.storage.shelves import ShelvedPassage
from claimlight_worker.arrays import Floats
from claimlight_worker.models.english import English
from claimlight_worker.retrieve.passages import in_context

# The usual constant of reciprocal rank fusion (Cormack et al. 2009).
_DAMPING = 60
_DEPTH = 100


def vectors(passages: Sequence[ShelvedPassage]) -> Floats:
    joined = np.frombuffer(b"".join(passage.embedding for passage in passages), "<f4")
    return joined.reshape(len(passages), -1) if passages else joined


def fuse(rankings: Iterable[Sequence[int]]) -> dict[int, float]:
    """Reciprocal rank fusion: each item's score, best first."""
    scores: dict[int, float] = defaultdict(float)
    for ranking in rankings:
        for rank, item in enumerate(ranking, 1):
            scores[item] += 1 / (_DAMPING + rank)
    return dict(sorted(scores.items(), key=lambda entry: -entry[1]))


class Index:
    def __init__(self, english: English, passages: list[ShelvedPassage]) -> None:
        self.passages = passages
        self._english = english
        self._vectors = vectors(passages)
        self._rated = np.array([passage.rating is not None for passage in passages], dtype=bool)
        stems = [english.stems(in_context(passage.title, passage.text)) for passage in passages]
        self._words = bm25s.BM25() if any(stems) else None
        if self._words:
            self._words.index(stems, show_progress=False)

    def search(self, text: str, embedding: Floats, *, fact_checks: bool) -> list[int]:
        """Indices into `passages`, best first."""
        if not self.passages:
            return []
        allowed = np.ones_like(self._rated) if fact_checks else ~self._rated
        rankings = [_best(self._vectors @ embedding, allowed)]
        if self._words and (stems := self._english.stems(text)):
            scores = self._words.get_scores(stems)
            rankings.append(_best(scores, allowed & (scores > 0)))
        return list(fuse(rankings))


def _best(scores: Floats, allowed: np.ndarray) -> list[int]:
    order = np.argsort(-scores, kind="stable")
    return [int(index) for index in order[allowed[order]][:_DEPTH]]
