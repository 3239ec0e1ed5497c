"""How often verdicts and correlations are right, and whether their probabilities hold."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from claimlight.records import Check, Correlation, Probabilities, Verdict
from claimlight_worker.engines.encoder import EncoderEngine
from claimlight_worker.engines.engine import Explain
from claimlight_worker.evaluation.answers import Answers
from claimlight_worker.evaluation.figures import Figure, calibration_error, f1, resampled, share
from claimlight_worker.models.catalogue import Models
from claimlight_worker.models.nli import NEI, REFUTES, SUPPORTS
from claimlight_worker.training.correlations import mismatched
from claimlight_worker.training.verification_sets import (
    HARD_PAIRS,
    LABELS,
    SPLITS,
    Example,
    as_examples,
    read_rows,
    read_split,
)

_MISMATCHED_SHARE = 0.2
_WEB_SNIPPETS = "corfever_realworld"
_SAID = {Verdict.SUPPORTED: SUPPORTS, Verdict.REFUTED: REFUTES}
_SIDES = {1: SUPPORTS, -1: REFUTES, 0: NEI}
_CONFLICT_LABELS = ("DISPUTED", "Conflicting Evidence/Cherrypicking")

Results = Sequence[tuple[Example, Check]]


def evaluate(models: Models, data: Path, plots: Path | None = None) -> list[Figure]:
    engine = EncoderEngine(models)

    def checked(name: str, examples: Sequence[Example]) -> Results:
        return [
            (example, engine.check(example.claim, example.evidence, explain=Explain.NONE))
            for example in tqdm(examples, desc=name)
        ]

    sets = {name: read_split(data, name, reporting=True) for name in [*SPLITS, HARD_PAIRS]}
    figures: list[Figure] = []
    curves: dict[str, Answers] = {}
    for name, examples in sets.items():
        results = checked(name, examples)
        if labelled := [(example, check) for example, check in results if example.label]:
            curves[name] = _claim_answers(labelled)
            figures += _claim_figures(name, labelled, curves[name])
        figures += _passage_figures(name, results)
    figures += _passage_figures(_WEB_SNIPPETS, checked("correlations", _graded(data, sets)))
    strangers = mismatched([e for examples in sets.values() for e in examples], _MISMATCHED_SHARE)
    settled = [check.verdict in _SAID for _, check in checked("mismatched", strangers)]
    figures.append(share("all", "given another claim's passages, gets a verdict", settled))
    if plots:
        from claimlight_worker.evaluation.plots import draw

        draw(curves, plots)
    return figures


def _graded(data: Path, sets: dict[str, list[Example]]) -> list[Example]:
    """Web snippets with 7-way labels. Their file spans both splits, so only test claims count."""
    path = data / _WEB_SNIPPETS / "correlations.jsonl"
    tested = {example.claim for example in sets[_WEB_SNIPPETS]}
    graded = as_examples(read_rows(path) if path.exists() else [], _WEB_SNIPPETS)
    return [example for example in graded if example.claim in tested]


def _row(found: Probabilities | None) -> list[float]:
    return [found.supports, found.refutes, found.nei] if found else [0, 0, 1]


def _claim_answers(results: Results) -> Answers:
    return Answers(
        np.array([LABELS.index(example.label or "nei") for example, _ in results]),
        np.array([_SAID.get(check.verdict, NEI) for _, check in results]),
        np.array([_row(check.probabilities) for _, check in results]),
    )


def _claim_figures(name: str, results: Results, answers: Answers) -> Iterator[Figure]:
    settled, right = answers.said != NEI, answers.likeliest_is_right
    yield share(name, "precision of supported/refuted", (answers.said == answers.gold)[settled])
    yield share(name, "claims with such a verdict", settled)
    yield share(name, "accuracy of the likeliest label", right)
    yield resampled(name, "calibration error", calibration_error, answers.confidence, right)
    likeliest = answers.probabilities.argmax(1)
    for column, label in enumerate(LABELS):
        if column in answers.gold:
            yield resampled(name, f"F1 on {label}", f1, answers.gold == column, likeliest == column)
    disputed = [example.source_label in _CONFLICT_LABELS for example, _ in results]
    if any(disputed):
        said = [check.verdict is Verdict.CONFLICTING for _, check in results]
        yield resampled(name, "F1 on conflicting", f1, disputed, said)


def _passage_figures(name: str, results: Results) -> Iterator[Figure]:
    pairs = [
        (given, found)
        for example, check in results
        for given, found in zip(example.evidence, check.evidence, strict=True)
        if given.label
    ]
    if not pairs:
        return
    answers = Answers(
        np.array([LABELS.index(given.label or "nei") for given, _ in pairs]),
        np.array([_SIDES[found.correlation.side] for _, found in pairs]),
        np.array([_row(found.probabilities) for _, found in pairs]),
    )
    yield share(name, "accuracy per passage", answers.said == answers.gold)
    columns = answers.confidence, answers.likeliest_is_right
    yield resampled(name, "calibration error per passage", calibration_error, *columns)
    graded = [(g.source_label, f.correlation) for g, f in pairs if g.source_label in [*Correlation]]
    if graded:
        gold, said = np.array(graded).T
        yield share(name, "7-way correlation accuracy", gold == said)
        yield share(
            name, "4-way correlation accuracy", [_coarse(a) == _coarse(b) for a, b in graded]
        )
        for correlation in sorted(set(gold)):
            yield resampled(
                name, f"F1 on {correlation}", f1, gold == correlation, said == correlation
            )


def _coarse(correlation: str | None) -> str:
    """CorXFact's four classes: support, refute, partial and no relation."""
    degree, _, side = (correlation or "").partition("_")
    return degree if degree == "partially" else side
