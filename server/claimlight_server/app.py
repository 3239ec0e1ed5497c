"""The app factory."""

import mimetypes

from flask import Flask
from flask_cors import CORS

from claimlight_server import guards, problems
from claimlight_server.api import accounts, cases, checks, meta, posts
from claimlight_server.console import demo, home, report, signin
from claimlight_server.context import KEY, Context

MAX_REQUEST_BYTES = 16 * 2**20


def create_app(context: Context) -> Flask:
    # Windows often registers scripts as text/plain, which a browser refuses to run as a module.
    mimetypes.add_type("text/javascript", ".js")
    app = Flask(__name__, static_folder="console/static", template_folder="console/templates")
    app.extensions[KEY] = context
    app.config.update(MAX_CONTENT_LENGTH=MAX_REQUEST_BYTES, MAX_FORM_MEMORY_SIZE=MAX_REQUEST_BYTES)
    app.jinja_options = {"trim_blocks": True, "lstrip_blocks": True}
    guards.install(app)
    problems.install(app)
    CORS(
        app,
        resources=["^/api/", "^/healthz$"],
        origins=[context.extension_origin, *context.settings.extension_origins],
        allow_headers=["Authorization", "Content-Type"],
        always_send=False,
    )
    for routes in (accounts, posts, checks, cases):
        app.register_blueprint(routes.blueprint, url_prefix="/api/v1")
    for pages in (meta, signin, home, report, demo):
        app.register_blueprint(pages.blueprint)
    return app
