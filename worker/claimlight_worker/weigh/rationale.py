"""A verdict in words: its headline, and the sentence that names the correlations behind it."""

from collections.abc import Sequence

from claimlight.records import Correlation, Outcome, Verdict
from claimlight_worker.prose import capitalised, listed, passages_named, percent
from claimlight_worker.weigh.readings import Reading, counted

_HEADLINES = {
    Verdict.SUPPORTED: "Evidence supports this",
    Verdict.REFUTED: "Evidence contradicts this",
    Verdict.CONFLICTING: "Sources disagree on this",
}
_LEANS = 0.6


def headline(outcome: Outcome, readings: Sequence[Reading], unreachable: Sequence[str]) -> str:
    if outcome.verdict in _HEADLINES:
        return _HEADLINES[outcome.verdict]
    found = outcome.probabilities
    if {reading.correlation for reading in counted(readings)} == {Correlation.PARTIALLY_SUPPORTS}:
        return "Not settled: evidence covers only part of this"
    if max(found.supports, found.refutes) >= _LEANS:
        way = "towards" if found.supports >= _LEANS else "against"
        return f"Not settled: evidence leans {way} this"
    if unreachable and not counted(readings):
        return f"Could not check: {listed(unreachable)} could not be searched"
    if any(reading.pair.on_topic for reading in readings):
        return "Not enough evidence to say"
    return "No relevant evidence found"


def rationale(outcome: Outcome, readings: Sequence[Reading], unreachable: Sequence[str]) -> str:
    weighed = counted(readings)
    if not weighed:
        if unreachable:
            return f"There is no verdict, because {listed(unreachable)} could not be searched."
        if not readings:
            return "There is no passage to weigh, so the claim is unverified."
        return "No passage supports or contradicts the claim (no relation), so it is unverified."
    groups: dict[Correlation, list[int]] = {}
    for reading in weighed:
        groups.setdefault(reading.correlation, []).append(reading.index)
    clauses = [
        f"{passages_named(indices)} {correlation.words.removesuffix('s' * (len(indices) > 1))} "
        + ("it" if number else "the claim")
        for number, (correlation, indices) in enumerate(groups.items())
    ]
    return f"{capitalised(listed(clauses))}, {_conclusion(outcome, weighed)}."


def _conclusion(outcome: Outcome, weighed: Sequence[Reading]) -> str:
    found = outcome.probabilities
    likelihood = percent(max(found.supports, found.refutes))
    if outcome.verdict is Verdict.CONFLICTING:
        return "so the sources conflict"
    if outcome.verdict is Verdict.UNVERIFIED:
        if weighed[0].correlation is Correlation.PARTIALLY_SUPPORTS:
            return "which leaves part of it unverified"
        if max(found.supports, found.refutes) >= _LEANS:
            return f"which at {likelihood} is not sure enough for a verdict"
        return "which is not enough for a verdict"
    balance = "on balance " if len({reading.side for reading in weighed}) > 1 else ""
    verb = "supports" if outcome.verdict is Verdict.SUPPORTED else "contradicts"
    return f"so {balance}the evidence {verb} it ({likelihood} sure)"
