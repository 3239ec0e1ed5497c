"""Finds a claim among the library's fact-checks: its documents that carry a rating."""

import re

import numpy as np

from claimlight.records import Match
from claimlight.storage.shelves import ShelvedPassage
from claimlight.text import wording
from claimlight_worker.arrays import Floats
from claimlight_worker.retrieve.index import vectors

# Rewordings of a claim are nearly all above this, and other claims on its topic mostly below.
_RELATED = 0.7
_MOST_MATCHES = 3
_ARTICLES = frozenset({"a", "an", "the"})
# A tag at a claim's edge may be one of its words, or only a label.
_EDGE_TAGS = re.compile(r"^#\w+\s|\s[#@]\w+$")


class FactChecks:
    def __init__(self, passages: list[ShelvedPassage]) -> None:
        self._passages = passages
        self._vectors = vectors(passages)
        self._by_wording: dict[tuple[str, ...], list[int]] = {}
        for index, passage in enumerate(passages):
            self._by_wording.setdefault(_words(passage.text), []).append(index)

    def matches(self, claim: str, embedding: Floats) -> list[Match]:
        """A rating carries over only to the same words: one changed word can reverse a claim."""
        if not self._passages:
            return []
        scores = self._vectors @ embedding
        same = [] if claim.rstrip().endswith("?") else self._same(claim)
        near = np.flatnonzero(scores >= _RELATED)
        found: dict[str, Match] = {}
        for index in [*same, *near[np.argsort(-scores[near])][:_MOST_MATCHES].tolist()]:
            row = self._passages[index]
            found.setdefault(
                row.document_id,
                Match(
                    relation="same" if index in same else "related",
                    claim=row.text,
                    rating=row.rating or "",
                    score=round(float(scores[index]), 4),
                    document_id=row.document_id,
                    title=row.title,
                    url=row.url,
                    publisher=row.publisher,
                    date=row.date,
                ),
            )
        return list(found.values())[:_MOST_MATCHES]

    def _same(self, claim: str) -> list[int]:
        bare = _words(_EDGE_TAGS.sub("", claim))
        return self._by_wording.get(_words(claim)) or self._by_wording.get(bare, [])


def _words(text: str) -> tuple[str, ...]:
    return tuple(word for word in wording(text).split() if word not in _ARTICLES)
