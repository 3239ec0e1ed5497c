"""The same jobs as a Celery task."""

from collections.abc import Collection

from celery import Celery

from claimlight.dispatch import WORK_TASK
from claimlight.storage.jobs import Queue
from claimlight_worker.jobs.runner import Runner, kinds_in


def work(celery: Celery, runner: Runner, queues: Collection[Queue]) -> None:
    """Consume from these queues until stopped."""

    def run(name: str) -> None:
        runner.run_once(kinds_in([Queue(name)]))

    celery.task(run, name=WORK_TASK)
    for queue in queues:
        runner.dispatcher.wake(queue)
    # The solo pool runs tasks in this process: CUDA cannot be used after a fork, and the models
    # are loaded once. Without mingle and gossip, a worker carries on after Redis restarts.
    celery.Worker(
        queues=[queue.value for queue in queues],
        pool="solo",
        without_mingle=True,
        without_gossip=True,
        without_heartbeat=True,
        quiet=True,
        loglevel="WARNING",
    ).start()
