"""Routes about the caller."""

from flask import Blueprint
from pydantic import BaseModel
from werkzeug.exceptions import Unauthorized

from claimlight.storage.tokens import Identity, Purpose, Role
from claimlight_server.api.operations import bearer, operation
from claimlight_server.context import context
from claimlight_server.services import accounts

blueprint = Blueprint("accounts", __name__)


class Me(BaseModel):
    name: str
    role: Role


class Pairing(BaseModel):
    token: str


@blueprint.get("/me")
@operation()
def who_am_i(who: Identity) -> Me:
    """The token's user and role."""
    return Me(name=who.name, role=who.role)


@blueprint.post("/pairings")
@operation(201, role=None)
def pair() -> Pairing:
    """Exchange the one-time code on the console's home page, sent as the bearer, for a token."""
    code = bearer()
    with context().dispatcher.write() as session:
        token = accounts.exchange(session, code, Purpose.PAIRING, Purpose.API)
    if token is None:
        raise Unauthorized("This pairing code is used or too old. Reload the server's home page.")
    return Pairing(token=token)
