"""Worker processes, one for each queue, started again if they die."""

import logging
import multiprocessing
import os
import signal
import threading
import time
from collections.abc import Sequence
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from typing import Self

from claimlight.dispatch import CeleryDispatcher, connect
from claimlight.errors import ClaimlightError
from claimlight.settings import Settings
from claimlight.storage import library
from claimlight.storage.jobs import Queue
from claimlight_app.logs import start_logging
from claimlight_worker.models.download import MODEL_SETTINGS, fetch

log = logging.getLogger(__name__)

_SECONDS_TO_FINISH = 10
_SECONDS_BETWEEN_STARTS = 5
_CHECKING_NICENESS = 5


class Workers:
    def __init__(self, settings: Settings, queues: Sequence[Queue]) -> None:
        self._settings, self._queues = settings, queues
        self._processes: dict[Queue, BaseProcess] = {}
        self._started_at = 0.0

    def __enter__(self) -> Self:
        """Returns once every worker has loaded its models."""
        needed = (
            MODEL_SETTINGS if Queue.CHECK in self._queues else MODEL_SETTINGS[: len(self._queues)]
        )
        for setting in needed:
            fetch(self._settings, setting)
        try:
            for report in [self._start(queue) for queue in self._queues]:
                with report:
                    if error := _outcome(report):
                        raise ClaimlightError(error)
        except BaseException:
            self._stop(0)
            raise
        return self

    def __exit__(self, *_: object) -> None:
        self._stop(_SECONDS_TO_FINISH)

    def revive(self) -> None:
        for queue, process in list(self._processes.items()):
            rested = time.monotonic() - self._started_at > _SECONDS_BETWEEN_STARTS
            if rested and not process.is_alive():
                log.warning(
                    "The %s worker stopped (%s); starting another.", queue, process.exitcode
                )
                self._start(queue).close()

    def _start(self, queue: Queue) -> Connection:
        # Forking would copy the server's threads and connections, and breaks CUDA.
        spawn = multiprocessing.get_context("spawn")
        report, reporter = spawn.Pipe(duplex=False)
        process = spawn.Process(target=_work, args=(self._settings, queue, reporter), name=queue)
        process.start()
        reporter.close()
        self._processes[queue], self._started_at = process, time.monotonic()
        return report

    def _stop(self, seconds: float) -> None:
        for process in self._processes.values():
            process.terminate()
        for process in self._processes.values():
            process.join(seconds)
            process.kill()
            process.join()


def _outcome(report: Connection) -> str | None:
    try:
        error: str | None = report.recv()
    except EOFError:
        return "A worker stopped while loading its models. Is there 3 GB of free memory?"
    return error


def _work(settings: Settings, queue: Queue, reporter: Connection) -> None:
    stopping = threading.Event()
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    signal.signal(signal.SIGTERM, lambda *_: stopping.set())
    threading.Thread(target=_die_with_parent, daemon=True).start()
    start_logging()
    # Idle OpenMP threads spin by default, and would starve the other worker on a small machine.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    if queue is Queue.CHECK and hasattr(os, "nice"):
        os.nice(_CHECKING_NICENESS)

    from claimlight_worker.jobs import local, tasks
    from claimlight_worker.jobs.runner import Runner
    from claimlight_worker.models.catalogue import Models
    from claimlight_worker.pipeline import Pipeline

    try:
        dispatcher = connect(settings)
        runner = Runner(Pipeline(Models(settings), dispatcher.database), dispatcher)
        runner.warm_up([queue])
    except ClaimlightError as error:
        _report(reporter, str(error))
        return
    if queue is Queue.CHECK:
        with dispatcher.write() as session:
            library.queue_unsearchable(session, runner.pipeline.models.embedder.fingerprint)
    _report(reporter, None)
    if isinstance(dispatcher, CeleryDispatcher):
        tasks.work(dispatcher.celery, runner, [queue])
    else:
        local.work(runner, [queue], lambda: not stopping.is_set())


def _report(reporter: Connection, error: str | None) -> None:
    with reporter:
        try:
            reporter.send(error)
        except OSError:  # nobody waits for a replacement to start
            if error:
                log.error(error)


def _die_with_parent() -> None:
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
