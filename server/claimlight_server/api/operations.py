"""Declares an API route once, for its access check, its validation and the OpenAPI document."""

import json
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, get_type_hints

from flask import Response, request
from pydantic import BaseModel, ValidationError
from werkzeug.exceptions import Forbidden, Unauthorized

from claimlight.errors import InputError
from claimlight.inputs import describe
from claimlight.storage import tokens
from claimlight.storage.tokens import Identity, Purpose, Role
from claimlight.text import storable
from claimlight_server.context import context

View = Callable[..., BaseModel]


@dataclass(eq=False)
class Operation:
    """A view whose `who`, `body` and `query` arguments are filled in, and whose reply is a record.

    With no role, the view checks the bearer's secret itself.
    """

    view: View
    status: int
    role: Role | None

    def __post_init__(self) -> None:
        self.__name__ = self.view.__name__
        self.hints = get_type_hints(self.view)

    def __call__(self, **path: str) -> Response:
        arguments: dict[str, Any] = {name: storable(value) for name, value in path.items()}
        if self.role:
            arguments["who"] = _authorised(self.role)
        try:
            if "query" in self.hints:
                arguments["query"] = self.hints["query"].model_validate(request.args.to_dict())
            if "body" in self.hints:
                arguments["body"] = self.hints["body"].model_validate(_body())
        except ValidationError as error:
            raise InputError(f"The request cannot be used: {describe(error)}.") from error
        reply = self.view(**arguments)
        return Response(reply.model_dump_json(), self.status, content_type="application/json")


def operation(status: int = 200, role: Role | None = Role.MEMBER) -> Callable[[View], Operation]:
    return lambda view: Operation(view, status, role)


def bearer() -> str:
    scheme, _, secret = request.headers.get("Authorization", "").partition(" ")
    if scheme.lower() != "bearer" or not secret.strip():
        raise Unauthorized(
            "Send a token as `Authorization: Bearer <token>`. `claimlight token create` makes one."
        )
    return secret.strip()


def _authorised(role: Role) -> Identity:
    secret = bearer()
    with context().dispatcher.database.read() as session:
        who = tokens.holder(session, secret, Purpose.API)
    if who is None:
        raise Unauthorized("This token is not known here, or has been revoked.")
    if not who.role.includes(role):
        raise Forbidden(f"This needs the {role} role, and this token has the {who.role} role.")
    return who


def _body() -> object:
    # pydantic's own parser refuses lone surrogates, which a browser's strings can hold.
    try:
        return json.loads(request.get_data())
    except (ValueError, RecursionError) as error:
        raise InputError(f"The request's body is not JSON: {error}.") from error
