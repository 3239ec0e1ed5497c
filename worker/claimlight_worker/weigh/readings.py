"""Each passage as the verdict sees it: its side, its strength, and whether it counts."""

from collections.abc import Sequence
from dataclasses import dataclass

from claimlight.records import Correlation, Passage
from claimlight_worker.arrays import Floats
from claimlight_worker.models.linear import Linear
from claimlight_worker.models.nli import NEI
from claimlight_worker.weigh import correlate
from claimlight_worker.weigh.copies import copy_groups
from claimlight_worker.weigh.pairs import Pair


@dataclass(frozen=True, eq=False)
class Reading:
    index: int
    passage: Passage
    pair: Pair
    logits: Floats
    probabilities: Floats
    correlation: Correlation
    group: int
    """Equal for copies."""

    @property
    def side(self) -> int:
        return correlate.side(self.probabilities)

    @property
    def strength(self) -> float:
        return 0 if self.side == NEI else float(self.probabilities[self.side])

    @property
    def document(self) -> str:
        """Equal for passages of one document, which are not independent of each other."""
        passage = self.passage
        return passage.url or passage.document_id or passage.title or f"#{self.group}"


def read(
    calibrator: Linear, passages: Sequence[Passage], pairs: Sequence[Pair], logits: Floats
) -> list[Reading]:
    found = [correlate.probabilities(calibrator, *both) for both in zip(pairs, logits, strict=True)]
    parts_read = [
        " ".join(passage.text[start:end] for start, end in pair.sentences)
        for passage, pair in zip(passages, pairs, strict=True)
    ]
    # A passage that bears out a part is no copy of one that goes on to bear out the rest.
    sides = [(correlate.side(row), pair.parts) for row, pair in zip(found, pairs, strict=True)]
    groups = copy_groups(parts_read, sides)
    return [
        Reading(
            i, passage, pair, logits[i], found[i], correlate.correlation(pair, found[i]), groups[i]
        )
        for i, (passage, pair) in enumerate(zip(passages, pairs, strict=True))
    ]


def counted(readings: Sequence[Reading]) -> list[Reading]:
    """Those that carry weight, strongest first: no unrelated passage, and the first of copies."""
    firsts = {reading.group: reading for reading in reversed(readings) if reading.side != NEI}
    return sorted(firsts.values(), key=lambda reading: (-reading.strength, reading.index))
