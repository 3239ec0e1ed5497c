"""The large size: a real broker, a real Celery worker and PostgreSQL."""

from contextlib import ExitStack

import pytest

from support.calls import TRAM, WARD
from support.programs import Background
from support.served import Served
from support.services import Redis


@pytest.fixture(scope="module")
def newsroom(tmp_path_factory, new_postgresql_database):
    home, redis = tmp_path_factory.mktemp("newsroom"), Redis()
    with ExitStack() as stack:
        redis.start()
        stack.callback(redis.stop)
        served = Served(home, database_url=new_postgresql_database(), redis_url=redis.url)
        served.start()
        stack.callback(served.stop)
        served.early = served.send(TRAM, WARD)
        stack.callback(
            Background(["worker"], served.environment, home / "worker.log", "Ctrl+C").stop
        )
        yield served, redis


def test_celery_gives_the_results_of_local_workers(newsroom, served):
    large, _ = newsroom
    local = served.finished(served.send(TRAM, WARD))
    for theirs, ours in zip(large.finished(large.early), local, strict=True):
        assert theirs["claims"][0]["check"]["verdict"] in ("supported", "refuted")
        for field in ("verdict", "interactions", "probabilities"):
            assert theirs["claims"][0]["check"][field] == ours["claims"][0]["check"][field]


def test_a_post_sent_while_redis_is_down_is_not_lost(newsroom):
    large, redis = newsroom
    redis.stop()
    ids = large.send("The River Ast has poisoned 40 swimmers.")
    redis.start()
    assert large.finished(ids)[0]["claims"][0]["check_state"] == "done"
