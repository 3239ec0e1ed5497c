"""Lets a command wait for the library to be searchable, and work on it meanwhile."""

import time

from tqdm import tqdm

from claimlight.dispatch import Dispatcher
from claimlight.errors import ClaimlightError
from claimlight.storage import jobs, library, shelves, upkeep
from claimlight.storage.jobs import Kind
from claimlight.storage.library import Shelf
from claimlight_worker.jobs.runner import Runner
from claimlight_worker.pipeline import Pipeline

_PAUSE_SECONDS = 0.5


def finish_indexing(pipeline: Pipeline, dispatcher: Dispatcher) -> None:
    model = pipeline.models.embedder.fingerprint

    def left() -> int:
        with dispatcher.database.read() as session:
            return jobs.count_open(session, Kind.INDEX)

    with dispatcher.write() as session:
        library.queue_unsearchable(session, model)
    if not (total := left()):
        return
    runner = Runner(pipeline, dispatcher)
    with tqdm(total=total, desc="Indexing", unit=" documents", disable=None) as progress:
        while remaining := left():
            progress.update(total - remaining - progress.n)
            if not runner.run_once([Kind.INDEX]):
                time.sleep(_PAUSE_SECONDS)
                with dispatcher.write() as session:
                    upkeep.resume_orphans(session)
        progress.update(total - progress.n)
    with dispatcher.database.read() as session:
        if failed := shelves.count_unsearchable(session, Shelf.MAIN, model):
            raise ClaimlightError(f"{failed} documents are stored but could not be indexed.")
