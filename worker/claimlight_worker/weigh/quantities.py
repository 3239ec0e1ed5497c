"""Arithmetic that NLI models cannot do: whether 38.7% is "nearly 40%", or 612 "more than 500"."""

import re
from dataclasses import dataclass

from claimlight_worker.models.english import Range

_BOUNDS = {
    "above": "more than|over|at least|upwards of|greater than|above",
    "below": "less than|fewer than|under|at most|up to|below",
    "nearly": "nearly|almost|just under",
    "about": "about|around|roughly|approximately|some|close to",
    "just_over": "just over",
}
_SCALES = {"thousand": 1e3, "k": 1e3, "million": 1e6, "m": 1e6, "billion": 1e9, "bn": 1e9}
_SCALES |= {"trillion": 1e12}
_CURRENCIES = {"dollar": "$", "pound": "£", "euro": "€"}
_INCLUSIVE = ("at least", "at most", "up to")
_OPEN = ("above", "below")
# The side of its own value on which a figure with this bound lies.
_SIDES = {"above": 1, "just_over": 1, "below": -1, "nearly": -1}
# These stand before counts, so four digits after them are no year.
_COUNTS = re.compile(r"(?:more|less|fewer|greater) than|at (?:least|most)|nearly|almost|just ")
_NEGATION = re.compile(r"\b(?:no|not|never|without|false|denie[ds])\b|n['’]t\b", re.IGNORECASE)
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_SPELLED = {word: number for number, word in enumerate(_NUMBER_WORDS.split(), 1)}
_SPELLED_NUMBER = re.compile(rf"(?<![\w-])(?:{'|'.join(_SPELLED)})(?![\w-])", re.IGNORECASE)
_QUANTITY = re.compile(
    "(?:\\b(?:" + "|".join(f"(?P<{name}>{words})" for name, words in _BOUNDS.items()) + ") )?"
    r"(?<![\w.,/−-])(?P<currency>[$£€])?(?P<digits>\d{1,3}(?:,\d{3}){1,5}|\d{1,15})"
    r"(?:\.(?P<decimals>\d{1,9}))?"
    r"(?: ?(?P<scale>thousand|million|billion|trillion|bn)\b|(?(currency)(?P<letter>[km])\b|(?!)))?"
    r"(?:(?P<percent> ?(?:%|per ?cent\b))| (?P<money>dollar|euro|(?(scale)pound|(?!)))s?\b)?"
    r"(?![\w/]|[.,]\d)"
    r"(?:(?P<or_more>\+| (?:or|and) (?:more|over|above|older|higher)\b)"
    r"|(?P<or_less> (?:or|and) (?:less|fewer|under|below|younger|lower)\b))?",
    re.IGNORECASE,
)
# How far "about" and "nearly" stretch, and how far a bare round number such as 3,000 does.
_LOOSE, _ROUND = 0.1, 0.04
# "More than 10" is true of 5,000, but then the two figures probably count different things.
_SAME_ORDER = 3
# Below this a bare number is an exact count, an age or a number of years.
_SMALL = 100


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
        gap = found.value - self.value
        if "year" in (self.unit, found.unit):
            # Without its comma, a count such as 1500 looks like a year.
            same = gap == 0 and self.bound == found.bound
            return same and {self.unit, found.unit} <= {"year", ""}
        if found.unit != self.unit or (found.bound in _OPEN and found.bound != self.bound):
            return False
        if gap == 0 and self.bound and found.bound and (self._side or found._side):
            return self._side == found._side or self.bound == "about"
        if self.bound in _OPEN:
            return self._is_passed_by(found)
        if self.bound == "nearly":
            return -_LOOSE * self.value <= gap <= 0
        if self.bound == "just_over":
            return 0 < gap <= _LOOSE * self.value
        if self.bound == "about":
            return abs(gap) <= _LOOSE * self.value
        # Small counts are exact: 20 deaths are not 21.
        counted = not self.unit and self.value < _SMALL and found.value.is_integer()
        return gap == 0 or (not counted and abs(gap) <= min(self.step / 2, _ROUND * self.value))

    @property
    def _side(self) -> int:
        return _SIDES.get(self.bound or "", 0)

    def _is_passed_by(self, found: "Quantity") -> bool:
        """A figure at the bound, or a loose one near it, could lie on either side."""
        low, high = (self, found) if self.bound == "above" else (found, self)
        if found.bound and found._side != self._side:
            beyond = high.value - low.value > _LOOSE * self.value
        elif self.text.lower().startswith(_INCLUSIVE) or " or " in self.text:
            beyond = high.value >= low.value
        else:
            beyond = high.value > low.value
        return beyond and high.value <= low.value * _SAME_ORDER


def quantities(text: str) -> list[Quantity]:
    return [_quantity(found) for found in _QUANTITY.finditer(text)]


def with_digits(text: str) -> str:
    """With the numbers that are spelled out, or end a name such as COVID-19, as figures."""
    text = re.sub(r"(?<=[A-Z])-(?=\d)", " ", text)
    return _SPELLED_NUMBER.sub(lambda word: str(_SPELLED.get(word[0].lower(), word[0])), text)


def restatements(claim: str, passage: str) -> list[tuple[Range, str]]:
    """Figures in a passage that bear out one of the claim's, each with the claim's way to say it.

    A figure that may be a limit, an age or a period ("over 30", "under 16") stays as it is:
    another value there is another rule, not a larger count. So does one far below an upper bound,
    which may count only a part, and one under a negation.
    """
    found = quantities(passage)
    rewrites: dict[Range, str] = {}
    for stated in quantities(claim):
        meeting = [f for f in found if stated.is_met_by(f) and _is_safe(stated, f, passage)]
        if meeting:
            nearest = min(meeting, key=lambda figure: abs(figure.value - stated.value))
            rewrites.setdefault(nearest.where, stated.text)
    return list(rewrites.items())


def _is_safe(stated: Quantity, found: Quantity, sentence: str) -> bool:
    if "year" in (stated.unit, found.unit):
        return False
    if stated.bound not in _OPEN or stated.value == found.value:
        return True
    may_be_a_limit = found.bound in _OPEN or (not stated.unit and stated.value < _SMALL)
    may_be_a_part = found.value < (1 - _LOOSE) * stated.value
    return not (may_be_a_limit or may_be_a_part or _NEGATION.search(sentence))


def _quantity(found: re.Match[str]) -> Quantity:
    digits, decimals = found["digits"].replace(",", ""), found["decimals"] or ""
    scale = _SCALES.get((found["scale"] or found["letter"] or "").lower(), 1)
    named = _CURRENCIES.get((found["money"] or "").lower(), "")
    unit = "%" if found["percent"] else found["currency"] or named
    bound = next((name for name in _BOUNDS if found[name]), None)
    bound = "above" if found["or_more"] else "below" if found["or_less"] else bound
    is_count = unit or decimals or scale > 1 or _COUNTS.match(found[0].lower())
    if re.fullmatch(r"1[5-9]\d\d|20\d\d", found["digits"]) and not is_count:
        unit, bound = "year", None
    zeros = len(digits) - len(digits.rstrip("0"))
    step = 10.0 ** (-len(decimals) if decimals else zeros) * scale
    value = round(float(f"{digits}.{decimals or 0}") * scale, 9)
    return Quantity(found.span(), found.group(), value, unit, bound, step)
