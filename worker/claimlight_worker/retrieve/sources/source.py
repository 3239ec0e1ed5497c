"""What every source of evidence offers."""

from typing import Protocol

from claimlight.errors import SourceError
from claimlight.records import Passage


class PartlySearchedError(SourceError):
    """Some of a source could not be searched. `passages` are what the rest gave."""

    def __init__(self, message: str, passages: list[Passage]) -> None:
        super().__init__(message)
        self.passages = passages


class Source(Protocol):
    label: str
    """Its name in a sentence for readers."""

    def search(self, claim: str) -> list[Passage]:
        """Passages that may bear on a claim, likeliest first. Raises SourceError on any failure."""
