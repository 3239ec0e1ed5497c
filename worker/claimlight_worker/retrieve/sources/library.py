"""The team's own documents."""

import numpy as np

from claimlight.errors import SourceError
from claimlight.records import Passage
from claimlight.storage import shelves
from claimlight.storage.database import Database
from claimlight.storage.library import Shelf
from claimlight_worker.models.catalogue import Models
from claimlight_worker.retrieve.derived import Derived
from claimlight_worker.retrieve.index import Index, fuse
from claimlight_worker.retrieve.passages import in_context
from claimlight_worker.retrieve.sources.source import PartlySearchedError

_CANDIDATES = 20


class LibrarySource:
    label = "the library"

    def __init__(self, models: Models, database: Database, shelf: Shelf) -> None:
        self._models, self._database, self._shelf = models, database, shelf
        self._index = Derived(database, models, lambda rows: Index(models.english, rows))

    def search(self, claim: str) -> list[Passage]:
        """Fact-checks are left out: their text is the claim they rate, not evidence for it."""
        # Counted first, so that a document indexed in between is not missed in silence.
        waiting = self._waiting()
        index = self._searchable()
        found = index.search(claim, self._models.embedder.embed([claim])[0], fact_checks=False)
        passages = [
            Passage(
                text=row.text,
                title=row.title,
                url=row.url,
                publisher=row.publisher,
                date=row.date,
                source="library",
                document_id=row.document_id,
            )
            for row in (index.passages[i] for i in found[:_CANDIDATES])
        ]
        if waiting:
            raise PartlySearchedError(f"{waiting} documents are not indexed yet", passages)
        return passages

    def documents(self, text: str, limit: int) -> dict[str, float]:
        """The ids of the documents that best match a text, with their scores, best first."""
        index = self._searchable()
        found = index.search(text, self._models.embedder.embed([text])[0], fact_checks=True)
        rows = [index.passages[i] for i in found]
        shortlist = [in_context(row.title, row.text) for row in rows[:_CANDIDATES]]
        reranked = np.argsort(-self._models.reranker.score(text, shortlist), kind="stable")
        scores: dict[str, float] = {}
        for position, score in fuse([reranked.tolist(), range(len(rows))]).items():
            scores.setdefault(rows[position].document_id, score)
        return dict(list(scores.items())[:limit])

    def _searchable(self) -> Index:
        index = self._index.of(self._shelf)
        if not index.passages and self._waiting():
            raise SourceError("its documents are not indexed yet")
        return index

    def _waiting(self) -> int:
        model = self._models.embedder.fingerprint
        with self._database.read() as session:
            return shelves.count_unsearchable(session, self._shelf, model)
