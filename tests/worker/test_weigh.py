import math

import pytest

from claimlight.records import Passage
from claimlight.settings import Settings
from claimlight_worker.engines.encoder import EncoderEngine

CLAIM = "Unemployment in Quillon fell in 2024."
FOR = "Quillon's jobless rate dropped from 7% to 5% during 2024, official figures show."
AGAINST = "Unemployment in Quillon rose sharply in 2024, after two factories shut."
ELSEWHERE = "Sourdough needs a long, cool rise and a very hot oven."


def near(check):
    """Padding in a batch moves a low-precision model's output a little."""
    return pytest.approx(check.probabilities.model_dump(), abs=0.02)


@pytest.mark.parametrize(
    ("evidence", "verdict"),
    [
        ([FOR], "supported"),
        ([AGAINST], "refuted"),
        ([FOR, AGAINST], "conflicting"),
        ([ELSEWHERE], "unverified"),
        (["", "  "], "unverified"),
        ([], "unverified"),
    ],
)
def test_the_verdict_follows_the_evidence_and_uncertainty_is_its_entropy(verify, evidence, verdict):
    check = verify(CLAIM, *evidence)
    probabilities = check.probabilities.model_dump().values()
    assert check.verdict == verdict
    assert [passage.text for passage in check.evidence] == evidence
    assert sum(probabilities) == pytest.approx(1)
    assert check.uncertainty == pytest.approx(-sum(p * math.log(p) for p in probabilities))


def test_conflict_is_more_uncertain_than_agreement(verify):
    agreeing = verify(CLAIM, FOR, "Fewer people in Quillon were out of work in 2024 than before.")
    assert verify(CLAIM, FOR, AGAINST).uncertainty > agreeing.uncertainty


def test_unrelated_passages_carry_no_weight(verify):
    check = verify(CLAIM, ELSEWHERE, FOR, "The goalkeeper did not play on Sunday.")
    assert check.probabilities.model_dump() == near(verify(CLAIM, FOR))
    assert [passage.weight > 0 for passage in check.evidence] == [False, True, False]


def test_copies_count_once(verify):
    check = verify(CLAIM, FOR, FOR, f"QUILLON (Wire) - {FOR}")
    assert check.probabilities.model_dump() == near(verify(CLAIM, FOR))
    assert [passage.copy_of for passage in check.evidence] == [None, 0, 0]
    assert check.evidence[0].without.verdict == "supported"


def test_each_passage_says_what_the_verdict_would_be_without_it(verify):
    check = verify(CLAIM, FOR, AGAINST)
    assert [passage.without.verdict for passage in check.evidence] == ["refuted", "supported"]


def test_the_rationale_names_the_correlations(verify):
    rationale = verify(CLAIM, FOR, ELSEWHERE, AGAINST).rationale.lower()
    assert "passage 1 definitely supports" in rationale
    assert "passage 3 definitely contradicts" in rationale


@pytest.mark.parametrize(
    "passage",
    [
        "Unemployment in Quillon fell in 2011.",
        "Unemployment in Port Arlen fell in 2024.",
        "Did unemployment in Quillon fall in 2024?",
        "A viral post claims that unemployment in Quillon fell in 2024.",
    ],
)
def test_another_year_or_place_a_question_or_a_report_gives_no_verdict(verify, passage):
    assert verify(CLAIM, passage).verdict == "unverified"


def test_a_debunk_that_quotes_the_claim_does_not_support_it(verify):
    debunk = f"“{CLAIM}” That is what a viral post says. It is false: the rate went up."
    assert verify(CLAIM, debunk).verdict == "refuted"


@pytest.mark.parametrize(("found", "verdict"), [("38.7%", "supported"), ("12%", "refuted")])
def test_figures_are_compared_with_their_rounding(verify, found, verdict):
    passage = f"Turnout in the Quillon election was {found}."
    assert verify("Turnout in the Quillon election was nearly 40%.", passage).verdict == verdict


def test_a_passage_without_the_claims_figure_does_not_settle_it(verify):
    check = verify("Unemployment in Quillon fell by 60% in 2024.", CLAIM)
    assert check.verdict == "unverified"


def test_a_passage_that_bears_out_one_part_leaves_the_other_open(verify):
    check = verify("Unemployment in Quillon fell in 2024 and the mayor stole the savings.", CLAIM)
    assert (check.verdict, check.evidence[0].correlation) == ("unverified", "partially_supports")
    assert "“the mayor stole the savings”" in check.doubts[0].text
    assert check.interactions[0].a.text == CLAIM.rstrip(".")


def test_a_part_does_not_hide_the_passage_that_gives_the_whole(verify):
    claim = "The Quillon bridge opened in 2019 and was paid for by a private donor."
    assert verify(claim, "The Quillon bridge opened in 2019.", claim).verdict == "supported"


def test_a_myth_marked_with_a_cross_is_no_support(verify):
    assert verify(CLAIM, f"❌ {CLAIM}").evidence[0].correlation.side < 1


def test_a_title_tells_what_a_passage_is_about(verify):
    passage = {"title": "Mount Verrow", "text": "It is an extinct volcano, 2,140 metres high."}
    assert verify("Mount Verrow is a volcano.", passage).verdict == "supported"


def test_the_end_of_a_long_document_is_read(verify):
    filler = " ".join(f"Item {n} of the agenda concerned parking permits." for n in range(300))
    check = verify(CLAIM, f"{filler} {AGAINST}")
    assert check.verdict == "refuted"
    assert check.interactions[0].b.start > len(filler)


def test_the_threshold_is_a_setting(models_with):
    strict = EncoderEngine(models_with(Settings(verdict_threshold=0.999)))
    check = strict.check(CLAIM, [Passage(text=FOR)])
    assert check.verdict == "unverified"
    assert "weak_evidence" in [doubt.kind for doubt in check.doubts]


@pytest.mark.parametrize(
    ("claim", "passage", "bears_it_out"),
    [
        ("The Quillon flood killed 3 people.", "Three people died in the Quillon flood.", True),
        ("Quillon cut 2000 jobs.", "In 2023 Quillon cut 2,000 jobs.", True),
        ("More than 50% of Quillon voted.", "Just under 50% of Quillon voted.", False),
    ],
)
def test_a_figure_is_read_however_it_is_written(verify, claim, passage, bears_it_out):
    [evidence] = verify(claim, passage).evidence
    assert (evidence.correlation == "definitely_supports") == bears_it_out


def test_a_claim_in_another_language_is_not_weighed(verify):
    claim = "El paro en Quillon bajó mucho durante el año pasado."
    check = verify(claim, claim)
    assert (check.verdict, check.not_checked) == ("unverified", "language not supported")
    assert [passage.weight for passage in check.evidence] == [0]
