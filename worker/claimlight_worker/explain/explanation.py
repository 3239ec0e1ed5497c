"""Composes the account of where a check's uncertainty comes from. It quotes only its spans."""

from collections.abc import Sequence

from claimlight.records import Doubt, DoubtKind, Interaction, Outcome, Relation, Span, Verdict
from claimlight_worker.prose import capitalised, listed

_CAUSES = {
    DoubtKind.SOURCE_UNREACHABLE: "a source could not be searched",
    DoubtKind.NOTHING_RELEVANT: "nothing that was found settles the claim",
    DoubtKind.SOURCES_CONFLICT: "the sources point both ways",
    DoubtKind.PARTIAL_COVERAGE: "only part of the claim is covered",
    DoubtKind.INDIRECT_EVIDENCE: "the evidence is indirect",
    DoubtKind.WEAK_EVIDENCE: "the evidence is not strong enough",
    DoubtKind.SINGLE_SOURCE: "it rests on one source",
    DoubtKind.STALE_EVIDENCE: "the evidence is old",
    DoubtKind.VAGUE_CLAIM: "the claim is vague",
}


def explanation(
    outcome: Outcome, interactions: Sequence[Interaction], doubts: Sequence[Doubt]
) -> str:
    # A passage's own words are given before its clash with another is.
    ordered = sorted(interactions, key=lambda found: found.a.part != "claim")
    quoted: set[tuple[object, int, int]] = set()
    sentences = []
    for found in ordered:
        places = {(span.part, span.start, span.end) for span in (found.a, found.b)}
        sentences.append(_sentence(outcome, found, repeats=places <= quoted))
        quoted |= places
    return " ".join([*sentences, _conclusion(outcome, doubts)])


def _sentence(outcome: Outcome, found: Interaction, *, repeats: bool) -> str:
    a, b = found.a, found.b
    if a.part != "claim":
        verb, push = {
            Relation.AGREE: ("agree", "adds to the certainty"),
            Relation.DISAGREE: ("conflict", "adds to the doubt"),
            Relation.UNRELATED: ("are about different things", "settles nothing"),
        }[found.relation]
        if repeats:
            return f"{capitalised(_name(a))} and {_name(b)} {verb}, which {push}."
        return f"{_quote(a)} in {_name(a)} and {_quote(b)} in {_name(b)} {verb}, which {push}."
    says = f"{capitalised(_name(b))} says {_quote(b)}"
    if found.relation is Relation.UNRELATED:
        return f"{says}, which neither confirms nor rules out {_quote(a)}."
    agrees = found.relation is Relation.AGREE
    relation = f"{says}, which {'agrees' if agrees else 'conflicts'} with the claim's {_quote(a)}"
    if outcome.verdict in (Verdict.SUPPORTED, Verdict.REFUTED):
        helps = agrees == (outcome.verdict is Verdict.SUPPORTED)
        return f"{relation} and makes the verdict {'more' if helps else 'less'} certain."
    return f"{relation} and counts {'for' if agrees else 'against'} it."


def _conclusion(outcome: Outcome, doubts: Sequence[Doubt]) -> str:
    causes = listed([_CAUSES[doubt.kind] for doubt in doubts[:2]])
    if outcome.verdict not in (Verdict.SUPPORTED, Verdict.REFUTED):
        return f"There is no verdict because {causes or _CAUSES[DoubtKind.WEAK_EVIDENCE]}."
    if causes:
        return f"Some doubt remains because {causes}."
    return "The sources point one way; the doubt left is that they are wrong, or were misread."


def _name(span: Span) -> str:
    return "the claim" if span.part == "claim" else f"passage {span.part + 1}"


def _quote(span: Span) -> str:
    return f"“{span.text}”"
