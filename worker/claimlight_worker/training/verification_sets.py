"""Labelled claims with evidence: which files may be learned from, and which are for reporting."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from pydantic import BaseModel, ValidationError

from claimlight.errors import InputError
from claimlight.records import Passage
from claimlight.text import digest, wording

Label = Literal["supports", "refutes", "nei"]
LABELS: tuple[Label, ...] = ("supports", "refutes", "nei")

EXAMPLES = Path(__file__).parent / "examples"
HARD_PAIRS, TEAM = "hard_pairs", "claims"
# The file to learn from and the file to report on, for each public set and for a team's own.
SPLITS = {
    "climate_fever": ("dev", "test"),
    "averitec": ("dev", "test"),
    "corfever_realworld": ("dev", "test"),
    "corfever_closed": ("dev", "test"),
    "healthver": ("dev", "test"),
    "scifact": ("train", "dev"),
    "fever_symmetric": ("dev", "test"),
    TEAM: ("train", "test"),
}


class LabelledPassage(Passage):
    label: Label | None = None
    source_label: str | None = None
    kind: str | None = None


class Example(BaseModel):
    set: str
    claim: str
    label: Label | None = None
    source_label: str | None = None
    evidence: list[LabelledPassage]


def bucket(text: str, buckets: int, purpose: str) -> int:
    """A stable split of texts that does not depend on their order."""
    return int(digest(purpose, wording(text))[:8], 16) % buckets


def label_of(passages: Iterable[LabelledPassage]) -> Label:
    """A claim's label from its passages' labels; one with both sides is not settled."""
    sides = {passage.label for passage in passages} - {"nei"}
    return (sides.pop() or "nei") if len(sides) == 1 else "nei"


def read_rows(path: Path) -> list[dict[str, Any]]:
    try:
        return [json.loads(line) for line in path.read_bytes().splitlines() if line.strip()]
    except (OSError, ValueError) as error:
        raise InputError(f"Could not read {path}: {error}") from error


def read_split(data: Path, name: str, *, reporting: bool) -> list[Example]:
    """One side of a set, or nothing if the folder lacks it. A fifth of ours is held out."""
    if name == HARD_PAIRS:
        paths = sorted(EXAMPLES.glob("hard_pairs_*.jsonl"))
        rows = [row for path in paths for row in read_rows(path)]
        rows = [row for row in rows if (bucket(row["claim"], 5, "report") == 0) == reporting]
    else:
        path = data / name / f"{SPLITS[name][reporting]}.jsonl"
        rows = read_rows(path) if path.exists() else []
    return as_examples(rows, name)


def as_examples(rows: Iterable[dict[str, Any]], name: str) -> list[Example]:
    try:
        return [Example.model_validate(row | {"set": name}) for row in rows]
    except ValidationError as error:
        raise InputError(f"A row of the set {name} has the wrong shape: {error}") from error


def training_examples(data: Path) -> list[Example]:
    """Every set's training side, less each claim and passage that occurs in a reporting file."""
    names = [*SPLITS, HARD_PAIRS]
    reported = {
        wording(text)
        for name in names
        for example in read_split(data, name, reporting=True)
        for text in (example.claim, *(passage.text for passage in example.evidence))
    }
    examples = []
    for name in names:
        for example in read_split(data, name, reporting=False):
            kept = [p for p in example.evidence if wording(p.text) not in reported]
            if wording(example.claim) in reported:
                continue
            if len(kept) == len(example.evidence):
                examples.append(example)
            elif kept and all(passage.label for passage in kept):
                # The claim's label may have rested on a passage that is now gone.
                label = example.label and label_of(kept)
                examples.append(example.model_copy(update={"evidence": kept, "label": label}))
    return examples
