import re

import numpy as np
import pytest

from claimlight.records import Passage
from claimlight.settings import Settings
from claimlight_worker.engines.encoder import EncoderEngine
from claimlight_worker.engines.engine import Explain
from claimlight_worker.explain import graph

CLAIM = "😡 The River Ast is safe for swimming #summer"
FOR = "🏊 Tests by the agency show that the River Ast is safe for swimming this year."
AGAINST = "Sewage from the old works means the River Ast is not safe for swimming, students found."


def spans(check):
    return [span for found in check.interactions for span in (found.a, found.b)]


def kinds(check):
    return [doubt.kind for doubt in check.doubts]


def test_louvain_pairs_the_runs_that_attend_to_each_other():
    weights = np.full((4, 5), 0.01)
    weights[:2, 3:], weights[2:, :3] = 0.9, 0.4
    pairs = graph.run_pairs(weights, *graph.communities(weights))
    assert [(pair.a, pair.b) for pair in pairs] == [
        (range(2), range(3, 5)),
        (range(2, 4), range(3)),
    ]
    assert [pair.importance for pair in pairs] == pytest.approx([0.9, 0.4])


@pytest.mark.parametrize("method", ["entropy", "attention"])
def test_every_quote_is_found_at_its_offsets(models_with, method):
    texts = ["Bees dance.", FOR, AGAINST, "Swimmers may use the Ast: it is safe.", FOR]
    engine = EncoderEngine(models_with(Settings(span_method=method)))
    check = engine.check(CLAIM, [Passage(text=text, title="River news") for text in texts])
    assert len(check.interactions) == 3
    for span in spans(check):
        source = CLAIM if span.part == "claim" else texts[span.part]
        assert source[span.start : span.end] == span.text
    assert set(re.findall("“(.*?)”", check.explanation)) == {span.text for span in spans(check)}


def test_a_conflict_is_shown_between_the_passages_and_with_the_claim(verify):
    check = verify(CLAIM, FOR, AGAINST)
    found = {frozenset([i.a.part, i.b.part]): i.relation for i in check.interactions}
    assert found == {
        frozenset(["claim", 0]): "agree",
        frozenset(["claim", 1]): "disagree",
        frozenset([0, 1]): "disagree",
    }
    assert all(len(span.text.split()) > 1 for span in spans(check))
    assert all("not safe" in span.text for span in spans(check) if span.part == 1)
    assert kinds(check) == ["sources_conflict"]


def test_explaining_less_changes_no_verdict(verify):
    full, baseline, none = (
        verify(CLAIM, FOR, explain=mode) for mode in (Explain.SPAN, Explain.BASELINE, Explain.NONE)
    )
    assert full.probabilities == baseline.probabilities == none.probabilities
    assert baseline.explanation
    assert (baseline.interactions, none.interactions, none.explanation) == ([], [], "")


@pytest.mark.parametrize(
    ("claim", "evidence", "kind"),
    [
        (CLAIM, ["Bees dance to show where flowers are."], "nothing_relevant"),
        (CLAIM, [FOR], "single_source"),
        (CLAIM, [{"text": FOR, "date": "2009-06-01"}], "stale_evidence"),
        ("They are hiding it from us", [], "vague_claim"),
    ],
)
def test_each_doubt_names_its_cause_and_a_next_step(verify, claim, evidence, kind):
    [doubt] = [doubt for doubt in verify(claim, *evidence).doubts if doubt.kind == kind]
    assert doubt.text.count(". ") >= 1


def test_two_passages_of_one_document_are_one_source(verify):
    page = {"url": "https://agency.example/ast"}
    other = "Swimmers may use the Ast, as its water is safe."
    assert "single_source" in kinds(verify(CLAIM, page | {"text": FOR}, page | {"text": other}))
    assert "single_source" not in kinds(verify(CLAIM, FOR, other))


def test_a_figure_that_is_borne_out_is_quoted_on_both_sides(verify):
    check = verify(
        "The new tram line in Quillon cost nearly 50 million dollars.",
        "The Quillon tram line cost $48 million to build, the auditor found.",
    )
    assert "nearly 50 million dollars" in check.interactions[0].a.text
    assert "$48 million" in check.interactions[0].b.text
