"""Checks that a person asks for or edits."""

from sqlalchemy import or_, select
from sqlalchemy.orm import Session

from claimlight.errors import ConflictError, InputError, NotFoundError
from claimlight.inputs import Edit
from claimlight.records import Check, CheckState
from claimlight.storage import checks, jobs
from claimlight.storage.jobs import Kind, Priority
from claimlight.storage.tables import CheckRow, ClaimRow, PostRow, new_id
from claimlight.storage.tokens import Identity
from claimlight_server.services.posts import seen_by


def ask(session: Session, who: Identity, claim_id: str) -> PostRow:
    query = select(PostRow).join(ClaimRow).where(ClaimRow.id == claim_id, seen_by(who))
    post = session.scalar(query.with_for_update(of=PostRow))
    if post is None:
        raise NotFoundError("There is no such claim, or its post has expired.")
    post.asked = True
    checks.request(session, session.get_one(ClaimRow, claim_id), Priority.ASKED, 0, again=True)
    return post


def visible(session: Session, who: Identity, check_id: str) -> CheckRow:
    unedited_or_own = or_(CheckRow.user_id.is_(None), CheckRow.user_id == who.user_id)
    query = select(CheckRow).join(ClaimRow).join(PostRow).where(seen_by(who), unedited_or_own)
    if not (row := session.scalar(query.where(CheckRow.id == check_id))):
        raise NotFoundError("There is no such check, or its post has expired.")
    return row


def recheck(session: Session, who: Identity, check_id: str, edit: Edit) -> CheckRow:
    earlier = visible(session, who, check_id)
    if earlier.state != CheckState.DONE:
        raise ConflictError("Only a finished check can be edited.")
    count = len(Check.model_validate(earlier.result).evidence)
    if beyond := [index for index in edit.strike if index >= count]:
        raise InputError(f"There is no passage at index {beyond[0]}: this check has {count}.")
    earlier.claim.post.asked = True
    row = CheckRow(
        id=new_id(),
        claim_id=earlier.claim_id,
        parent_id=earlier.id,
        user_id=who.user_id,
        edit=edit.model_dump(mode="json"),
        state=CheckState.PENDING,
    )
    session.add(row)
    jobs.add(session, Kind.CHECK, row.id, Priority.ASKED)
    return row
