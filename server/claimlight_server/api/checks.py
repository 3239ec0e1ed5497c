"""Routes for asking for a check, and for editing one."""

from flask import Blueprint

from claimlight.inputs import Edit
from claimlight.records import Post, StoredCheck
from claimlight.storage import checks as stored_checks
from claimlight.storage import posts as stored_posts
from claimlight.storage.tokens import Identity
from claimlight_server.api.operations import operation
from claimlight_server.context import context
from claimlight_server.services import checks

blueprint = Blueprint("checks", __name__)


@blueprint.post("/claims/<claim_id>/check")
@operation(202)
def check_claim(who: Identity, claim_id: str) -> Post:
    """Check a claim now, or check it again. This keeps its post."""
    with context().dispatcher.write() as session:
        return stored_posts.as_record(checks.ask(session, who, claim_id), who.user_id)


@blueprint.get("/checks/<check_id>")
@operation()
def get_check(who: Identity, check_id: str) -> StoredCheck:
    """A check, finished or not."""
    with context().dispatcher.database.read() as session:
        return stored_checks.as_record(checks.visible(session, who, check_id))


@blueprint.post("/checks/<check_id>/rechecks")
@operation(202)
def edit_check(who: Identity, check_id: str, body: Edit) -> StoredCheck:
    """Strike passages, add your own, or reword the claim. The result is a new check beside the
    old one, which only you can see."""
    with context().dispatcher.write() as session:
        return stored_checks.as_record(checks.recheck(session, who, check_id, body))
