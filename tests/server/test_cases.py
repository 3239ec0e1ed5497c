import pytest

from support.calls import WARD, send

pytestmark = pytest.mark.parametrize("settings", ["sqlite", "postgresql"], indirect=True)


def flag(client, post):
    return client.post("/api/v1/flags", json={"post_id": post["id"]}).json


def test_copies_share_a_case_and_a_negation_does_not(ada, client_of, work):
    texts = [WARD, f"{WARD.upper()} #news", WARD.replace("has", "has not"), "👍"]
    posts = [send(ada, text) for text in texts]
    work()
    for post in [*posts, posts[0]]:
        flag(ada, post)
    cases = client_of("mo", "moderator").get("/api/v1/cases").json["cases"]
    assert [case["post_count"] for case in cases] == [2, 1, 1]
    assert ada.get("/api/v1/cases").status_code == 403


def test_a_decision_on_a_case_that_has_changed_is_refused(ada, client_of, work):
    post = send(ada, WARD)
    work()
    case, moderator = flag(ada, post), client_of("mo", "moderator")
    path = f"/api/v1/cases/{case['id']}/decisions"
    decision = {"version": case["version"], "outcome": "false", "reason": "The ward is open."}
    decided = moderator.post(path, json=decision).json
    assert (decided["status"], decided["outcome"]) == ("decided", "false")
    assert moderator.post(path, json=decision).status_code == 409
