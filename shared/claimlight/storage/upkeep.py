"""What keeps storage true without anyone asking: orphaned jobs resume, and old reading expires."""

from datetime import timedelta

from sqlalchemy import delete, select, update
from sqlalchemy.orm import Session

from claimlight.records import CheckState
from claimlight.storage import jobs
from claimlight.storage.jobs import Kind, Priority, State
from claimlight.storage.tables import CheckRow, JobRow, PostRow, TokenRow, now


def retry_or_fail(session: Session, job: JobRow, error: str) -> None:
    """Queue a job again, or, once it has had its tries, fail it where its user will see."""
    if job.attempts < jobs.MAX_ATTEMPTS:
        jobs.requeue(session, job)
        return
    jobs.settle(job, error)
    if job.kind == Kind.SPOT:
        session.execute(update(PostRow).filter_by(id=job.subject).values(error=error))
    elif job.kind == Kind.CHECK:
        failed = update(CheckRow).filter_by(id=job.subject)
        session.execute(failed.values(state=CheckState.FAILED, error=error))


def resume_orphans(session: Session) -> None:
    for job in jobs.orphans(session):
        retry_or_fail(session, job, "The worker stopped each time it tried this.")
    jobs.remind(session)


def resume_deferred(session: Session, backlog: int) -> None:
    """Once the workers are idle, queue some of the checks that a backlog put off, newest first."""
    if jobs.count_open(session, Kind.CHECK):
        return
    deferred = select(CheckRow).filter_by(state=CheckState.DEFERRED)
    newest = deferred.order_by(CheckRow.created_at.desc()).limit(max(backlog // 4, 1))
    for check in session.scalars(newest.with_for_update(skip_locked=True)).all():
        check.state = CheckState.PENDING
        jobs.add(session, Kind.CHECK, check.id, Priority.BULK)


def expire(session: Session, retention_days: float) -> None:
    """Delete posts that were only browsed, with their claims and checks."""
    before = now() - timedelta(days=retention_days)
    browsed = delete(PostRow).filter_by(asked=False, shared=False)
    session.execute(browsed.where(PostRow.created_at < before))
    settled = delete(JobRow).where(JobRow.state.in_([State.DONE, State.FAILED]))
    session.execute(settled.where(JobRow.created_at < before))
    session.execute(delete(TokenRow).where(TokenRow.expires_at < now()))
