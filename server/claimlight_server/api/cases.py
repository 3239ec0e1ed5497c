"""Routes for flagging a post, and for deciding the case that a flag opens."""

from flask import Blueprint
from pydantic import BaseModel

from claimlight.storage.tokens import Identity, Role
from claimlight_server.api.operations import operation
from claimlight_server.context import context
from claimlight_server.services import cases
from claimlight_server.services.cases import Case, Decision, Flag

blueprint = Blueprint("cases", __name__)


class Cases(BaseModel):
    cases: list[Case]


@blueprint.post("/flags")
@operation(201)
def flag_post(who: Identity, body: Flag) -> Case:
    """Open or join the case of a claim. This keeps the post and shares it with the team."""
    with context().dispatcher.write() as session:
        return cases.flag(session, who, body)


@blueprint.get("/cases")
@operation(role=Role.MODERATOR)
def list_cases(who: Identity) -> Cases:
    """Every case: open ones first, then those with the most posts."""
    with context().dispatcher.database.read() as session:
        return Cases(cases=cases.listing(session))


@blueprint.post("/cases/<case_id>/decisions")
@operation(201, role=Role.MODERATOR)
def decide_case(who: Identity, case_id: str, body: Decision) -> Case:
    """Decide a case. The answer is 409 if it has changed since that version."""
    with context().dispatcher.write() as session:
        return cases.decide(session, who, case_id, body)
