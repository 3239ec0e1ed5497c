"""Fits everything that stage 4 learns: the adapter, then the calibration of passages, the
weighing of claims, and the threshold."""

import random
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from claimlight.records import Verdict
from claimlight_worker.arrays import Floats
from claimlight_worker.models.cache import CachedModels
from claimlight_worker.models.catalogue import ADAPTER
from claimlight_worker.models.linear import Linear
from claimlight_worker.training.correlations import MISMATCHED, Read, adapt, mismatched
from claimlight_worker.training.verification_sets import (
    HARD_PAIRS,
    LABELS,
    TEAM,
    label_of,
    training_examples,
)
from claimlight_worker.weigh import correlate, verdict
from claimlight_worker.weigh.readings import read
from claimlight_worker.weigh.verdict import WEIGHTS, Calibration, Weigher

_EPOCHS = 2
_MISMATCHED_SHARE = 0.15
# Each set's share of a loss; 1 if it is not named. Real claims count for most.
_PASSAGE_SHARES = {"climate_fever": 2, MISMATCHED: 0.5, "fever_symmetric": 0.3, "healthver": 0.5}
_CLAIM_SHARES = {"climate_fever": 2, MISMATCHED: 0.3, "fever_symmetric": 0.3, "scifact": 0.5}
# The threshold is the lowest at which verdicts are this often right on each set of real claims.
_PRECISION = {"climate_fever": 0.8, "averitec": 0.85, TEAM: 0.85}
_THRESHOLD_WITHOUT_THEM = 0.8
_THRESHOLDS = np.arange(0.6, 0.951, 0.01).round(2).tolist()
_SUBSETS_PER_CLAIM = 4
_VERDICTS = {Verdict.SUPPORTED: "supports", Verdict.REFUTED: "refutes"}


def train(models: CachedModels, data: Path, out: Path, *, both_halves: bool = False) -> None:
    examples = training_examples(data)
    examples += mismatched(examples, _MISMATCHED_SHARE)
    reads = adapt(models, examples, out / ADAPTER, _EPOCHS, both_halves=both_halves)
    (out / WEIGHTS).write_text(calibrate(reads).model_dump_json(indent=1) + "\n", encoding="utf-8")


def calibrate(reads: Sequence[Read]) -> Calibration:
    passages = [
        (each.example.set, correlate.features(pair, logits), LABELS.index(passage.label))
        for each in reads
        for passage, pair, logits in zip(
            each.example.evidence, each.pairs, each.logits, strict=True
        )
        if passage.label and pair.on_topic
    ]
    calibrator = _fit(passages, _PASSAGE_SHARES)
    claims = [
        (each.example.set, read(calibrator, each.example.evidence, each.pairs, each.logits), label)
        for each in [*reads, *_subsets(reads)]
        if (label := each.example.label)
    ]
    rows = [(name, verdict.features(found), LABELS.index(label)) for name, found, label in claims]
    calibration = Calibration(passage=calibrator, claim=_fit(rows, _CLAIM_SHARES), threshold=1)
    for threshold in _THRESHOLDS:
        calibration.threshold = threshold
        weigher = Weigher(calibration, threshold)
        right: dict[str, list[bool]] = {}
        for name, readings, label in claims:
            if name in _PRECISION and (said := _VERDICTS.get(weigher.outcome(readings).verdict)):
                right.setdefault(name, []).append(said == label)
        if not right:
            calibration.threshold = _THRESHOLD_WITHOUT_THEM
        if all(np.mean(hits) >= _PRECISION[name] for name, hits in right.items()):
            break
    return calibration


def _subsets(reads: Sequence[Read]) -> list[Read]:
    """Our own claims come with passages on every side; a few at a time make claims to weigh."""
    shuffler = random.Random(0)
    made = []
    for each in (each for each in reads if each.example.set == HARD_PAIRS):
        for _ in range(_SUBSETS_PER_CLAIM):
            chosen = shuffler.sample(range(len(each.pairs)), shuffler.randint(1, 3))
            evidence = [each.example.evidence[i] for i in chosen]
            changes = {"evidence": evidence, "label": label_of(evidence)}
            example = each.example.model_copy(update=changes)
            made.append(Read(example, [each.pairs[i] for i in chosen], each.logits[chosen]))
    return made


def _fit(rows: Sequence[tuple[str, Floats, int]], shares: dict[str, float]) -> Linear:
    sizes = Counter(name for name, _, _ in rows)
    weights = np.array([shares.get(name, 1) / sizes[name] for name, _, _ in rows])
    return Linear.fit(np.array([row for _, row, _ in rows]), [label for *_, label in rows], weights)
