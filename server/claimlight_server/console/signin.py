"""Signing in, by the link that `serve` prints or with a token, and signing out."""

import re

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response
from werkzeug.exceptions import Forbidden

from claimlight.storage import tokens
from claimlight.storage.tokens import Purpose
from claimlight_server.console import access
from claimlight_server.context import context
from claimlight_server.services import accounts

blueprint = Blueprint("signin", __name__)


@blueprint.get("/signin/<code>")
def by_link(code: str) -> Response:
    with context().dispatcher.write() as session:
        secret = accounts.exchange(session, code, Purpose.SIGN_IN, Purpose.SESSION)
    if secret:
        return access.remember(redirect("/", 303), secret)
    if access.visitor():
        return redirect("/", 303)
    return _page("That link has been used, or is more than a day old.")


@blueprint.get("/signin")
def form() -> Response:
    return _page()


@blueprint.post("/signin")
def by_token() -> Response:
    # Another site must not sign a reader in as someone else, to whom their posts would then go.
    if request.headers.get("Sec-Fetch-Site", "same-origin") != "same-origin":
        raise Forbidden("Sign in from this server's own page.")
    with context().dispatcher.write() as session:
        who = tokens.holder(session, request.form.get("token", "").strip(), Purpose.API)
        if who is None:
            return _page("That token is not known here, or has been revoked.")
        secret = tokens.issue(session, who, Purpose.SESSION)
    wanted = request.args.get("next", "")
    return access.remember(
        redirect(wanted if re.fullmatch(r"(/\w+)+", wanted) else "/", 303), secret
    )


@blueprint.post("/signout")
def sign_out() -> Response:
    access.signed_in()
    with context().dispatcher.write() as session:
        tokens.spend(session, request.cookies[access.cookie_name()], Purpose.SESSION)
    response = redirect(url_for(".form"), 303)
    response.delete_cookie(access.cookie_name())
    return response


def _page(error: str | None = None) -> Response:
    page = render_template("signin.html", error=error)
    return Response(page, 401 if error else 200, mimetype="text/html")
