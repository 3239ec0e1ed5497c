"""Stored posts: recording what stages 1 and 2 found, and reading a post back as a record."""

from sqlalchemy.orm import Session

from claimlight.records import CheckState, Claim, NotChecked, Post, PostState, due_a_check
from claimlight.storage import checks
from claimlight.storage.jobs import Priority
from claimlight.storage.library import Shelf
from claimlight.storage.tables import ClaimRow, PostRow, new_id
from claimlight.text import digest, wording

_SPOTTED_FIELDS = {"text", "start", "end", "worthiness", "flagged", "reasons", "matches"}


def group_key(shelf: str, claim: str) -> str:
    """Equal for copies of a claim. A changed number, name or negation makes another group."""
    return digest(shelf, wording(claim))


def record_spotted(session: Session, post_id: str, spotted: Post, backlog: int) -> None:
    row = session.get(PostRow, post_id, with_for_update=True)
    if row is None or row.spotted:
        return
    row.spotted, row.worthiness, row.not_checked = True, spotted.worthiness, spotted.not_checked
    row.claims_left_out = spotted.claims_left_out
    session.add_all(
        ClaimRow(
            id=new_id(),
            post=row,
            group_key=group_key(row.shelf, claim.text),
            checks=[],
            **claim.model_dump(mode="json", include=_SPOTTED_FIELDS),
        )
        for claim in spotted.claims
    )
    request_checks(session, row, backlog)


def request_checks(session: Session, row: PostRow, backlog: int, *, again: bool = False) -> None:
    """Queue the checks that a post is due and does not have."""
    priority = Priority.ASKED if row.asked else Priority.BULK if row.shared else Priority.BROWSED
    due = {claim.id for claim in due_a_check(as_record(row, row.user_id).claims, asked=row.asked)}
    for claim in row.claims:
        if claim.id in due:
            checks.request(session, claim, priority, backlog, again=again)


def as_record(row: PostRow, reader_id: str) -> Post:
    claims = [_claim(claim, reader_id) for claim in row.claims]
    if not row.spotted:
        state = PostState.FAILED if row.error else PostState.QUEUED
    elif any(claim.check_state is CheckState.PENDING for claim in claims):
        state = PostState.SPOTTED
    else:
        state = PostState.DONE
    return Post(
        id=row.id,
        text=row.text,
        state=state,
        worthiness=row.worthiness,
        flagged=any(claim.flagged for claim in claims),
        not_checked=NotChecked(row.not_checked) if row.not_checked else None,
        claims=claims,
        claims_left_out=row.claims_left_out,
        url=row.url,
        platform=row.platform,
        author=row.author,
        fiction=row.shelf == Shelf.DEMO,
        error=row.error,
    )


def _claim(row: ClaimRow, reader_id: str) -> Claim:
    claim = Claim(id=row.id, **{name: getattr(row, name) for name in _SPOTTED_FIELDS})
    claim.rechecks = [checks.as_record(check) for check in row.checks if check.user_id == reader_id]
    if own := checks.own(row):
        stored = checks.as_record(own)
        claim.check_id, claim.check_state = stored.id, stored.state
        claim.check, claim.error = stored.check, stored.error
    return claim
