"""The two routes that need no token."""

from typing import Any

from flask import Blueprint, current_app
from sqlalchemy import text

from claimlight_server.api import openapi
from claimlight_server.context import context

blueprint = Blueprint("meta", __name__)


@blueprint.get("/healthz")
def health() -> dict[str, str]:
    with context().dispatcher.database.read() as session:
        session.execute(text("SELECT 1"))
    return {"status": "ok"}


@blueprint.get("/openapi.json")
def description() -> dict[str, Any]:
    return openapi.document(current_app)
