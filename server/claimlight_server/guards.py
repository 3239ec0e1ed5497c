"""Any web page can send requests to localhost: these are the checks and headers that every
request gets."""

from urllib.parse import urlsplit

from flask import Flask, Response, request
from werkzeug.exceptions import BadRequest

from claimlight.settings import variable
from claimlight_server.context import context

_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; base-uri 'none'; object-src 'none'; "
    "form-action 'self'; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    # A source that a reader opens must not learn which report they came from.
    "Referrer-Policy": "same-origin",
}


def install(app: Flask) -> None:
    app.before_request(_require_own_host)
    app.after_request(_add_headers)


def _require_own_host() -> None:
    """A page that points its own name at this machine still sends that name."""
    settings = context().settings
    allowed = {*_LOOPBACK, settings.host, urlsplit(settings.public_url or "").hostname}
    try:
        host = urlsplit(f"//{request.headers.get('Host', '')}").hostname
    except ValueError:
        host = None
    if not host or host not in allowed:
        raise BadRequest(
            f"This server does not answer to that host name. Set {variable('public_url')} to the "
            "address that people use."
        )


def _add_headers(response: Response) -> Response:
    response.headers.update(_HEADERS)
    response.headers.setdefault("Cache-Control", "no-store")
    return response
