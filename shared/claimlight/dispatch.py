"""The one way work reaches the workers: jobs go in the database, then their queue is woken."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from sqlalchemy.orm import Session

from claimlight.settings import Settings
from claimlight.storage import jobs
from claimlight.storage.database import Database
from claimlight.storage.jobs import Queue

if TYPE_CHECKING:
    from celery import Celery

log = logging.getLogger(__name__)

WORK_TASK = "claimlight.work"


class Dispatcher:
    """Local workers watch the database, so they need no waking."""

    def __init__(self, database: Database) -> None:
        self.database = database

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction whose new jobs are announced once it has committed."""
        with self.database.write() as session:
            yield session
        for queue in jobs.announcements(session):
            self.wake(queue)

    def wake(self, queue: Queue) -> None:
        """Tell a worker that this queue has a job."""

    def close(self) -> None:
        self.database.close()


class CeleryDispatcher(Dispatcher):
    """A message names only a queue. Its worker takes that queue's most urgent job from the
    database, so priorities are exact, and a message delivered twice does no harm."""

    def __init__(self, database: Database, redis_url: str) -> None:
        super().__init__(database)
        self.celery = _celery(redis_url)

    def wake(self, queue: Queue) -> None:
        from kombu.exceptions import OperationalError
        from redis import RedisError

        try:
            self.celery.send_task(WORK_TASK, args=[queue.value], queue=queue.value, retry=False)
        except (OperationalError, RedisError) as error:
            log.warning("Redis cannot be reached; jobs wait in the database: %s", error)

    def close(self) -> None:
        self.celery.close()
        super().close()


def connect(settings: Settings) -> Dispatcher:
    database = Database(settings)
    if settings.redis_url:
        return CeleryDispatcher(database, settings.redis_url)
    return Dispatcher(database)


def _celery(redis_url: str) -> "Celery":
    from celery import Celery

    app = Celery("claimlight", broker=redis_url, set_as_current=False)
    app.conf.update(
        # Results and states are in the database; Celery shows a lost task as pending for ever.
        task_ignore_result=True,
        # A busy worker must not sit on messages that an idle one could take.
        worker_prefetch_multiplier=1,
        task_acks_late=True,
        # A worker outlives any restart of Redis.
        broker_connection_retry_on_startup=True,
        broker_connection_max_retries=None,
        # A request must not hang while Redis is down.
        broker_transport_options={"socket_connect_timeout": 2, "max_retries": 0},
        worker_enable_remote_control=False,
    )
    return app
