"""Runs the server or the workers until they are told to stop."""

import logging
import signal
import socket
import threading
import time
from collections.abc import Callable, Sequence
from contextlib import closing

from waitress.server import create_server

from claimlight.dispatch import connect
from claimlight.errors import ClaimlightError, InputError
from claimlight.settings import Settings
from claimlight.storage import tokens
from claimlight.storage.jobs import Queue
from claimlight.storage.tokens import Purpose, Role
from claimlight.sweeper import sweeping
from claimlight_app.extension import extension_origin, write_extension
from claimlight_app.workers import Workers
from claimlight_server import demo as fiction
from claimlight_server.app import create_app
from claimlight_server.context import Context

log = logging.getLogger(__name__)

OWNER = "owner"
_THREADS = 8
_EVERY_ADDRESS = ("0.0.0.0", "::")


def serve(settings: Settings, say: Callable[[str], None], *, demo: bool) -> None:
    """With a broker the workers run elsewhere; without one they are this process's children."""
    _stop_on_terminate()
    with _listen(settings) as listener, closing(connect(settings)) as dispatcher:
        host = "127.0.0.1" if settings.host in _EVERY_ADDRESS else settings.host
        local = f"http://{f'[{host}]' if ':' in host else host}:{listener.getsockname()[1]}"
        url = (settings.public_url or local).rstrip("/")
        folder = settings.home / "extension"
        try:
            write_extension(folder, server=url)
        except InputError as error:
            log.warning("%s", error)
        if demo:
            with dispatcher.write() as session:
                fiction.stock_library(session)
        shown = None if settings.public_url else folder
        app = create_app(Context(settings, dispatcher, extension_origin(), shown, demo))
        queues = [] if settings.redis_url else list(Queue)
        say("Loading the models…" if queues else "Jobs go to Redis: run `claimlight worker` too.")
        with Workers(settings, queues) as workers, sweeping(dispatcher, settings):
            server = create_server(app, sockets=[listener], threads=_THREADS)
            threading.Thread(target=server.run, daemon=True).start()
            with dispatcher.write() as session:
                owner = tokens.identity(session, OWNER, Role.ADMIN)
                code = tokens.issue(session, owner, Purpose.SIGN_IN)
            say(f"Claimlight is running. Sign in with this link:\n\n  {url}/signin/{code}\n")
            say("Press Ctrl+C to stop.")
            _supervise(workers)


def work(settings: Settings, queues: Sequence[Queue], say: Callable[[str], None]) -> None:
    _stop_on_terminate()
    with (
        closing(connect(settings)) as dispatcher,
        Workers(settings, queues) as workers,
        sweeping(dispatcher, settings),
    ):
        say(f"Working on: {', '.join(queues)}. Press Ctrl+C to stop.")
        _supervise(workers)


def _listen(settings: Settings) -> socket.socket:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        return socket.create_server((settings.host, settings.port), family=family)
    except OSError as error:
        raise ClaimlightError(
            f"Could not listen on {settings.host}, port {settings.port}: {error.strerror}. "
            "Is Claimlight already running? --port chooses another port."
        ) from error


def _stop_on_terminate() -> None:
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def _supervise(workers: Workers) -> None:
    try:
        while True:
            time.sleep(1)
            workers.revive()
    except KeyboardInterrupt:
        return
