"""The five stages, wired together. Commands, local workers and Celery workers all call this."""

from collections.abc import Sequence
from functools import cached_property

from claimlight.inputs import Edit
from claimlight.records import Check, CheckState, Passage, Post, due_a_check
from claimlight.storage import library
from claimlight.storage.database import Database
from claimlight.storage.library import Shelf
from claimlight.text import digest
from claimlight_worker.engines.encoder import EncoderEngine
from claimlight_worker.engines.engine import Engine
from claimlight_worker.match.fact_checks import FactChecks
from claimlight_worker.models.catalogue import Models
from claimlight_worker.retrieve.derived import Derived
from claimlight_worker.retrieve.sources.registry import sources
from claimlight_worker.retrieve.sources.source import Source
from claimlight_worker.retrieve.stage import retrieve
from claimlight_worker.spot.stage import Spotter


class Pipeline:
    def __init__(self, models: Models, database: Database) -> None:
        self.models, self._database = models, database
        self._fact_checks = Derived(database, models, FactChecks, rated_only=True)

    @cached_property
    def spotter(self) -> Spotter:
        return Spotter(self.models)

    @cached_property
    def engine(self) -> Engine:
        return EncoderEngine(self.models)

    @cached_property
    def _sources(self) -> dict[Shelf, list[Source]]:
        return {shelf: sources(self.models, self._database, shelf) for shelf in Shelf}

    def spot(self, texts: Sequence[str], shelf: Shelf = Shelf.MAIN) -> list[Post]:
        """Stages 1 and 2."""
        return self.spotter.spot(texts, self._fact_checks.of(shelf).matches)

    def check(self, claim: str, shelf: Shelf = Shelf.MAIN) -> Check:
        """Stages 3 to 5."""
        found = retrieve(self.models, self._sources[shelf], claim)
        return self.engine.check(claim, found.passages, unreachable=found.unreachable)

    def check_post(self, text: str) -> Post:
        """All five, for a post that a person has asked about."""
        [post] = self.spot([text])
        for claim in due_a_check(post.claims, asked=True):
            claim.check, claim.check_state = self.check(claim.text), CheckState.DONE
        return post

    def recheck(self, earlier: Check, edit: Edit, shelf: Shelf) -> Check:
        """A check with a person's changes. A new wording is searched for afresh."""
        passages = [Passage.model_validate(found.model_dump()) for found in earlier.evidence]
        kept = [passage for i, passage in enumerate(passages) if i not in edit.strike]
        claim, unreachable = edit.claim or earlier.claim, earlier.unreachable
        if claim != earlier.claim:
            found = retrieve(self.models, self._sources[shelf], claim)
            struck = {passages[i].text for i in edit.strike}
            own = [passage for passage in kept if passage.source == "user"]
            kept = [passage for passage in found.passages if passage.text not in struck] + own
            unreachable = found.unreachable
        added = [passage.passage("user") for passage in edit.add]
        return self.engine.check(claim, kept + added, unreachable=unreachable)

    def cache_key(self, claim: str, shelf: Shelf) -> str:
        """Equal when a check would come out the same."""
        settings = self.models.settings
        with self._database.read() as session:
            edition = library.version(session, shelf)
        searched = [shelf, str(edition), *settings.sources, settings.wikipedia_url]
        return digest(claim, *searched, *self.engine.versions.values())
