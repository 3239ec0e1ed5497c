"""CLUE's own interactions: the most important last-layer head, Louvain, and Eq. 3."""

from collections.abc import Sequence
from itertools import combinations

import numpy as np

from claimlight.records import Interaction, Relation, Span
from claimlight_worker.arrays import Floats
from claimlight_worker.explain import graph
from claimlight_worker.explain.relations import span_relations
from claimlight_worker.explain.words import Part, Words
from claimlight_worker.models.nli import Nli
from claimlight_worker.weigh.excerpt import Excerpt
from claimlight_worker.weigh.readings import Reading

_Text = tuple[Part, str, Excerpt]


def attention_interactions(
    nli: Nli, claim: str, readings: Sequence[Reading], keep: int
) -> list[Interaction]:
    passages: list[_Text] = [(r.index, r.passage.text, r.pair.premise) for r in readings]
    claims: list[_Text] = [("claim", claim, readings[0].pair.claim)]
    pairs = list(combinations(claims + passages, 2))
    found: list[tuple[Span, Span, float]] = []
    traces = nli.trace([(second[2].text, first[2].text) for first, second in pairs])
    for (first, second), trace in zip(pairs, traces, strict=True):
        a, b = Words.of(*first, trace.hypothesis), Words.of(*second, trace.premise)
        if not (len(a) and len(b)):
            continue
        weights = graph.across(trace.attention[trace.head_effects.argmax()], a.tokens, b.tokens)
        rows, columns = graph.communities(weights)
        means = [words.membership / words.membership.sum(1, keepdims=True) for words in (a, b)]
        runs = graph.run_pairs(
            means[0] @ weights @ means[1].T,
            _whole_words(a.membership, rows),
            _whole_words(b.membership, columns),
        )
        found += [(a.span(run.a), b.span(run.b), run.importance) for run in runs]
    top = sorted(found, key=lambda entry: -entry[2])[:keep]
    relations = span_relations(nli, [(a.text, b.text) for a, b, _ in top])
    return [
        Interaction(a=a, b=b, relation=list(Relation)[scores.argmax()], importance=importance)
        for (a, b, importance), scores in zip(top, relations, strict=True)
    ]


def _whole_words(membership: Floats, labels: list[int]) -> list[int | None]:
    """A word joins a community only if all its pieces do."""
    pieces = [{labels[token] for token in np.flatnonzero(word)} for word in membership]
    return [found.pop() if len(found) == 1 else None for found in pieces]
