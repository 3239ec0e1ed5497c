"""Every error as problem+json (RFC 9457), or as a page for a person at the console."""

import logging
from http import HTTPStatus

from flask import Flask, Response, render_template, request
from pydantic import BaseModel
from sqlalchemy.exc import OperationalError
from werkzeug.exceptions import HTTPException

from claimlight.errors import ConflictError, InputError, NotFoundError

log = logging.getLogger(__name__)

MEDIA_TYPE = "application/problem+json"
_STATUSES = {InputError: 400, NotFoundError: 404, ConflictError: 409}
_FOR_PROGRAMS = ("/api/", "/healthz", "/openapi.json")


class Problem(BaseModel):
    type: str = "about:blank"
    title: str
    status: int
    detail: str


def install(app: Flask) -> None:
    for kind in _STATUSES:
        app.register_error_handler(kind, lambda error: _reply(_STATUSES[type(error)], str(error)))
    app.register_error_handler(OperationalError, _database_down)
    # Flask logs any other exception and passes it here as a 500.
    app.register_error_handler(HTTPException, _from_http)


def _database_down(error: OperationalError) -> Response:
    log.error("The database cannot be reached: %s", error.orig)
    return _reply(503, "The database cannot be reached. Nothing was changed; try again shortly.")


def _from_http(error: HTTPException) -> Response:
    response = _reply(error.code or 500, error.description or "")
    response.headers.update((name, value) for name, value in error.get_headers() if name == "Allow")
    return response


def _reply(status: int, detail: str) -> Response:
    problem = Problem(title=HTTPStatus(status).phrase, status=status, detail=detail)
    if not request.path.startswith(_FOR_PROGRAMS):
        return Response(render_template("problem.html", problem=problem), status)
    response = Response(problem.model_dump_json(), status, content_type=MEDIA_TYPE)
    if status == HTTPStatus.UNAUTHORIZED:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response
