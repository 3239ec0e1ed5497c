"""Claimlight from Python. Models load on first use, so importing this is quick."""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import cached_property
from itertools import islice
from typing import TYPE_CHECKING, Self

from claimlight.dispatch import Dispatcher, connect
from claimlight.inputs import NewDocument
from claimlight.records import Check, Passage, Post
from claimlight.settings import Settings, load_settings
from claimlight.storage import library
from claimlight.storage.library import Change, Shelf
from claimlight.text import storable
from claimlight_worker.engines.engine import Explain

if TYPE_CHECKING:
    from claimlight_worker.pipeline import Pipeline
    from claimlight_worker.retrieve.sources.library import LibrarySource

# Few enough that a running server never waits long for SQLite's write lock.
_DOCUMENTS_PER_TRANSACTION = 200


class Claimlight:
    """Runs the stages in this process, on the same library as the server. Stores no posts."""

    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or load_settings()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if "dispatcher" in vars(self):
            self.dispatcher.close()

    @cached_property
    def dispatcher(self) -> Dispatcher:
        return connect(self.settings)

    @cached_property
    def pipeline(self) -> "Pipeline":
        from claimlight_worker.models.catalogue import Models
        from claimlight_worker.pipeline import Pipeline

        return Pipeline(Models(self.settings), self.dispatcher.database)

    def spot(self, texts: Sequence[str]) -> list[Post]:
        """Each post's claims and earlier fact-checks, without checking them."""
        return self.pipeline.spot([storable(text) for text in texts])

    def check(self, text: str) -> Post:
        """A post with its flagged claims checked; if none is flagged, its worthiest."""
        return self.pipeline.check_post(storable(text))

    def verify(self, claim: str, evidence: Sequence[Passage], explain: str = "span") -> Check:
        """Weigh a claim against these passages and no others."""
        return self.pipeline.engine.check(storable(claim), evidence, explain=Explain(explain))

    def add(self, documents: Iterable[NewDocument]) -> Counter[Change]:
        """Store documents, replacing any with the same id, and make them searchable."""
        changes: Counter[Change] = Counter()
        rest = iter(documents)
        while batch := list(islice(rest, _DOCUMENTS_PER_TRANSACTION)):
            with self.dispatcher.write() as session:
                changes.update(library.put(session, Shelf.MAIN, document) for document in batch)
        self.index()
        return changes

    def remove(self, document_id: str) -> bool:
        with self.dispatcher.write() as session:
            return library.remove(session, Shelf.MAIN, document_id)

    def search(self, text: str, limit: int = 10) -> dict[str, float]:
        """The ids of the library's best documents for a text, with their scores, best first."""
        return self._library.documents(storable(text), limit)

    def index(self) -> None:
        """Finish the library's indexing, alongside any workers that are running."""
        from claimlight_worker.jobs.indexing import finish_indexing

        finish_indexing(self.pipeline, self.dispatcher)

    @cached_property
    def _library(self) -> "LibrarySource":
        from claimlight_worker.retrieve.sources.library import LibrarySource

        return LibrarySource(self.pipeline.models, self.dispatcher.database, Shelf.MAIN)
