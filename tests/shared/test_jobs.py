from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from sqlalchemy import select, update

from claimlight.storage import jobs, upkeep
from claimlight.storage.jobs import Kind, Priority
from claimlight.storage.tables import JobRow, now

pytestmark = pytest.mark.parametrize("settings", ["sqlite", "postgresql"], indirect=True)


def add(dispatcher, *subjects, kind=Kind.CHECK, priority=Priority.BROWSED):
    with dispatcher.write() as session:
        for subject in subjects:
            jobs.add(session, kind, subject, priority)


def take(dispatcher, kind=Kind.CHECK):
    with dispatcher.write() as session:
        return jobs.take(session, [kind])


def lose_the_worker(dispatcher):
    with dispatcher.write() as session:
        session.execute(update(JobRow).values(due_at=now() - timedelta(seconds=1)))
        upkeep.resume_orphans(session)


def test_what_a_person_asked_for_goes_first(dispatcher):
    add(dispatcher, "browsed")
    add(dispatcher, "asked", priority=Priority.ASKED)
    assert [*take(dispatcher).subjects.values()] == ["asked"]


def test_no_two_workers_take_one_job(dispatcher):
    subjects = [str(number) for number in range(24)]
    add(dispatcher, *subjects)
    with ThreadPoolExecutor(6) as pool:
        leases = list(pool.map(lambda _: take(dispatcher), subjects))
    assert sorted(name for lease in leases for name in lease.subjects.values()) == sorted(subjects)


def test_an_orphan_resumes_and_its_old_worker_cannot_store_a_result(dispatcher):
    add(dispatcher, "claim")
    first = take(dispatcher)
    assert take(dispatcher) is None
    lose_the_worker(dispatcher)
    second = take(dispatcher)
    with dispatcher.write() as session:
        assert (len(jobs.held(session, first)), len(jobs.held(session, second))) == (0, 1)


def test_a_job_that_keeps_killing_its_worker_fails_in_the_end(dispatcher):
    add(dispatcher, "poison")
    for _ in range(jobs.MAX_ATTEMPTS):
        assert take(dispatcher)
        lose_the_worker(dispatcher)
    assert take(dispatcher) is None
    with dispatcher.database.read() as session:
        assert session.scalar(select(JobRow.state)) == "failed"


def test_a_batch_that_went_wrong_is_retried_one_job_at_a_time(dispatcher):
    add(dispatcher, "a", "b", kind=Kind.SPOT)
    assert len(take(dispatcher, Kind.SPOT).subjects) == 2
    lose_the_worker(dispatcher)
    assert len(take(dispatcher, Kind.SPOT).subjects) == 1
