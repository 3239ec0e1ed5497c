"""A thread that resumes orphaned jobs and deletes what has expired. Any number may run."""

import logging
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import DBAPIError

from claimlight.dispatch import Dispatcher
from claimlight.settings import Settings
from claimlight.storage import upkeep

log = logging.getLogger(__name__)

_SWEEP_SECONDS = 5
_EXPIRY_SECONDS = 600


@contextmanager
def sweeping(dispatcher: Dispatcher, settings: Settings) -> Iterator[None]:
    stop = threading.Event()

    def sweep() -> None:
        next_expiry = 0.0
        while True:
            try:
                with dispatcher.write() as session:
                    upkeep.resume_orphans(session)
                    upkeep.resume_deferred(session, settings.backlog)
                    if time.monotonic() >= next_expiry:
                        upkeep.expire(session, settings.retention_days)
                        next_expiry = time.monotonic() + _EXPIRY_SECONDS
            except DBAPIError as error:
                log.warning("The database cannot be reached: %s", error.orig)
            if stop.wait(_SWEEP_SECONDS):
                return

    thread = threading.Thread(target=sweep, daemon=True)
    thread.start()
    try:
        yield
    finally:
        stop.set()
        thread.join()
