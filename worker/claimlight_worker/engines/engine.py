"""What an engine does: stages 4 and 5, on a claim and the passages it is given."""

from collections.abc import Sequence
from enum import StrEnum
from typing import Protocol

from claimlight.records import Check, Passage


class Explain(StrEnum):
    """CLUE's settings: no explanation, one without spans, with spans, and with steering too."""

    NONE = "none"
    BASELINE = "baseline"
    SPAN = "span"
    STEERING = "steering"


class Engine(Protocol):
    versions: dict[str, str]
    """Everything about the engine that a result depends on."""

    def check(
        self,
        claim: str,
        passages: Sequence[Passage],
        *,
        explain: Explain = Explain.SPAN,
        unreachable: Sequence[str] = (),
    ) -> Check: ...
