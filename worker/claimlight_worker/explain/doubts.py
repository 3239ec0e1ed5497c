"""Each cause of a check's uncertainty, with what to do about it."""

import re
from collections.abc import Iterator, Sequence
from datetime import date

from claimlight.records import Doubt, DoubtKind, Verdict
from claimlight_worker.models.english import English
from claimlight_worker.models.nli import REFUTES, SUPPORTS
from claimlight_worker.prose import capitalised, listed, passages_named
from claimlight_worker.weigh.cues import names
from claimlight_worker.weigh.quantities import quantities
from claimlight_worker.weigh.readings import Reading, counted

_YEAR = re.compile(r"\b(?:19|20)\d\d")
_ABOUT_NOW = re.compile(
    r"\b(?:now|today|currently|still|latest|just|yesterday|(?:this|last) (?:week|month|year))\b",
    re.IGNORECASE,
)
# Years after which evidence is old: for a claim about the present, and for one that gives no date.
_OLD_FOR_NEWS, _OLD = 2, 5
_POINTS_ELSEWHERE = re.compile(
    r"\W*(?:he|she|they|his|her|their|these|those|(?:this|that) (?:is|was|will|has|man|woman|one)"
    r"|(?:some|many) (?:people|say|experts)|people|everyone|someone)\b",
    re.IGNORECASE,
)
_FEWEST_CONTENT_WORDS = 3


def doubts(
    english: English,
    claim: str,
    verdict: Verdict,
    readings: Sequence[Reading],
    unreachable: Sequence[str],
    today: date,
) -> list[Doubt]:
    """The gravest first."""
    weighed = counted(readings)
    found = dict(_about_the_evidence(claim, verdict, weighed) if weighed else ())
    if unreachable:
        found[DoubtKind.SOURCE_UNREACHABLE] = (
            f"{capitalised(listed(unreachable))} could not be searched, so evidence may be "
            "missing. Check again later."
        )
    if not weighed and (readings or not unreachable):
        on_topic = any(reading.pair.on_topic for reading in readings)
        cause = "What was found does not settle" if on_topic else "Nothing that was found bears on"
        found[DoubtKind.NOTHING_RELEVANT] = (
            f"{cause} the claim, which does not make it false. Ask the author for their source, "
            "or add one to the library."
        )
    if stale := _stale(claim, weighed, today):
        found[DoubtKind.STALE_EVIDENCE] = f"{stale}. Look for a more recent source."
    specific = names(claim) or quantities(claim)
    thin = len(english.stems(claim)) < _FEWEST_CONTENT_WORDS and not (specific or weighed)
    if thin or _POINTS_ELSEWHERE.match(claim):
        found[DoubtKind.VAGUE_CLAIM] = (
            "The claim does not say exactly who or what it is about. Reword it with names, "
            "places and dates, and check again."
        )
    return [Doubt(kind=kind, text=found[kind]) for kind in DoubtKind if kind in found]


def _about_the_evidence(
    claim: str, verdict: Verdict, weighed: Sequence[Reading]
) -> Iterator[tuple[DoubtKind, str]]:
    sides = [[r.index for r in weighed if r.side == side] for side in (SUPPORTS, REFUTES)]
    if all(sides):
        yield (
            DoubtKind.SOURCES_CONFLICT,
            f"The evidence points both ways: {passages_named(sides[0])} for the claim, "
            f"{passages_named(sides[1])} against. Find out which is closer to the original "
            "record, and which is newer.",
        )
    degrees = {reading.correlation.split("_")[0] for reading in weighed}
    if "partially" in degrees and "definitely" not in degrees:
        yield DoubtKind.PARTIAL_COVERAGE, _what_is_left(claim, weighed)
    elif "definitely" not in degrees:
        yield (
            DoubtKind.INDIRECT_EVIDENCE,
            "No passage speaks to the claim outright, so this rests on inference. Read them in "
            "full, and look for a source that is direct.",
        )
    elif verdict is Verdict.UNVERIFIED and not all(sides):
        yield (
            DoubtKind.WEAK_EVIDENCE,
            "The evidence leans one way, but evidence this strong too often misleads. Read "
            f"{passages_named([weighed[0].index])} in full before relying on it.",
        )
    if len({reading.document for reading in weighed}) == 1:
        yield (
            DoubtKind.SINGLE_SOURCE,
            "Only one source bears on the claim. Look for a second that is independent of it.",
        )


def _what_is_left(claim: str, weighed: Sequence[Reading]) -> str:
    left, *others = {r.pair.parts and r.pair.parts.left_open for r in weighed}
    if left and not others:
        return f"No passage bears out “{claim[slice(*left)]}”. Check that part by itself."
    if all(reading.pair.cues.missing_figure for reading in weighed):
        return "No passage gives the claim's figure. Find where the figure comes from."
    return "No one passage covers the whole claim. Check its parts one at a time."


def _stale(claim: str, weighed: Sequence[Reading], today: date) -> str | None:
    years = [_YEAR.search(reading.passage.date or "") for reading in weighed]
    if not (years and all(years)):
        return None
    newest = max(int(year.group()) for year in years if year)
    stated = [int(figure.value) for figure in quantities(claim) if figure.unit == "year"]
    if stated and newest < max(stated) <= today.year:
        return f"The newest evidence is from {newest}, before the year that the claim is about"
    if not stated and today.year - newest >= (_OLD_FOR_NEWS if _ABOUT_NOW.search(claim) else _OLD):
        return f"The newest evidence is from {newest}, and things may have changed"
    return None
