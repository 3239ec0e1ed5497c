"""Which passages repeat each other, as papers that print one wire story do."""

from collections.abc import Sequence

from claimlight.text import wording

_SHINGLE = 3
# The share of the shorter text's word triples that the longer must hold.
_CONTAINED = 0.7


def copy_groups(texts: Sequence[str], sides: Sequence[object]) -> list[int]:
    """For each text, the index of the first of its group.

    Texts on different sides are never copies: an added "not" leaves nearly every triple alone.
    """
    shingles = [_shingles(text) for text in texts]
    groups: list[int] = []
    for index, own in enumerate(shingles):
        earlier = (
            groups[other]
            for other in range(index)
            if sides[other] == sides[index]
            and len(own & shingles[other]) >= _CONTAINED * min(len(own), len(shingles[other]))
        )
        groups.append(next(earlier, index))
    return groups


def _shingles(text: str) -> set[tuple[str, ...]]:
    words = wording(text).split()
    return {tuple(words[i : i + _SHINGLE]) for i in range(max(len(words) - _SHINGLE, 0) + 1)}
