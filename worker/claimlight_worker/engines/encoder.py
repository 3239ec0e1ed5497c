"""The default engine: an NLI model, quick on a CPU."""

import hashlib
from collections.abc import Sequence
from datetime import UTC, datetime
from importlib.metadata import version

import numpy as np

from claimlight.errors import InputError
from claimlight.records import Check, Evidence, Interaction, Passage
from claimlight_worker.engines.engine import Explain
from claimlight_worker.engines.unread import not_english
from claimlight_worker.explain.attention_spans import attention_interactions
from claimlight_worker.explain.doubts import doubts
from claimlight_worker.explain.entropy_spans import entropy_interactions
from claimlight_worker.explain.explanation import explanation
from claimlight_worker.models.catalogue import ADAPTER, Models
from claimlight_worker.models.nli import NEI
from claimlight_worker.weigh.pairs import prepare
from claimlight_worker.weigh.rationale import headline, rationale
from claimlight_worker.weigh.readings import Reading, counted, read
from claimlight_worker.weigh.verdict import WEIGHTS, Calibration, Weigher, as_record, entropy

_EXPLAINED_PASSAGES = 3
_INTERACTIONS = 3


class EncoderEngine:
    def __init__(self, models: Models) -> None:
        self._models = models
        settings = models.settings
        calibration = models.trained(WEIGHTS, Calibration)
        self.weigher = Weigher(calibration, settings.verdict_threshold or calibration.threshold)
        trained = b"".join(models.weights(name).read_bytes() for name in (ADAPTER, WEIGHTS))
        self.versions = {
            "claimlight": version("claimlight"),
            "engine": "encoder",
            "nli": models.nli.name,
            "reranker": models.reranker.name,
            "embedder": models.embedder.name,
            "weights": hashlib.sha256(trained).hexdigest()[:12]
            if models.nli.adapted
            else "not fitted to this model",
            "spans": settings.span_method,
            "threshold": str(self.weigher.threshold),
        }

    def read(self, claim: str, passages: Sequence[Passage]) -> list[Reading]:
        pairs = prepare(self._models, claim, passages)
        texts = list(dict.fromkeys(pair.texts for pair in pairs if pair.on_topic))
        by_text = dict(zip(texts, self._models.nli.logits(texts), strict=True))
        logits = np.array([by_text.get(pair.texts, np.zeros(3)) for pair in pairs])
        return read(self.weigher.calibration.passage, passages, pairs, logits)

    def check(
        self,
        claim: str,
        passages: Sequence[Passage],
        *,
        explain: Explain = Explain.SPAN,
        unreachable: Sequence[str] = (),
    ) -> Check:
        if explain is Explain.STEERING:
            raise InputError("The encoder engine writes no text, so it has nothing to steer.")
        if not self._models.language.is_english(claim):
            return not_english(claim, passages, self.versions)
        readings = self.read(claim, passages)
        outcome = self.weigher.outcome(readings)
        today = datetime.now(UTC).date()
        found = doubts(self._models.english, claim, outcome.verdict, readings, unreachable, today)
        interactions = self._interactions(claim, readings) if explain is Explain.SPAN else []
        return Check(
            claim=claim,
            verdict=outcome.verdict,
            headline=headline(outcome, readings, unreachable),
            probabilities=outcome.probabilities,
            uncertainty=entropy(self.weigher.probabilities(readings)),
            evidence=[self._evidence(reading, readings) for reading in readings],
            interactions=interactions,
            doubts=found,
            rationale=rationale(outcome, readings, unreachable),
            explanation=""
            if explain is Explain.NONE
            else explanation(outcome.verdict, interactions, found),
            versions=self.versions,
            unreachable=list(unreachable),
        )

    def _evidence(self, reading: Reading, readings: Sequence[Reading]) -> Evidence:
        is_copy = reading.group != reading.index and reading.side != NEI
        return Evidence(
            **reading.passage.model_dump(include=set(Passage.model_fields)),
            correlation=reading.correlation,
            probabilities=as_record(reading.probabilities),
            weight=0 if is_copy else reading.strength,
            copy_of=reading.group if is_copy else None,
            without=self.weigher.outcome([other for other in readings if other is not reading]),
        )

    def _interactions(self, claim: str, readings: Sequence[Reading]) -> list[Interaction]:
        chosen = _weightiest(readings)
        if not chosen:
            return []
        nli = self._models.nli
        if self._models.settings.span_method == "attention":
            return attention_interactions(nli, claim, chosen, _INTERACTIONS)
        return entropy_interactions(nli, self.weigher, claim, readings, chosen, _INTERACTIONS)


def _weightiest(readings: Sequence[Reading]) -> list[Reading]:
    """The strongest of each side, then the next; with no side taken, the one nearest to it."""
    weighed = counted(readings)
    if not weighed:
        on_topic = [reading for reading in readings if reading.pair.on_topic]
        return sorted(on_topic, key=lambda reading: reading.probabilities[NEI])[:1]
    leaders = {reading.side: reading for reading in reversed(weighed)}.values()
    return sorted(weighed, key=lambda reading: reading not in leaders)[:_EXPLAINED_PASSAGES]
