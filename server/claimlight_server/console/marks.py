"""Cuts a text where its marks begin and end, so that a template can escape each piece."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Literal

from claimlight.records import Check, CheckState, Claim, Post

Pieces = list[tuple[str, list[str]]]
"""Runs of text, each with the names of the marks that cover it."""


def claims_in(post: Post) -> Pieces:
    marks = [(claim.start, claim.end, kind) for claim in post.claims if (kind := _kind(claim))]
    return _pieces(post.text, marks)


def spans_in(check: Check, part: Literal["claim"] | int) -> Pieces:
    """Marks are named by their interaction's number."""
    marks = [
        (span.start, span.end, str(number))
        for number, interaction in enumerate(check.interactions)
        for span in (interaction.a, interaction.b)
        if span.part == part
    ]
    return _pieces(check.claim if part == "claim" else check.evidence[part].text, marks)


def _kind(claim: Claim) -> str | None:
    if any(match.relation == "same" for match in claim.matches):
        return "matched"
    if claim.check:
        return claim.check.verdict
    return "flagged" if claim.flagged or claim.check_state is not CheckState.SKIPPED else None


def _pieces(text: str, marks: Sequence[tuple[int, int, str]]) -> Pieces:
    cuts = sorted({0, len(text), *(edge for start, end, _ in marks for edge in (start, end))})
    return [
        (text[a:b], [name for start, end, name in marks if start <= a and b <= end])
        for a, b in pairwise(cuts)
    ]
