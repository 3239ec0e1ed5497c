"""Finding and running the programs that tests need."""

import os
import socket
import subprocess
import sys
import time
from pathlib import Path

import pytest

LIBRARY = Path(__file__).parent.parent / "fixtures" / "library.jsonl"
COMMAND = [sys.executable, "-m", "claimlight_app"]


def required(path, install):
    """Skips the test on a user's machine, and fails it in CI."""
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(f"This test needs {install}.")
    return str(path)


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


def eventually(probe, seconds=120):
    """The first true value of `probe`. The limit only keeps a broken test from hanging."""
    deadline = time.monotonic() + seconds
    while not (value := probe()):
        assert time.monotonic() < deadline, "It never happened."
        time.sleep(0.1)
    return value


class Background:
    """A `claimlight` command that keeps running, with its output in a file."""

    def __init__(self, arguments, environment, log, ready):
        self.log = log
        with log.open("w") as output:
            self.process = subprocess.Popen(
                [*COMMAND, *arguments], env=environment, stdout=output, stderr=subprocess.STDOUT
            )
        try:
            eventually(lambda: ready in self.output() or self.process.poll() is not None, 900)
            assert self.process.poll() is None, self.output()
        except BaseException:
            self.stop()
            raise

    def output(self):
        return self.log.read_text(encoding="utf-8", errors="replace")

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)
