"""The home page: pair the extension, or paste a post."""

from flask import Blueprint, redirect, render_template, request, url_for
from werkzeug import Response

from claimlight.errors import InputError
from claimlight.inputs import NewPost
from claimlight.storage import shelves, tokens
from claimlight.storage.library import Shelf
from claimlight.storage.posts import as_record
from claimlight.storage.tokens import Purpose
from claimlight_server.console.access import signed_in
from claimlight_server.context import context
from claimlight_server.services import posts

blueprint = Blueprint("home", __name__)

_LISTED_POSTS = 8


@blueprint.get("/")
def page() -> str:
    visitor = signed_in()
    with context().dispatcher.write() as session:
        recent = posts.lately_asked(session, visitor.who, _LISTED_POSTS)
        return render_template(
            "home.html",
            visitor=visitor,
            server=context(),
            pairing_code=tokens.issue(session, visitor.who, Purpose.PAIRING),
            documents=shelves.count(session, Shelf.MAIN),
            recent=[as_record(row, visitor.who.user_id) for row in recent],
        )


@blueprint.post("/posts")
def paste() -> Response:
    visitor = signed_in()
    text = request.form.get("text", "").replace("\r\n", "\n")
    if not text.strip():
        raise InputError("Paste the text of a post first.")
    post = NewPost(text=text, platform=posts.DEMO_PLATFORM if "demo" in request.form else None)
    with context().dispatcher.write() as session:
        row = posts.submit(session, visitor.who, post, context().settings.backlog, asked=True)
    return redirect(url_for("report.page", post_id=row.id), 303)
