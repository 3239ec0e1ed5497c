import json
import os
import subprocess

import pytest
from click.testing import CliRunner

from claimlight_app.cli import main
from support.calls import TRAM, WARD
from support.programs import COMMAND, LIBRARY


@pytest.fixture
def run(tmp_path, monkeypatch, models_with):
    """Runs a command here, on the models that are already loaded."""
    monkeypatch.setenv("CLAIMLIGHT_HOME", str(tmp_path / "home"))
    monkeypatch.setattr("claimlight_worker.models.catalogue.Models", models_with)

    def run(*arguments, rows=(), status=0):
        lines = "\n".join(json.dumps(row) for row in rows)
        result = CliRunner().invoke(main, map(str, arguments), lines, catch_exceptions=False)
        assert result.exit_code == status, result.output
        if "--json" in arguments:
            return [json.loads(line) for line in result.stdout.splitlines()]
        return result.output

    return run


def test_check_explains_its_verdict_in_words(run):
    assert "7 added" in run("library", "add", LIBRARY)
    printed = " ".join(run("check", WARD).split())
    assert "Evidence contradicts this" in printed
    assert "https://hospital.example/ward" in printed
    assert "Only one source" in printed


def test_json_has_one_object_per_row_in_order_bad_rows_included(run):
    run("library", "add", LIBRARY)
    rows = [{"id": 7, "text": TRAM, "other": 1}, {"id": "bad"}, {"id": "empty", "text": ""}]
    good, bad, empty = run("check", "--file", "-", "--json", rows=rows, status=1)
    assert (good["id"], good["claims"][0]["check"]["verdict"]) == (7, "supported")
    assert (bad["id"], bad["state"]) == ("bad", "failed")
    assert (empty["id"], empty["not_checked"]) == ("empty", "no text")


def test_spot_checks_nothing(run):
    [post] = run("spot", "-", "--json", rows=[{"id": "a", "text": TRAM}])
    assert (post["flagged"], post["claims"][0]["check"]) == (True, None)


def test_verify_keeps_the_evidence_in_its_order(run):
    evidence = [
        {"text": "Bees dance."},
        {"text": "The line cost $48 million.", "title": "Quillon tram"},
    ]
    [check] = run("verify", "-", "--json", rows=[{"id": "a", "claim": TRAM, "evidence": evidence}])
    assert [p["correlation"] for p in check["evidence"]] == ["no_relation", "definitely_supports"]
    assert (check["id"], check["versions"]["engine"]) == ("a", "encoder")


def test_the_library_is_searched_by_document_and_kept_by_id(run):
    run("library", "add", LIBRARY)
    assert "7 unchanged" in run("library", "add", LIBRARY)
    assert "1 replaced" in run(
        "library", "add", "-", rows=[{"id": "bees", "text": "Owls hunt mice."}]
    )
    [found] = run("library", "search", "-", "--json", rows=[{"id": "q", "text": "what owls eat"}])
    assert found["results"][0]["id"] == "bees"
    assert "no document with the id wasps" in run("library", "remove", "bees", "wasps", status=1)
    assert len(run("library", "list", "--json")) == 6


def test_two_documents_with_one_id_are_not_silently_merged(run):
    rows = [{"id": "a", "text": "First words."}, {"id": "a", "text": "Other words."}]
    assert "line 2: an earlier row has the id a" in run("library", "add", "-", rows=rows, status=1)


def test_a_post_cannot_drive_the_terminal(run):
    assert "\x07" not in run(
        "spot", "-", rows=[{"text": "The mayor \x1b]0;x\x07 stole $5 million."}]
    )


def test_a_token_is_printed_alone_and_can_be_revoked(run):
    assert len(run("token", "create", "--name", "ada", "--role", "moderator").split()) == 1
    [listed] = run("token", "list", "--json")
    run("token", "revoke", listed["id"])
    assert run("token", "list", "--json") == []


@pytest.mark.parametrize(
    ("arguments", "status", "message"),
    [
        (["check", " "], 2, "Give either"),
        (["spot", "missing.jsonl"], 1, "Could not read missing.jsonl"),
        (["verify", "-", "--engine", "llm"], 1, "only the encoder engine"),
        (["token", "create", "--name", " "], 1, "A name needs"),
    ],
)
def test_bad_arguments_get_a_clear_error(run, arguments, status, message):
    assert message in run(*arguments, status=status)


def test_a_model_that_cannot_be_fetched_is_named_with_its_setting():
    changes = {"HF_HUB_OFFLINE": "1", "CLAIMLIGHT_EMBEDDING_MODEL": "nobody/no-such-model"}
    result = subprocess.run(
        [*COMMAND, "serve", "--port", "0"], env=os.environ | changes, capture_output=True, text=True
    )
    assert result.returncode == 1
    assert "nobody/no-such-model" in result.stderr
    assert "CLAIMLIGHT_EMBEDDING_MODEL" in result.stderr
    assert "Traceback" not in result.stderr
