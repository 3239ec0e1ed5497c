"""The `claimlight` command and the Python API: the one place that wires server and worker."""

from claimlight_app.api import Claimlight

__all__ = ["Claimlight"]
