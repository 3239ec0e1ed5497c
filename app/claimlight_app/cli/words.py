"""Posts and checks as text for a terminal."""

import shutil
import textwrap

from claimlight.records import Check, Claim, Evidence, Match, Post
from claimlight_worker.prose import percent

_QUOTE_LENGTH = 260


def post_in_words(post: Post) -> str:
    if post.not_checked:
        return f"Not checked: {post.not_checked}."
    if not post.claims:
        return "No sentence here could be checked."
    parts = [_claim(claim) for claim in post.claims]
    if post.claims_left_out:
        parts.append(f"Flagged claims left unchecked: {post.claims_left_out}. Check them alone.")
    return "\n\n".join(parts)


def check_in_words(check: Check) -> str:
    return "\n".join([_wrap(f"“{check.claim}”", 0), *_check(check)])


def _claim(claim: Claim) -> str:
    flag = "Worth checking" if claim.flagged else "Not flagged"
    lines = [
        _wrap(f"“{claim.text}”", 0),
        _wrap(" ".join([f"{flag} ({claim.worthiness:.2f}).", *(f"{r}." for r in claim.reasons)])),
        *(_wrap(_match(match)) for match in claim.matches),
    ]
    return "\n".join(lines + (_check(claim.check) if claim.check else []))


def _match(match: Match) -> str:
    rated = "this claim" if match.relation == "same" else f"a different claim, “{match.claim}”,"
    return (
        f"{match.publisher or 'A fact-checker'} rated {rated} “{match.rating}”. {match.url or ''}"
    )


def _check(check: Check) -> list[str]:
    found = check.probabilities
    if check.not_checked:
        return ["", _wrap(f"{check.headline}. {check.explanation}")]
    lines = ["", _wrap(f"{check.headline} ({check.verdict}).")]
    if check.evidence or not check.unreachable:
        lines.append(
            f"  Supports {percent(found.supports)}, contradicts {percent(found.refutes)}, "
            f"not enough to say {percent(found.nei)}; uncertainty {check.uncertainty:.2f} nats."
        )
    lines.append(_wrap(check.rationale))
    for index, passage in enumerate(check.evidence):
        spans = (span for pair in check.interactions for span in (pair.a, pair.b))
        focus = min((span.start for span in spans if span.part == index), default=0)
        lines += ["", *_passage(index, passage, focus)]
    if check.explanation:
        lines += ["", _wrap(check.explanation)]
    return lines + [_wrap(f"- {doubt.text}") for doubt in check.doubts]


def _passage(index: int, passage: Evidence, focus: int) -> list[str]:
    bearing = passage.correlation.words
    if passage.copy_of is not None:
        bearing = f"repeats passage {passage.copy_of + 1}"
    source = ", ".join(filter(None, [passage.title, passage.publisher, passage.date, passage.url]))
    start = passage.text.rfind(" ", 0, max(focus - _QUOTE_LENGTH // 3, 0)) + 1
    quote = textwrap.shorten(passage.text[start:], _QUOTE_LENGTH, placeholder=" …")
    return [
        _wrap(f"Passage {index + 1}, {bearing}{': ' * bool(source)}{source}"),
        _wrap(f"{'… ' * bool(start)}{quote}", 4),
    ]


def _wrap(text: str, indent: int = 2) -> str:
    margin = " " * indent
    return textwrap.fill(
        " ".join(text.split()),
        min(shutil.get_terminal_size().columns, 100),
        initial_indent=margin,
        subsequent_indent=margin + "  " * text.startswith("- "),
        break_long_words=False,
        break_on_hyphens=False,
    )
