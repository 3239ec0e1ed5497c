"""Job states. The database holds them all, so a lost message or a dead worker loses no work.

queued ──take──> running ──settle──> done | failed
   ^────sweep─────┘ (its lease ran out)
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from datetime import timedelta
from enum import IntEnum, StrEnum

from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from claimlight.storage.tables import JobRow, new_id, now

# With a sweep every few seconds, an orphaned job resumes well within a minute.
LEASE = timedelta(seconds=30)
MAX_ATTEMPTS = 3
_ANNOUNCED = "announce"


class Queue(StrEnum):
    """Spotting has workers of its own, so that it never waits behind a check."""

    SPOT = "spot"
    CHECK = "check"


class Kind(StrEnum):
    SPOT = "spot"
    CHECK = "check"
    INDEX = "index"

    @property
    def queue(self) -> Queue:
        return Queue.SPOT if self is Kind.SPOT else Queue.CHECK


class State(StrEnum):
    QUEUED = "queued"
    RUNNING = "running"
    DONE = "done"
    FAILED = "failed"


class Priority(IntEnum):
    """Lower goes first."""

    DEMO_LIBRARY = 0
    ASKED = 1
    BROWSED = 2
    BULK = 3


_BATCH = {Kind.SPOT: 32, Kind.CHECK: 1, Kind.INDEX: 32}
_OPEN = (State.QUEUED, State.RUNNING)


@dataclass(frozen=True)
class Lease:
    """Jobs of one kind that one worker holds: each job's id, with the id of what it is about."""

    key: str
    kind: Kind
    subjects: dict[int, str]


def add(session: Session, kind: Kind, subject: str, priority: Priority) -> None:
    session.add(
        JobRow(
            kind=kind,
            queue=kind.queue,
            subject=subject,
            state=State.QUEUED,
            priority=priority,
            due_at=now() + LEASE,
        )
    )
    _announce(session, kind.queue)


def announcements(session: Session) -> set[Queue]:
    """The queues that this transaction has put work in."""
    return set(session.info.get(_ANNOUNCED, ()))


def remind(session: Session) -> None:
    """Announce again each queue where a job has waited long: its message may have been lost."""
    stale = select(JobRow.queue).where(JobRow.state == State.QUEUED, JobRow.due_at < now())
    for queue in session.scalars(stale.distinct()):
        _announce(session, Queue(queue))


def hurry(session: Session, subject: str) -> None:
    waiting = update(JobRow).where(JobRow.subject == subject, JobRow.state == State.QUEUED)
    session.execute(waiting.values(priority=Priority.ASKED))


def count_open(session: Session, kind: Kind) -> int:
    query = select(func.count()).where(JobRow.state.in_(_OPEN), JobRow.kind == kind)
    return session.scalar(query) or 0


def any_queued(session: Session, kinds: Collection[Kind]) -> bool:
    query = select(JobRow.id).where(JobRow.state == State.QUEUED, JobRow.kind.in_(kinds))
    return session.scalar(query.limit(1)) is not None


def take(session: Session, kinds: Collection[Kind]) -> Lease | None:
    """Lease the most urgent job, with others of its kind that can share its model calls."""
    waiting = (
        select(JobRow)
        .where(JobRow.state == State.QUEUED, JobRow.queue.in_({kind.queue for kind in kinds}))
        .order_by(JobRow.priority, JobRow.id)
        .with_for_update(skip_locked=True)
    )
    first = session.scalar(waiting.where(JobRow.kind.in_(kinds)).limit(1))
    if first is None:
        return None
    kind, key = Kind(first.kind), new_id()
    batch: Sequence[JobRow] = [first]
    # A job on its second try runs alone: if it was what went wrong, it fails alone.
    if not first.attempts:
        fresh = waiting.where(JobRow.kind == kind, JobRow.attempts == 0)
        batch = session.scalars(fresh.limit(_BATCH[kind])).all()
    for job in batch:
        job.state, job.lease, job.due_at = State.RUNNING, key, now() + LEASE
        job.attempts += 1
    # One message may stand for many jobs, so whoever takes some passes the word on.
    if any_queued(session, kinds):
        _announce(session, kind.queue)
    return Lease(key, kind, {job.id: job.subject for job in batch})


def extend(session: Session, lease: Lease) -> None:
    held = update(JobRow).where(JobRow.id.in_(lease.subjects), JobRow.lease == lease.key)
    session.execute(held.values(due_at=now() + LEASE))


def held(session: Session, lease: Lease) -> Sequence[JobRow]:
    """The lease's jobs that no other worker has taken over; only their results may be stored."""
    query = select(JobRow).where(JobRow.id.in_(lease.subjects), JobRow.lease == lease.key)
    return session.scalars(query.with_for_update()).all()


def orphans(session: Session) -> Sequence[JobRow]:
    query = select(JobRow).where(JobRow.state == State.RUNNING, JobRow.due_at < now())
    return session.scalars(query.with_for_update(skip_locked=True)).all()


def settle(job: JobRow, error: str | None = None) -> None:
    job.state, job.lease, job.error = State.FAILED if error else State.DONE, None, error


def requeue(session: Session, job: JobRow) -> None:
    job.state, job.lease, job.due_at = State.QUEUED, None, now() + LEASE
    _announce(session, Queue(job.queue))


def _announce(session: Session, queue: Queue) -> None:
    session.info.setdefault(_ANNOUNCED, set()).add(queue)
