"""What the app was built with, for views to reach."""

from dataclasses import dataclass
from pathlib import Path

from flask import current_app

from claimlight.dispatch import Dispatcher
from claimlight.settings import Settings

KEY = "claimlight"


@dataclass(frozen=True)
class Context:
    settings: Settings
    dispatcher: Dispatcher
    extension_origin: str
    extension_folder: Path | None = None
    """Where a loadable copy of the extension lies on this machine."""
    demo: bool = False


def context() -> Context:
    found: Context = current_app.extensions[KEY]
    return found
