"""The grammar that composed sentences share."""

from collections.abc import Iterable, Sequence


def listed(items: Sequence[str]) -> str:
    if len(items) < 2:
        return "".join(items)
    joint = ", and " if any(" and " in item for item in items) else " and "
    return ", ".join(items[:-1]) + joint + items[-1]


def passages_named(indices: Iterable[int]) -> str:
    """Readers count passages from 1."""
    numbers = [str(index + 1) for index in sorted(indices)]
    return f"passage{'s' * (len(numbers) > 1)} {listed(numbers)}"


def capitalised(sentence: str) -> str:
    return sentence[:1].upper() + sentence[1:]


def percent(probability: float) -> str:
    """Rounding must not turn a likelihood into a certainty."""
    return f"{min(max(round(probability * 100), 1), 99)}%"
