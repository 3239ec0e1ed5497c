"""A worker with no broker: it watches the database."""

import logging
import time
from collections.abc import Callable, Collection

from sqlalchemy.exc import DBAPIError

from claimlight.storage.jobs import Queue
from claimlight_worker.jobs.runner import Runner, kinds_in

log = logging.getLogger(__name__)

# An idle look costs one indexed read. Highlights wait on the first queue, so it looks more often.
_PAUSE_SECONDS = {Queue.SPOT: 0.05, Queue.CHECK: 0.15}
_PAUSE_AFTER_ERROR = 2


def work(runner: Runner, queues: Collection[Queue], carry_on: Callable[[], bool]) -> None:
    """Run jobs while `carry_on` says so, spotting before all else."""
    ordered = [queue for queue in Queue if queue in queues]
    while carry_on():
        try:
            if not any(runner.run_once(kinds_in([queue])) for queue in ordered):
                time.sleep(_PAUSE_SECONDS[ordered[0]])
        except DBAPIError as error:
            log.warning("The database cannot be reached: %s", error.orig)
            time.sleep(_PAUSE_AFTER_ERROR)
