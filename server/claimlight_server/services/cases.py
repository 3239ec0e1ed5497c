"""Flags and decisions. Copies of a claim share one case, so they need one decision."""

from typing import Annotated, Literal

from pydantic import BaseModel, Field, StrictInt
from sqlalchemy import func, select, update
from sqlalchemy.orm import Session

from claimlight.errors import ConflictError, InputError, NotFoundError
from claimlight.inputs import Label, Text, Words
from claimlight.storage import checks
from claimlight.storage.database import insert_new
from claimlight.storage.jobs import Priority
from claimlight.storage.tables import CaseRow, ClaimRow, DecisionRow, FlagRow, PostRow
from claimlight.storage.tokens import Identity
from claimlight.text import digest
from claimlight_server.services import posts

_OPEN, _DECIDED = "open", "decided"


class Flag(BaseModel):
    post_id: Text
    claim: StrictInt | Text | None = Field(
        None, description="A claim's index or id; by default the worthiest."
    )
    note: Label = None


class Decision(BaseModel):
    version: Annotated[StrictInt, Field(ge=0, lt=2**31)]
    outcome: Literal["accurate", "false", "misleading", "unproven", "dismissed"]
    reason: Words


class Case(BaseModel):
    id: str
    version: int
    status: str = Field(description="open or decided.")
    claim: str
    outcome: str | None
    post_count: int
    post_ids: list[str]


def flag(session: Session, who: Identity, given: Flag) -> Case:
    post = posts.one(session, who, given.post_id)
    if not post.spotted:
        raise ConflictError("This post's claims are not known yet. Flag it again in a moment.")
    claim = _chosen(post, given.claim)
    key = claim.group_key if claim else digest("post", post.id)
    text = claim.text if claim else post.text
    is_new = insert_new(session, CaseRow, group_key=key, claim=text, status=_OPEN)
    case = session.scalars(select(CaseRow).filter_by(group_key=key).with_for_update()).one()
    known = session.scalar(
        select(func.count()).where(FlagRow.case_id == case.id, FlagRow.post_id == post.id)
    )
    insert_new(
        session, FlagRow, case_id=case.id, post_id=post.id, user_id=who.user_id, note=given.note
    )
    if not (is_new or known):
        case.version += 1
    post.shared = True
    if claim:
        checks.request(session, claim, Priority.ASKED, 0)
    return _records(session, [case])[0]


def listing(session: Session) -> list[Case]:
    rows = session.scalars(select(CaseRow).order_by(CaseRow.created_at)).all()
    return sorted(_records(session, list(rows)), key=lambda c: (c.status != _OPEN, -c.post_count))


def decide(session: Session, who: Identity, case_id: str, given: Decision) -> Case:
    if not (case := session.get(CaseRow, case_id)):
        raise NotFoundError("There is no such case.")
    unchanged = update(CaseRow).filter_by(id=case_id, version=given.version)
    decided = unchanged.values(status=_DECIDED, outcome=given.outcome, version=given.version + 1)
    if not session.scalar(decided.returning(CaseRow.id)):
        raise ConflictError("This case has changed since you read it. Read it again.")
    session.add(
        DecisionRow(
            case_id=case_id, user_id=who.user_id, outcome=given.outcome, reason=given.reason
        )
    )
    return _records(session, [case])[0]


def _chosen(post: PostRow, named: int | str | None) -> ClaimRow | None:
    if named is None:
        return max(post.claims, key=lambda claim: claim.worthiness, default=None)
    for index, claim in enumerate(post.claims):
        if named in (index, claim.id):
            return claim
    raise InputError("This post has no such claim.")


def _records(session: Session, cases: list[CaseRow]) -> list[Case]:
    query = select(FlagRow.case_id, FlagRow.post_id).order_by(FlagRow.created_at)
    if len(cases) == 1:
        query = query.filter_by(case_id=cases[0].id)
    flagged: dict[str, dict[str, None]] = {}
    for case_id, post_id in session.execute(query):
        flagged.setdefault(case_id, {})[post_id] = None
    return [
        Case(
            id=case.id,
            version=case.version,
            status=case.status,
            claim=case.claim,
            outcome=case.outcome,
            post_count=len(flagged.get(case.id, ())),
            post_ids=list(flagged.get(case.id, ())),
        )
        for case in cases
    ]
