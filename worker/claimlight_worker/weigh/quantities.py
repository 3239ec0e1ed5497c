"""Arithmetic that NLI models cannot do: whether 38.7% is "nearly 40%", or 612 "more than 500"."""

import re
from dataclasses import dataclass

from claimlight_worker.models.english import Range

_BOUNDS = {
    "above": "more than|over|at least|upwards of|greater than|above",
    "below": "less than|fewer than|under|at most|up to|below",
    "nearly": "nearly|almost|just under",
    "about": "about|around|roughly|approximately|some|close to|just over",
}
_SCALES = {"thousand": 1e3, "k": 1e3, "million": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9}
_SCALES |= {"trillion": 1e12}
_QUANTITY = re.compile(
    "(?:\\b(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _BOUNDS.items()) + ") )?"
    r"(?<![\w.,/-])(?P<currency>[$£€])?(?P<digits>\d{1,3}(?:,\d{3}){1,5}|\d{1,15})"
    r"(?:\.(?P<decimals>\d{1,9}))?"
    r"(?: ?(?P<scale>thousand|million|billion|trillion|bn)\b|(?(currency)(?P<letter>[km])\b|(?!)))?"
    r"(?P<percent> ?(?:%|per ?cent\b))?(?![\w/]|[.,]\d)",
    re.IGNORECASE,
)
# How far "about" and "nearly" stretch, and how far a bare round number such as 3,000 does.
_LOOSE, _ROUND = 0.1, 0.04
# "More than 10" is true of 5,000, but then the two figures probably count different things.
_SAME_ORDER = 3


@dataclass(frozen=True)
class Quantity:
    where: Range
    text: str
    value: float
    unit: str
    """A currency sign, "%", "year" or nothing."""
    bound: str | None
    step: float
    """The place value of the last digit that was stated, not counting trailing zeros."""

    def is_met_by(self, found: "Quantity") -> bool:
        """Whether a source that states `found` bears this figure out."""
        if found.unit != self.unit:
            return False
        if found.bound in ("above", "below") and found.bound != self.bound:
            return False
        gap = found.value - self.value
        if self.unit == "year" or (gap == 0 and found.bound == self.bound):
            return gap == 0
        if self.bound == "above":
            return self.value <= found.value <= self.value * _SAME_ORDER
        if self.bound == "below":
            return self.value / _SAME_ORDER <= found.value <= self.value
        if self.bound == "nearly":
            return -_LOOSE * self.value <= gap <= 0
        if self.bound == "about":
            return abs(gap) <= _LOOSE * self.value
        # Small counts are exact: 20 deaths are not 21.
        counted = not self.unit and self.value < 100 and found.value.is_integer()
        return gap == 0 or (not counted and abs(gap) <= min(self.step / 2, _ROUND * self.value))


def quantities(text: str) -> list[Quantity]:
    return [_quantity(found) for found in _QUANTITY.finditer(text)]


def restatements(claim: str, passage: str) -> list[tuple[Range, str]]:
    """Figures in a passage that bear out one of the claim's, each with the claim's way to say it.

    A restatement is never stronger than what the passage says, so it cannot invent support.
    """
    found = quantities(passage)
    rewrites: dict[Range, str] = {}
    for stated in quantities(claim):
        meeting = [figure for figure in found if stated.is_met_by(figure)]
        if meeting and stated.unit != "year":
            nearest = min(meeting, key=lambda figure: abs(figure.value - stated.value))
            rewrites.setdefault(nearest.where, stated.text)
    return list(rewrites.items())


def _quantity(found: re.Match[str]) -> Quantity:
    digits, decimals = found["digits"].replace(",", ""), found["decimals"] or ""
    scale = _SCALES.get((found["scale"] or found["letter"] or "").lower(), 1)
    unit = "%" if found["percent"] else found["currency"] or ""
    bound = next((name for name in _BOUNDS if found[name]), None)
    if re.fullmatch(r"1[5-9]\d\d|20\d\d", found["digits"]) and not (unit or decimals or scale > 1):
        unit, bound = "year", None
    zeros = len(digits) - len(digits.rstrip("0"))
    step = 10.0 ** (-len(decimals) if decimals else zeros) * scale
    value = round(float(f"{digits}.{decimals or 0}") * scale, 9)
    return Quantity(found.span(), found.group(), value, unit, bound, step)
