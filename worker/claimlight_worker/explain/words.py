"""The words of a claim or passage that a model read, tied to its tokens and to their offsets."""

import re
from bisect import bisect_right
from dataclasses import dataclass
from typing import Literal, Self

import numpy as np

from claimlight.records import Span
from claimlight_worker.arrays import Floats
from claimlight_worker.models.english import Range
from claimlight_worker.models.nli import Tokens
from claimlight_worker.weigh.excerpt import Excerpt

Part = Literal["claim"] | int

_WORD = re.compile(r"(?:(?<!\w)[-−](?=\d))?[$£€]?\w+(?:(?:[-'’.°]|(?<=\d)[,:/–](?=\d))\w+)*%?")


@dataclass(frozen=True)
class Words:
    part: Part
    source: str
    ranges: list[Range]
    tokens: list[int]
    """Positions in a trace's arrays of the tokens that make up these words."""
    membership: Floats
    """Words by tokens: 1 where the token is a piece of the word."""

    @classmethod
    def of(cls, part: Part, source: str, excerpt: Excerpt, tokens: Tokens) -> Self:
        """A title's tokens and punctuation belong to no word, so they are never quoted."""
        every = [word.span() for word in _WORD.finditer(source)]
        ends = [end for _, end in every]
        owners: dict[int, list[int]] = {}
        for position, offsets in zip(tokens.positions, tokens.offsets, strict=True):
            if place := excerpt.locate(*offsets):
                word = bisect_right(ends, place[0])
                while word < len(every) and every[word][0] < place[1]:
                    owners.setdefault(word, []).append(position)
                    word += 1
        read = sorted(owners)
        used = sorted({position for pieces in owners.values() for position in pieces})
        membership = np.array([np.isin(used, owners[word]) for word in read], dtype=np.float32)
        return cls(part, source, [every[word] for word in read], used, membership)

    def __len__(self) -> int:
        return len(self.ranges)

    def text(self, index: int) -> str:
        return self.source[slice(*self.ranges[index])]

    def gap_before(self, index: int) -> str:
        return self.source[self.ranges[index - 1][1] : self.ranges[index][0]]

    def span(self, run: range) -> Span:
        start, end = self.ranges[run.start][0], self.ranges[run.stop - 1][1]
        text = self.source[start:end]
        for opening, closing in ("()", "[]", "“”"):
            unclosed = text.count(opening) - text.count(closing)
            end += unclosed > 0 and self.source[end : end + 1] == closing
            start -= unclosed < 0 and self.source[start - 1 : start] == opening
        if text.count(" '") > text.count("' ") and self.source[end : end + 1] == "'":
            end += 1
        return Span(part=self.part, start=start, end=end, text=self.source[start:end])
