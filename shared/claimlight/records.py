"""The records that stages, commands and routes exchange.

Offsets count Unicode code points in the text exactly as it was sent.
"""

from enum import StrEnum
from typing import Literal

from pydantic import BaseModel, Field


class PostState(StrEnum):
    QUEUED = "queued"
    SPOTTED = "spotted"
    DONE = "done"
    FAILED = "failed"


class CheckState(StrEnum):
    SKIPPED = "skipped"
    PENDING = "pending"
    DEFERRED = "deferred"
    DONE = "done"
    FAILED = "failed"


class NotChecked(StrEnum):
    NO_TEXT = "no text"
    LANGUAGE = "language not supported"
    TOO_LONG = "text too long"


class Verdict(StrEnum):
    SUPPORTED = "supported"
    REFUTED = "refuted"
    CONFLICTING = "conflicting"
    UNVERIFIED = "unverified"


class Correlation(StrEnum):
    """How one passage bears on a claim, in the order of CorXFact's labels 0 to 6."""

    DEFINITELY_SUPPORTS = "definitely_supports"
    DEFINITELY_CONTRADICTS = "definitely_contradicts"
    INDIRECTLY_SUPPORTS = "indirectly_supports"
    INDIRECTLY_CONTRADICTS = "indirectly_contradicts"
    PARTIALLY_SUPPORTS = "partially_supports"
    PARTIALLY_CONTRADICTS = "partially_contradicts"
    NO_RELATION = "no_relation"

    @property
    def side(self) -> int:
        """1 for the claim, -1 against it, 0 for neither."""
        return self.endswith("supports") - self.endswith("contradicts")

    @property
    def words(self) -> str:
        return self.replace("_", " ")


class Relation(StrEnum):
    AGREE = "agree"
    DISAGREE = "disagree"
    UNRELATED = "unrelated"


class DoubtKind(StrEnum):
    SOURCE_UNREACHABLE = "source_unreachable"
    NOTHING_RELEVANT = "nothing_relevant"
    SOURCES_CONFLICT = "sources_conflict"
    PARTIAL_COVERAGE = "partial_coverage"
    INDIRECT_EVIDENCE = "indirect_evidence"
    WEAK_EVIDENCE = "weak_evidence"
    SINGLE_SOURCE = "single_source"
    STALE_EVIDENCE = "stale_evidence"
    VAGUE_CLAIM = "vague_claim"


class Probabilities(BaseModel):
    supports: float
    refutes: float
    nei: float = Field(description="Not enough information.")


class Passage(BaseModel):
    """A piece of a source, before it is weighed."""

    text: str
    title: str | None = None
    url: str | None = None
    publisher: str | None = None
    date: str | None = Field(None, description="When it was published, as the source gives it.")
    source: str | None = Field(None, description="Where it came from: library, wikipedia or user.")
    document_id: str | None = Field(None, description="The id of its document in that source.")


class Outcome(BaseModel):
    verdict: Verdict
    probabilities: Probabilities


class Evidence(Passage):
    """A passage, weighed against a claim."""

    correlation: Correlation
    probabilities: Probabilities | None = Field(None, description="What this passage says alone.")
    weight: float = Field(0, description="0 for an unrelated passage or a copy, up to 1.")
    copy_of: int | None = Field(None, description="The index of the passage that this one repeats.")
    without: Outcome | None = Field(None, description="The result if this passage were struck.")


class Span(BaseModel):
    part: Literal["claim"] | int = Field(description='"claim", or an index into the evidence.')
    start: int
    end: int
    text: str


class Interaction(BaseModel):
    a: Span
    b: Span
    relation: Relation
    importance: float


class Doubt(BaseModel):
    kind: DoubtKind
    text: str = Field(description="The cause of the doubt, then what to do next.")


class Check(BaseModel):
    claim: str = Field(description='The words that were checked; spans of part "claim" index them.')
    verdict: Verdict
    headline: str = Field(description="What the evidence says, in words for a reader.")
    probabilities: Probabilities
    uncertainty: float = Field(description="The entropy of the probabilities, in nats.")
    evidence: list[Evidence]
    interactions: list[Interaction]
    doubts: list[Doubt]
    rationale: str
    explanation: str
    versions: dict[str, str]
    unreachable: list[str] = Field([], description="Sources that could not be searched.")
    not_checked: NotChecked | None = Field(None, description="Why nothing was weighed.")


class StoredCheck(BaseModel):
    """A check by its id, finished or not."""

    id: str
    state: CheckState
    parent_id: str | None = Field(None, description="The check that this one is an edit of.")
    check: Check | None = None
    error: str | None = None


class Match(BaseModel):
    """An earlier fact-check. Its rating applies to this claim only if the relation is "same"."""

    relation: Literal["same", "related"]
    claim: str = Field(description="The claim that the publisher rated.")
    rating: str
    score: float
    document_id: str
    title: str | None = None
    url: str | None = None
    publisher: str | None = None
    date: str | None = None


class Claim(BaseModel):
    id: str | None = Field(None, description="Null unless the claim is stored.")
    text: str
    start: int
    end: int
    worthiness: float
    flagged: bool
    reasons: list[str] = []
    matches: list[Match] = []
    check: Check | None = None
    check_state: CheckState = CheckState.SKIPPED
    check_id: str | None = None
    rechecks: list[StoredCheck] = Field([], description="Your edits of the check, oldest first.")
    error: str | None = Field(None, description="Why the check failed.")


class Post(BaseModel):
    id: str | None = Field(description="Null for a post that was refused; see error.")
    text: str
    state: PostState
    worthiness: float | None = None
    flagged: bool = False
    not_checked: NotChecked | None = None
    claims: list[Claim] = []
    claims_left_out: int = Field(0, description="Flagged claims beyond the limit; not checked.")
    url: str | None = None
    platform: str | None = None
    author: str | None = None
    fiction: bool = Field(False, description="A demo post, checked against the demo library alone.")
    error: str | None = Field(None, description="Why the post failed or was refused.")


def due_a_check(claims: list[Claim], *, asked: bool) -> list[Claim]:
    """The flagged claims; if there are none and a person asked, the worthiest."""
    flagged = [claim for claim in claims if claim.flagged]
    if flagged or not (asked and claims):
        return flagged
    return [max(claims, key=lambda claim: claim.worthiness)]
