"""The text a model reads, with a way back to the text it was made from."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from claimlight.text import LINK
from claimlight_worker.models.english import Range

_CLUTTER = re.compile(
    rf"{LINK.pattern}|(?<!\w)[#@](?=\w)|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f\u200d]"
)
_CROSSES = "❌✗✘✖🚫❎"


class Piece(NamedTuple):
    """Text that stands for a range of the source, or for none of it (a title, a joining space)."""

    text: str
    source: Range | None


@dataclass(frozen=True)
class Excerpt:
    pieces: tuple[Piece, ...]

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    def locate(self, start: int, end: int) -> Range | None:
        """The source's range behind a range of this text; None if it has no source."""
        found: list[Range] = []
        position = 0
        for text, source in self.pieces:
            first, last = max(start - position, 0), min(end - position, len(text))
            if source and first < last:
                verbatim = source[1] - source[0] == len(text)
                found.append((source[0] + first, source[0] + last) if verbatim else source)
            position += len(text)
        return (found[0][0], found[-1][1]) if found else None


def excerpt(
    source: str,
    ranges: Iterable[Range],
    *,
    heading: str | None = None,
    rewrites: Iterable[tuple[Range, str]] = (),
) -> Excerpt:
    """The given ranges of a source, in order, without links, emoji or the marks of tags."""
    edits = sorted([*rewrites, *map(_without_clutter, _CLUTTER.finditer(source))])
    pieces = [Piece(f"{heading.rstrip('. ')}: ", None)] if heading else []
    for number, (start, end) in enumerate(sorted(ranges)):
        if number:
            pieces.append(Piece(" ", None))
        for (first, last), text in edits:
            if start <= first and last <= end:
                pieces += [Piece(source[start:first], (start, first)), Piece(text, (first, last))]
                start = last
        pieces.append(Piece(source[start:end], (start, end)))
    return Excerpt(tuple(piece for piece in pieces if piece.text))


def _without_clutter(found: re.Match[str]) -> tuple[Range, str]:
    """Lists of myths mark each with a cross; without it, they would assert them."""
    return found.span(), " False: " if found[0] in _CROSSES else ""
