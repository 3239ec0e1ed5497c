"""What every source of evidence offers."""

from typing import Protocol

from claimlight.records import Passage


class Source(Protocol):
    label: str
    """Its name in a sentence for readers."""

    def search(self, claim: str) -> list[Passage]:
        """Passages that may bear on a claim, likeliest first. Raises SourceError on any failure."""
