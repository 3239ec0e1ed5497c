"""What an engine answers for a claim that its models cannot read."""

from collections.abc import Sequence

from claimlight.records import (
    Check,
    Correlation,
    Evidence,
    NotChecked,
    Passage,
    Probabilities,
    Verdict,
)


def not_english(claim: str, passages: Sequence[Passage], versions: dict[str, str]) -> Check:
    fields = set(Passage.model_fields)
    return Check(
        claim=claim,
        verdict=Verdict.UNVERIFIED,
        not_checked=NotChecked.LANGUAGE,
        headline=f"Not checked: {NotChecked.LANGUAGE}",
        probabilities=Probabilities(supports=0, refutes=0, nei=1),
        uncertainty=0,
        evidence=[
            Evidence(**passage.model_dump(include=fields), correlation=Correlation.NO_RELATION)
            for passage in passages
        ],
        interactions=[],
        doubts=[],
        rationale="No passage was weighed, because the claim does not seem to be in English.",
        explanation="The models read only English. Translate the claim, and check it again.",
        versions=versions,
    )
