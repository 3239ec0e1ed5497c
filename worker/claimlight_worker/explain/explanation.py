"""Composes the account of where a check's uncertainty comes from. It quotes only its spans."""

from collections.abc import Iterator, Sequence

from claimlight.records import Doubt, DoubtKind, Interaction, Relation, Span, Verdict
from claimlight_worker.prose import capitalised, listed, passages_named

_CAUSES = {
    DoubtKind.SOURCE_UNREACHABLE: "a source could not be searched",
    DoubtKind.NOTHING_RELEVANT: "nothing that was found settles the claim",
    DoubtKind.SOURCES_CONFLICT: "the evidence points both ways",
    DoubtKind.PARTIAL_COVERAGE: "only part of the claim is covered",
    DoubtKind.INDIRECT_EVIDENCE: "the evidence is indirect",
    DoubtKind.WEAK_EVIDENCE: "the evidence is not strong enough",
    DoubtKind.SINGLE_SOURCE: "there is only one source",
    DoubtKind.STALE_EVIDENCE: "the evidence is old",
    DoubtKind.VAGUE_CLAIM: "the claim is vague",
}
_VERBS = {
    Relation.AGREE: "agrees with",
    Relation.DISAGREE: "conflicts with",
    Relation.UNRELATED: "is not clearly settled by",
}
_BETWEEN = {
    Relation.AGREE: "agree with each other, which adds to the certainty",
    Relation.DISAGREE: "conflict with each other, which adds to the doubt",
    Relation.UNRELATED: "are about different things",
}
_SETTLED = (Verdict.SUPPORTED, Verdict.REFUTED)


def explanation(
    verdict: Verdict, interactions: Sequence[Interaction], doubts: Sequence[Doubt]
) -> str:
    with_claim = [found for found in interactions if found.a.part == "claim"]
    quoted = [found.b for found in with_claim]
    sentences = [
        *_against_the_claim(verdict, with_claim),
        *(_between(found, quoted) for found in interactions if found.a.part != "claim"),
        _conclusion(verdict, doubts),
    ]
    return " ".join(sentences)


def _against_the_claim(verdict: Verdict, interactions: Sequence[Interaction]) -> Iterator[str]:
    """A sentence for each kind of relation, in which each of the claim's phrases comes once."""
    just_quoted = None
    for relation in dict.fromkeys(found.relation for found in interactions):
        partners: dict[str, list[str]] = {}
        for found in interactions:
            if found.relation is relation:
                partners.setdefault(found.a.text, []).append(_cited(found.b))
        verb, push = _VERBS[relation], _push(verdict, relation)
        if just_quoted and [*partners] == [just_quoted]:
            yield f"The same phrase {verb} {listed(partners[just_quoted])}.{push}"
            continue
        clauses = (f"“{own}” {verb} {listed(by)}" for own, by in partners.items())
        yield f"The claim's {'; its '.join(clauses)}.{push}"
        just_quoted = next(iter(partners)) if len(partners) == 1 else None


def _push(verdict: Verdict, relation: Relation) -> str:
    if relation is Relation.UNRELATED:
        return ""
    agrees = relation is Relation.AGREE
    if verdict in _SETTLED:
        helps = agrees == (verdict is Verdict.SUPPORTED)
        return f" That makes the verdict {'more' if helps else 'less'} certain."
    return f" That counts {'for' if agrees else 'against'} the claim."


def _between(found: Interaction, quoted: Sequence[Span]) -> str:
    subject = f"{_cited(found.a)} and {_cited(found.b)}"
    if found.a in quoted and found.b in quoted:
        subject = capitalised(passages_named([int(found.a.part), int(found.b.part)]))
    return f"{subject} {_BETWEEN[found.relation]}."


def _conclusion(verdict: Verdict, doubts: Sequence[Doubt]) -> str:
    causes = listed([_CAUSES[doubt.kind] for doubt in doubts[:2]])
    if verdict not in _SETTLED:
        return f"There is no verdict because {causes or _CAUSES[DoubtKind.WEAK_EVIDENCE]}."
    if causes:
        return f"Some doubt remains because {causes}."
    return "The sources point one way, though they could be wrong or misread."


def _cited(span: Span) -> str:
    return f"“{span.text}” in {passages_named([int(span.part)])}"
