import subprocess

import httpx
import psutil

from claimlight_server import demo
from support.calls import WARD
from support.programs import COMMAND


def test_the_printed_link_signs_in(served):
    with httpx.Client(follow_redirects=True) as browser:
        home = browser.get(served.printed_link())
    assert str(served.home / "extension") in home.text
    assert (served.home / "extension" / "manifest.json").exists()


def test_the_demo_shows_every_verdict_and_leaves_chatter_alone(served):
    posts = served.finished(served.send(*(post.text for post in demo.posts()), platform="demo"))
    verdicts = [[c["check"]["verdict"] for c in post["claims"] if c["check"]] for post in posts]
    assert verdicts[:7] == [["refuted"], [], ["supported"], ["conflicting"], ["unverified"], [], []]


def test_a_port_in_use_is_explained(served):
    command = [*COMMAND, "serve", "--port", str(served.port)]
    result = subprocess.run(command, env=served.environment, capture_output=True, text=True)
    assert result.returncode == 1
    assert "already running" in result.stderr


def test_workers_that_die_are_replaced(served):
    children = psutil.Process(served.server.process.pid).children()
    workers = [child for child in children if "spawn_main" in " ".join(child.cmdline())]
    assert len(workers) == 2
    for worker in workers:
        worker.kill()
    [post] = served.finished(served.send(WARD, url="https://a.example/after-a-crash"))
    assert post["claims"][0]["check"]["verdict"] == "refuted"
