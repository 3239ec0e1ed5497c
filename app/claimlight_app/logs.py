"""Warnings and errors go to stderr, alike in every process."""

import logging


def start_logging() -> None:
    logging.basicConfig(level=logging.WARNING, format="%(levelname)s: %(message)s")
    # bm25s turns its own debugging on, and waitress warns whenever a request has to wait.
    for handler in logging.getLogger().handlers:
        handler.setLevel(logging.WARNING)
    logging.getLogger("waitress.queue").setLevel(logging.ERROR)
