"""The demo feed. It holds nothing private, so it needs no sign-in."""

from flask import Blueprint, render_template

from claimlight.errors import NotFoundError
from claimlight_server import demo
from claimlight_server.console.access import visitor
from claimlight_server.context import context

blueprint = Blueprint("demo", __name__)


@blueprint.get("/demo")
def feed() -> str:
    if not context().demo:
        raise NotFoundError("The demo is off. Start the server with `claimlight serve --demo`.")
    return render_template("demo.html", visitor=visitor(), posts=demo.posts())
