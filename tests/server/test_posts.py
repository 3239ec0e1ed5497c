from datetime import timedelta

import pytest
from sqlalchemy import update

from claimlight.storage import upkeep
from claimlight.storage.jobs import Kind
from claimlight.storage.tables import PostRow, now
from support.calls import TRAM, WARD, fetch, send

both_databases = pytest.mark.parametrize("settings", ["sqlite", "postgresql"], indirect=True)


@both_databases
def test_results_arrive_in_stages(ada, work):
    post = send(ada, f"😡😡 {WARD} https://a.example/b")
    assert post["state"] == "queued"
    work(Kind.SPOT)
    spotted = fetch(ada, post)
    [claim] = spotted["claims"]
    assert (spotted["state"], claim["check_state"], claim["check"]) == ("spotted", "pending", None)
    assert post["text"][claim["start"] : claim["end"]] == WARD
    work()
    done = fetch(ada, post)
    assert (done["state"], done["claims"][0]["check"]["verdict"]) == ("done", "refuted")


@both_databases
def test_a_post_is_one_record_per_user_link_and_text(ada, client_of):
    first = send(ada, TRAM, url="https://a.example/1")["id"]
    assert send(ada, TRAM, url="https://a.example/1")["id"] == first
    others = [
        send(ada, TRAM, url="https://a.example/2"),
        send(ada, WARD, url="https://a.example/1"),
        send(client_of("bo"), TRAM, url="https://a.example/1"),
    ]
    assert len({first, *(post["id"] for post in others)}) == 4


@both_databases
def test_nul_and_lone_surrogates_are_replaced_one_for_one(ada):
    body = '{"posts": [{"text": "a\\u0000b\\ud83dc", "author": "\\u0000"}]}'
    assert ada.post("/api/v1/posts", data=body).json["posts"][0]["text"] == "a\ufffdb\ufffdc"


def test_one_bad_post_does_not_fail_the_batch(ada):
    sent = [{"text": 5}, {"text": TRAM}, "words", {"text": WARD, "url": "javascript:alert(1)"}]
    posts = ada.post("/api/v1/posts", json={"posts": sent}).json["posts"]
    assert [post["state"] for post in posts] == ["failed", "queued", "failed", "failed"]
    assert "url" in posts[3]["error"]


@pytest.mark.parametrize("body", ["", "{", "[]", '{"posts": []}', '{"posts": 1}', "[" * 100_000])
def test_a_malformed_request_is_a_problem(ada, body):
    reply = ada.post("/api/v1/posts", data=body)
    assert (reply.status_code, reply.mimetype) == (400, "application/problem+json")
    assert reply.json["detail"]


def test_an_oversized_request_is_refused(ada):
    assert ada.post("/api/v1/posts", data="x" * 17 * 2**20).status_code == 413


def test_a_post_that_cannot_be_read_says_why(ada, work):
    posts = [send(ada, text) for text in ("", "Il governo ha aumentato le tasse", "word " * 20_000)]
    work()
    found = [fetch(ada, post) for post in posts]
    reasons = [post["not_checked"] for post in found]
    assert reasons == ["no text", "language not supported", "text too long"]
    assert {(p["state"], p["flagged"], p["worthiness"]) for p in found} == {("done", False, None)}


def test_a_browsed_post_is_hidden_even_from_an_admin(ada, client_of, work):
    post = send(ada, TRAM)
    work()
    [claim] = fetch(ada, post)["claims"]
    admin = client_of("root", "admin")
    replies = [
        admin.get(f"/api/v1/posts?ids={post['id']}"),
        admin.get(f"/api/v1/checks/{claim['check_id']}"),
        admin.post(f"/api/v1/claims/{claim['id']}/check"),
        admin.post("/api/v1/flags", json={"post_id": post["id"]}),
    ]
    assert [reply.status_code for reply in replies] == [404] * 4


def test_collecting_shares_a_post_with_researchers(ada, client_of):
    post = send(ada, TRAM, collection="transport")
    path = "/api/v1/posts?collection=transport"
    assert [p["id"] for p in client_of("bo", "researcher").get(path).json["posts"]] == [post["id"]]
    assert ada.get(path).status_code == 403


@both_databases
def test_only_posts_that_were_merely_browsed_expire(ada, work, dispatcher):
    posts = [send(ada, TRAM), send(ada, WARD), send(ada, "Lovely day", collection="kept")]
    work()
    ada.post(f"/api/v1/claims/{fetch(ada, posts[1])['claims'][0]['id']}/check")
    with dispatcher.write() as session:
        session.execute(update(PostRow).values(created_at=now() - timedelta(days=8)))
        upkeep.expire(session, 7)
    statuses = [ada.get(f"/api/v1/posts?ids={post['id']}").status_code for post in posts]
    assert statuses == [404, 200, 200]


def test_fiction_and_real_evidence_never_meet(ada, work, dispatcher):
    from claimlight_server import demo

    with dispatcher.write() as session:
        demo.stock_library(session)
    work()
    posts = [
        send(ada, "The new Wrenhaven harbour bridge cost £12.6 million."),
        send(ada, TRAM, platform="demo"),
    ]
    work()
    real, fiction = (fetch(ada, post) for post in posts)
    assert (real["fiction"], fiction["fiction"]) == (False, True)
    for post, other_town in ((real, "Wrenhaven"), (fiction, "Quillon")):
        check = post["claims"][0]["check"]
        assert check["verdict"] == "unverified"
        assert not any(other_town in passage["text"] for passage in check["evidence"])
