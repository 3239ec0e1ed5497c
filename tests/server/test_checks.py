import pytest

from claimlight.inputs import NewDocument
from claimlight.storage import library, upkeep
from claimlight.storage.library import Shelf
from support.calls import TRAM, WARD, fetch, send


@pytest.fixture
def checked(ada, work):
    def checked(text, **fields):
        post = send(ada, text, **fields)
        work()
        return fetch(ada, post)["claims"][0]

    return checked


@pytest.fixture
def edited(ada, work):
    def edited(claim, /, **edit):
        reply = ada.post(f"/api/v1/checks/{claim['check_id']}/rechecks", json=edit)
        assert (reply.status_code, reply.json["state"]) == (202, "pending")
        work()
        return ada.get(f"/api/v1/checks/{reply.json['id']}").json["check"]

    return edited


@pytest.fixture
def searches(runner, monkeypatch):
    """The claims that went through stages 3 to 5, and did not come from the cache."""
    seen, check = [], runner.pipeline.check
    monkeypatch.setattr(runner.pipeline, "check", lambda *a: seen.append(a[0]) or check(*a))
    return seen


def test_an_unflagged_sentence_is_checked_only_when_asked(ada, work, checked):
    claim = checked("I love my little garden so much")
    assert (claim["flagged"], claim["check_state"]) == (False, "skipped")
    post = ada.post(f"/api/v1/claims/{claim['id']}/check").json
    work()
    assert fetch(ada, post)["claims"][0]["check"]["verdict"] == "unverified"


@pytest.mark.parametrize("settings", ["sqlite", "postgresql"], indirect=True)
def test_striking_a_passage_gives_a_new_check_beside_the_old(ada, checked, edited):
    claim = checked(WARD)
    check = edited(claim, strike=[0])
    assert check["verdict"] == claim["check"]["evidence"][0]["without"]["verdict"] == "unverified"
    after = fetch(ada, send(ada, WARD))["claims"][0]
    assert after["check"] == claim["check"]
    assert [edit["check"] for edit in after["rechecks"]] == [check]


def test_a_users_own_passage_is_weighed(checked, edited):
    own = {"text": "The hospital in Quillon closed its maternity ward for good last week."}
    check = edited(checked(WARD), add=[own])
    assert (check["verdict"], check["evidence"][-1]["source"]) == ("conflicting", "user")


def test_a_reworded_claim_is_searched_for_afresh(checked, edited):
    check = edited(checked(WARD), claim=TRAM)
    assert (check["claim"], check["verdict"]) == (TRAM, "supported")


@pytest.mark.parametrize("edit", [{}, {"strike": [9]}, {"claim": " "}, {"add": [{"text": ""}]}])
def test_an_edit_that_means_nothing_is_refused(ada, checked, edit):
    path = f"/api/v1/checks/{checked(WARD)['check_id']}/rechecks"
    assert ada.post(path, json=edit).status_code == 400


def test_an_edit_is_private_on_a_shared_post(ada, client_of, checked, edited):
    edited(checked(WARD, collection="health"), strike=[0])
    assert fetch(client_of("bo"), send(ada, WARD))["claims"][0]["rechecks"] == []


def test_a_check_is_reused_until_the_library_changes(checked, searches, dispatcher, work):
    checked(TRAM, url="https://a.example/1")
    checked(TRAM, url="https://a.example/2")
    assert len(searches) == 1
    with dispatcher.write() as session:
        library.put(session, Shelf.MAIN, NewDocument(text="Tram fares rise in June."))
    work()
    checked(TRAM, url="https://a.example/3")
    assert len(searches) == 2


def test_checking_again_searches_again(ada, checked, searches, work):
    ada.post(f"/api/v1/claims/{checked(TRAM)['id']}/check")
    work()
    assert len(searches) == 2


def test_a_check_in_which_a_source_failed_is_not_reused(checked, searches, runner, wikipedia):
    changes = {"sources": ("library", "wikipedia"), "wikipedia_url": wikipedia.url}
    runner.pipeline.models.settings = runner.pipeline.models.settings.model_copy(update=changes)
    wikipedia.reply = 503, {}, ""
    assert checked(TRAM, url="https://a.example/1")["check"]["unreachable"] == ["Wikipedia"]
    wikipedia.reply = None
    assert checked(TRAM, url="https://a.example/2")["check"]["unreachable"] == []


def test_a_failed_check_is_no_result_and_can_be_retried(ada, checked, runner, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(runner.pipeline, "check", lambda *_: 1 / 0)
        claim = checked(TRAM)
    assert (claim["check_state"], claim["check"]) == ("failed", None)
    assert claim["error"]
    assert checked(TRAM)["check"]["verdict"] == "supported"


def test_a_backlog_defers_checks_but_never_highlights(ada, work, runner, dispatcher):
    models = runner.pipeline.models
    models.settings = models.settings.model_copy(update={"backlog": 1})
    posts = [send(ada, TRAM), send(ada, WARD)]
    work()
    claims = [fetch(ada, post)["claims"][0] for post in posts]
    assert [(c["flagged"], c["check_state"]) for c in claims] == [
        (True, "done"),
        (True, "deferred"),
    ]
    with dispatcher.write() as session:
        upkeep.resume_deferred(session, 1)
    work()
    assert fetch(ada, posts[1])["claims"][0]["check_state"] == "done"
