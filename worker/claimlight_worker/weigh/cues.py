"""Plain signs, in a claim and a passage, of the cases that NLI models misjudge."""

import re
from dataclasses import dataclass

from claimlight_worker.models.english import WORD, English
from claimlight_worker.weigh.quantities import quantities, with_digits

DENIAL = re.compile(
    r"\b(?:false(?:ly)?|untrue|hoax|myth|fake|debunk\w*|fabricat\w+|baseless|unfounded|doctored"
    r"|satir\w+|misleading|incorrect|wrong(?:ly)?|made up|den(?:y|ies|ied)"
    r"|no (?:evidence|basis|record|truth|such)|(?:not|n['’]t) (?:true|so|the case|accurate|correct)"
    r"|never happened)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Cues:
    coverage: float
    """The share of the claim's content words that the passage uses."""
    missing_names: float
    """The share of the claim's names that the passage lacks."""
    missing_figure: bool
    """The claim gives a figure that nothing in the passage bears out."""
    other_year: bool
    """Both give years, and the passage has none of the claim's."""
    only_asks: bool
    """Every sentence of the passage is a question."""


def cues(english: English, claim: str, passage: str, title: str | None) -> Cues:
    context = f"{title or ''}\n{passage}"
    present = set(english.stems(context))
    stated, found = quantities(claim), quantities(with_digits(context))
    years = [{q.value for q in side if q.unit == "year"} for side in (stated, found)]
    sentences = english.sentences(passage, longest=len(passage) + 1)
    return Cues(
        coverage=1 - _missing(english.stems(claim), present),
        missing_names=_missing(english.stems(" ".join(names(claim))), present),
        missing_figure=any(
            q.unit != "year" and not any(q.is_met_by(figure) for figure in found) for q in stated
        ),
        other_year=all(years) and not years[0] & {q.value for q in found},
        only_asks=all(passage[a:b].rstrip("\"'”’)!").endswith("?") for a, b in sentences),
    )


def names(claim: str) -> list[str]:
    """Capitalised words, unless capitals say nothing: at the start, in a headline, in shouting."""
    words = [word for word in WORD.findall(claim) if not word[0].isdigit()]
    capitalised = [word[0].isupper() for word in words]
    if sum(capitalised) > 0.7 * len(words):
        return []
    starts_a_name = all(capitalised[:2])
    return [word for i, word in enumerate(words) if capitalised[i] and (i or starts_a_name)]


def _missing(stems: list[str], present: set[str]) -> float:
    return len(set(stems) - present) / len(set(stems)) if stems else 0.0
