"""A post's full report, with forms to check a claim again or to edit its check."""

from flask import Blueprint, redirect, render_template, request, url_for
from pydantic import ValidationError
from werkzeug import Response

from claimlight.errors import InputError
from claimlight.inputs import Edit, describe
from claimlight.records import CheckState, PostState
from claimlight.storage.posts import as_record
from claimlight.text import storable
from claimlight_server.console import marks
from claimlight_server.console.access import signed_in
from claimlight_server.context import context
from claimlight_server.services import checks, posts

blueprint = Blueprint("report", __name__)


@blueprint.get("/posts/<post_id>")
def page(post_id: str) -> str:
    visitor = signed_in()
    with context().dispatcher.database.read() as session:
        post = as_record(posts.one(session, visitor.who, storable(post_id)), visitor.who.user_id)
    edits = [edit.state for claim in post.claims for edit in claim.rechecks]
    working = post.state in (PostState.QUEUED, PostState.SPOTTED) or CheckState.PENDING in edits
    return render_template("report.html", visitor=visitor, post=post, working=working, marks=marks)


@blueprint.post("/claims/<claim_id>/check")
def ask(claim_id: str) -> Response:
    who = signed_in().who
    with context().dispatcher.write() as session:
        post_id = checks.ask(session, who, storable(claim_id)).id
    return redirect(url_for(".page", post_id=post_id), 303)


@blueprint.post("/checks/<check_id>/rechecks")
def edit(check_id: str) -> Response:
    who, form = signed_in().who, request.form
    wording, added = form.get("claim", "").strip(), form.get("add", "").strip()
    try:
        changes = Edit.model_validate(
            {
                "claim": wording if wording != form.get("earlier", "").strip() else None,
                "strike": form.getlist("strike", int),
                "add": [{"text": added, "url": form.get("url")}] if added else [],
            }
        )
    except ValidationError as error:
        raise InputError(f"This edit cannot be used: {describe(error)}.") from error
    with context().dispatcher.write() as session:
        earlier = checks.visible(session, who, storable(check_id))
        row = checks.recheck(session, who, earlier.id, changes)
        post_id = earlier.claim.post_id
    return redirect(url_for(".page", post_id=post_id, _anchor=row.id), 303)
