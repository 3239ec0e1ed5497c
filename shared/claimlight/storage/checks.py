"""Stored checks: asking for one, recording its result, and reusing a recent one."""

from datetime import timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from claimlight.records import Check, CheckState, StoredCheck
from claimlight.storage import jobs
from claimlight.storage.jobs import Kind, Priority
from claimlight.storage.tables import CheckRow, ClaimRow, new_id, now


def own(claim: ClaimRow) -> CheckRow | None:
    """The claim's latest unedited check."""
    return next((check for check in reversed(claim.checks) if check.parent_id is None), None)


def request(
    session: Session, claim: ClaimRow, priority: Priority, backlog: int, *, again: bool = False
) -> None:
    """Queue a claim's check unless it has one. Under a backlog, a browsed post's is deferred.

    With `again` a finished check gets a successor; it and its edits stay stored.
    """
    check = own(claim)
    if check and check.state == CheckState.PENDING:
        if priority is Priority.ASKED:
            jobs.hurry(session, check.id)
        return
    if check and check.state == CheckState.DONE and not again:
        return
    wait = priority is Priority.BROWSED and jobs.count_open(session, Kind.CHECK) >= backlog
    if check is None or check.state == CheckState.DONE:
        check = CheckRow(id=new_id(), claim=claim)
        session.add(check)
    check.state, check.error = CheckState.DEFERRED if wait else CheckState.PENDING, None
    if not wait:
        jobs.add(session, Kind.CHECK, check.id, priority)


def record(session: Session, check_id: str, result: Check, cache_key: str | None) -> None:
    if check := session.get(CheckRow, check_id):
        check.state, check.finished_at = CheckState.DONE, now()
        check.result, check.cache_key = result.model_dump(mode="json"), cache_key


def reusable(session: Session, cache_key: str, hours: float) -> Check | None:
    recent = CheckRow.finished_at > now() - timedelta(hours=hours)
    query = select(CheckRow.result).filter_by(cache_key=cache_key).where(recent)
    result = session.scalar(query.order_by(CheckRow.finished_at.desc()))
    return Check.model_validate(result) if result else None


def as_record(row: CheckRow) -> StoredCheck:
    return StoredCheck(
        id=row.id,
        state=CheckState(row.state),
        parent_id=row.parent_id,
        check=Check.model_validate(row.result) if row.result else None,
        error=row.error,
    )
