"""Who is at the console, and whether a form came from one of its pages."""

import hmac
from typing import NamedTuple

from flask import abort, redirect, request, url_for
from werkzeug import Response
from werkzeug.exceptions import Forbidden

from claimlight.storage import tokens
from claimlight.storage.tokens import Identity, Purpose
from claimlight.text import digest
from claimlight_server.context import context


class Visitor(NamedTuple):
    who: Identity
    csrf: str


def cookie_name() -> str:
    # Cookies take no account of ports, and one machine may run two servers.
    return f"claimlight_{digest(str(context().settings.home))[:8]}"


def visitor() -> Visitor | None:
    secret = request.cookies.get(cookie_name(), "")
    with context().dispatcher.database.read() as session:
        who = tokens.holder(session, secret, Purpose.SESSION)
    return Visitor(who, digest("csrf", secret)) if who else None


def signed_in() -> Visitor:
    """The visitor; anyone else is sent to sign in. A form must carry the page's secret."""
    found = visitor()
    if found is None:
        wanted = request.path if request.method == "GET" and request.path != "/" else None
        abort(redirect(url_for("signin.form", next=wanted), 303))
    sent = request.form.get("csrf", "")
    if request.method == "POST" and not hmac.compare_digest(digest(sent), digest(found.csrf)):
        raise Forbidden("This form is out of date. Go back, reload the page and send it again.")
    return found


def remember(response: Response, secret: str) -> Response:
    response.set_cookie(
        cookie_name(),
        secret,
        max_age=tokens.LIFETIMES[Purpose.SESSION],
        httponly=True,
        samesite="Lax",
        secure=(context().settings.public_url or "").startswith("https:"),
    )
    return response
