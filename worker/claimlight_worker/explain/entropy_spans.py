"""Interactions between readable phrases that move this verdict's entropy.

As in CLUE, Louvain groups a bipartite graph of two texts. Here an edge is the attention between
two words times how much each of them moves the entropy, and the runs are grown into phrases.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations

import numpy as np

from claimlight.records import Interaction, Relation, Span
from claimlight_worker.explain import graph
from claimlight_worker.explain.phrases import grow
from claimlight_worker.explain.relations import span_relations
from claimlight_worker.explain.words import Words
from claimlight_worker.models.english import Range
from claimlight_worker.models.nli import NEI, SUPPORTS, Nli, Trace
from claimlight_worker.weigh.quantities import quantities
from claimlight_worker.weigh.readings import Reading
from claimlight_worker.weigh.verdict import Weigher

_CLAIM_WORDS, _PASSAGE_WORDS = 8, 12
_CANDIDATES = 3
_WIDE_WORDS, _WIDE_THRIFT = 18, 0.7
# Two phrases stand for a passage only if, read alone, they show its side this clearly.
_SHOWS_THE_SIDE = 0.5
# Keeps a passage whose logits barely move the entropy from being traced with no direction at all.
_LEAST_SLOPE = 0.01


@dataclass(frozen=True)
class _Candidate:
    claim: Span
    passage: Span
    importance: float


def entropy_interactions(
    nli: Nli,
    weigher: Weigher,
    claim: str,
    readings: Sequence[Reading],
    chosen: Sequence[Reading],
    keep: int,
) -> list[Interaction]:
    """One interaction with the claim per chosen passage, and those between the passages."""
    directions = [
        weigher.slope(readings, r) + _LEAST_SLOPE * (np.eye(3)[r.side] - 1 / 3) for r in chosen
    ]
    traces = nli.trace([reading.pair.texts for reading in chosen], np.array(directions))
    best: dict[Reading, _Candidate] = {}
    for reading, trace in zip(chosen, traces, strict=True):
        if candidates := _candidates(claim, reading, trace):
            best[reading] = _most_telling(nli, reading, candidates)
    total = sum(candidate.importance for candidate in best.values()) or 1
    with_claim = [
        Interaction(
            a=_joined(
                claim, found.claim, [c.claim for r, c in best.items() if r.side == reading.side]
            ),
            b=found.passage,
            relation=list(Relation)[reading.side],
            importance=found.importance / total,
        )
        for reading, found in best.items()
    ]
    between = [
        Interaction(
            a=best[first].passage,
            b=best[second].passage,
            relation=Relation.AGREE if first.side == second.side else Relation.DISAGREE,
            importance=min(best[first].importance, best[second].importance) / total,
        )
        for first, second in combinations(best, 2)
        # Two passages can both contradict a claim and still not agree with each other.
        if SUPPORTS in (first.side, second.side) and NEI not in (first.side, second.side)
    ]
    conflicts = [found for found in between if found.relation is Relation.DISAGREE]
    # A conflict between sources is the first thing that a reader needs, after each side's words.
    ranked = [*with_claim[:2], *conflicts[:1], *with_claim[2:], *(between if not conflicts else [])]
    return sorted(ranked[:keep], key=lambda found: -found.importance)


def _joined(claim: str, own: Span, spans: Sequence[Span]) -> Span:
    """Overlapping phrases of the claim become one, so that the explanation quotes it once."""
    start, end = own.start, own.end
    for _ in spans:
        touching = [span for span in spans if span.start < end and start < span.end]
        start, end = min(s.start for s in touching), max(s.end for s in touching)
    return Span(part="claim", start=start, end=end, text=claim[start:end])


def _candidates(claim: str, reading: Reading, trace: Trace) -> list[_Candidate]:
    """Pairs of phrases, most important first, and last a wide pair to fall back on."""
    a = Words.of("claim", claim, reading.pair.claim, trace.hypothesis)
    b = Words.of(reading.index, reading.passage.text, reading.pair.premise, trace.premise)
    if not (len(a) and len(b)):
        return []
    saliency_a, saliency_b = (w.membership @ trace.saliency[w.tokens] for w in (a, b))
    attention = a.membership @ graph.across(trace.alignment, a.tokens, b.tokens) @ b.membership.T
    weights = np.sqrt(attention) * np.outer(saliency_a, saliency_b)
    part = reading.pair.parts if reading.side == SUPPORTS else None
    if part:
        weights *= np.array([[part.borne_out[0] <= at < part.borne_out[1]] for at, _ in a.ranges])
    weights /= weights.sum() or 1
    sensitivity = float(saliency_a.sum() + saliency_b.sum())
    seeds = []
    for run in graph.run_pairs(weights, *graph.communities(weights)):
        block = weights[run.a.start : run.a.stop, run.b.start : run.b.stop]
        p, q = np.unravel_index(block.argmax(), block.shape)
        seeds.append((float(block.max()), run.a[p], run.b[q]))

    def candidate(p: int, q: int, longest: tuple[int, int], thrift: float) -> _Candidate:
        first = grow(a, p, saliency_a, longest[0], thrift)
        second = grow(b, q, saliency_b, longest[1], thrift)
        share = float(weights[np.ix_(first, second)].sum())
        theirs = b.span(second)
        start, end = part.borne_out if part else _with_its_figure(claim, a.span(first), theirs)
        own = Span(part="claim", start=start, end=end, text=claim[start:end])
        return _Candidate(own, theirs, share * sensitivity)

    top = sorted(seeds, reverse=True)[:_CANDIDATES]
    narrow = [candidate(p, q, (_CLAIM_WORDS, _PASSAGE_WORDS), 1) for _, p, q in top]
    wide = [candidate(p, q, (_WIDE_WORDS, _WIDE_WORDS), _WIDE_THRIFT) for _, p, q in top[:1]]
    return sorted(narrow, key=lambda found: -found.importance) + wide


def _with_its_figure(claim: str, own: Span, theirs: Span) -> Range:
    """A figure that the passage's phrase bears out belongs in the claim's phrase too."""
    given = quantities(theirs.text)
    met = [q.where for q in quantities(claim) if any(q.is_met_by(figure) for figure in given)]
    starts, ends = zip((own.start, own.end), *met[:1], strict=True)
    return min(starts), max(ends)


def _most_telling(nli: Nli, reading: Reading, candidates: list[_Candidate]) -> _Candidate:
    *narrow, wide = candidates
    for found in narrow:
        [relation] = span_relations(nli, [(found.claim.text, found.passage.text)])
        if relation[reading.side] >= _SHOWS_THE_SIDE:
            return found
    return wide
