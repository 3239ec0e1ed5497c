"""Takes jobs from the database, keeps their lease alive, and stores their results."""

import logging
import threading
from collections.abc import Collection, Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from claimlight.dispatch import Dispatcher
from claimlight.errors import ClaimlightError
from claimlight.storage import jobs, upkeep
from claimlight.storage.jobs import Kind, Lease, Queue
from claimlight_worker.jobs.handlers import HANDLERS
from claimlight_worker.pipeline import Pipeline

log = logging.getLogger(__name__)

_HEARTBEAT_SECONDS = jobs.LEASE.total_seconds() / 4


def kinds_in(queues: Collection[Queue]) -> list[Kind]:
    return [kind for kind in Kind if kind.queue in queues]


class Runner:
    def __init__(self, pipeline: Pipeline, dispatcher: Dispatcher) -> None:
        self.pipeline, self.dispatcher = pipeline, dispatcher

    def warm_up(self, queues: Collection[Queue]) -> None:
        """Load the models now, so that one that cannot be loaded stops the worker, not a job."""
        if Queue.SPOT in queues:
            _ = self.pipeline.spotter
        if Queue.CHECK in queues:
            _ = self.pipeline.engine

    def has_work(self, kinds: Collection[Kind]) -> bool:
        with self.dispatcher.database.read() as session:
            return jobs.any_queued(session, kinds)

    def run_once(self, kinds: Collection[Kind]) -> int:
        """Run the most urgent batch of jobs, and say how many it held."""
        # Looking takes no lock; taking does.
        if not self.has_work(kinds):
            return 0
        with self.dispatcher.write() as session:
            lease = jobs.take(session, kinds)
        if lease is None:
            return 0
        try:
            with self._heartbeat(lease):
                self._run(lease)
        except Exception as error:
            log.exception("A %s job failed.", lease.kind)
            known = isinstance(error, ClaimlightError)
            message = str(error) if known else "The worker met an error; its log has the details."
            with self.dispatcher.write() as session:
                for job in jobs.held(session, lease):
                    upkeep.retry_or_fail(session, job, message)
        return len(lease.subjects)

    def _run(self, lease: Lease) -> None:
        subjects = set(lease.subjects.values())
        writes = HANDLERS[lease.kind](self.pipeline, self.dispatcher.database, subjects)
        with self.dispatcher.write() as session:
            for job in jobs.held(session, lease):
                if write := writes.pop(job.subject, None):
                    write(session)
                jobs.settle(job)

    @contextmanager
    def _heartbeat(self, lease: Lease) -> Iterator[None]:
        done = threading.Event()

        def beat() -> None:
            while not done.wait(_HEARTBEAT_SECONDS):
                try:
                    with self.dispatcher.write() as session:
                        jobs.extend(session, lease)
                except DBAPIError as error:
                    log.warning("Could not extend a lease: %s", error.orig)

        thread = threading.Thread(target=beat, daemon=True)
        thread.start()
        try:
            yield
        finally:
            done.set()
            thread.join()
