"""The sources that each library's claims are checked against."""

from collections.abc import Callable

from claimlight.settings import SourceName
from claimlight.storage.database import Database
from claimlight.storage.library import Shelf
from claimlight_worker.models.catalogue import Models
from claimlight_worker.retrieve.sources.library import LibrarySource
from claimlight_worker.retrieve.sources.source import Source
from claimlight_worker.retrieve.sources.wikipedia import WikipediaSource

_SOURCES: dict[SourceName, Callable[[Models, Database], Source]] = {
    "library": lambda models, database: LibrarySource(models, database, Shelf.MAIN),
    "wikipedia": lambda models, _: WikipediaSource(models.settings, models.english),
}


def sources(models: Models, database: Database, shelf: Shelf) -> list[Source]:
    """Fiction meets only fiction, and is sent nowhere."""
    if shelf is Shelf.DEMO:
        return [LibrarySource(models, database, shelf)]
    return [_SOURCES[name](models, database) for name in dict.fromkeys(models.settings.sources)]
