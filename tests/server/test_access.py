import re

import pytest
from openapi_spec_validator import validate

from claimlight.storage import tokens
from claimlight.storage.tokens import Purpose
from claimlight_app.extension import extension_origin


def test_every_api_route_needs_a_token(app):
    rules = [rule for rule in app.url_map.iter_rules() if rule.rule.startswith("/api/")]
    assert rules
    for rule in rules:
        [method] = rule.methods - {"HEAD", "OPTIONS"}
        for headers in ({}, {"Authorization": "Bearer guess"}):
            path = re.sub("<.*?>", "x", rule.rule)
            reply = app.test_client().open(path, method=method, headers=headers)
            assert (reply.status_code, reply.mimetype) == (401, "application/problem+json"), rule


def test_health_and_a_valid_openapi_document_need_none(app):
    client = app.test_client()
    assert client.get("/healthz").json == {"status": "ok"}
    document = client.get("/openapi.json").json
    validate(document)
    assert {"get", "post"} == set(document["paths"]["/api/v1/posts"])
    assert "uncertainty" in document["components"]["schemas"]["Check"]["properties"]


def test_tokens_are_stored_only_as_hashes(issue, settings):
    secret = issue()
    stored = b"".join(path.read_bytes() for path in settings.home.glob("claimlight.sqlite*"))
    assert b"ada" in stored
    assert secret.encode() not in stored


def test_a_revoked_token_stops_working(ada, dispatcher):
    assert ada.get("/api/v1/me").json == {"name": "ada", "role": "member"}
    with dispatcher.write() as session:
        tokens.revoke(session, tokens.api_tokens(session)[0].id)
    assert ada.get("/api/v1/me").status_code == 401


@pytest.mark.parametrize(
    ("host", "status"),
    [
        ("localhost:1", 200),
        ("[::1]:8750", 200),
        ("rebound.example", 400),
        ("localhost.example", 400),
    ],
)
def test_only_the_servers_own_host_names_are_answered(ada, host, status):
    assert ada.get("/api/v1/me", headers={"Host": host}).status_code == status


@pytest.mark.parametrize(
    ("origin", "allowed"),
    [(extension_origin(), True), ("https://x.com", False), ("chrome-extension://another", False)],
)
def test_cors_is_for_the_extension_alone(app, origin, allowed):
    headers = {"Origin": origin, "Access-Control-Request-Method": "POST"}
    reply = app.test_client().options("/api/v1/posts", headers=headers)
    assert ("Access-Control-Allow-Origin" in reply.headers) is allowed


def test_a_pairing_code_works_once_and_is_no_token(app, issue):
    client = app.test_client()
    code = {"Authorization": f"Bearer {issue(purpose=Purpose.PAIRING)}"}
    assert client.get("/api/v1/me", headers=code).status_code == 401
    token = client.post("/api/v1/pairings", headers=code).json["token"]
    assert client.get("/api/v1/me", headers={"Authorization": f"Bearer {token}"}).status_code == 200
    assert client.post("/api/v1/pairings", headers=code).status_code == 401
