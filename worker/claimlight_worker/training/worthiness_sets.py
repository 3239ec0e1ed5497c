"""Posts and sentences labelled for check-worthiness: those to learn from, and to report on."""

from pathlib import Path
from typing import Any, NamedTuple

from claimlight.errors import InputError
from claimlight.text import wording
from claimlight_worker.spot.worthiness import normalised
from claimlight_worker.training.verification_sets import EXAMPLES, bucket, read_rows

OWN_POSTS, FACT_CHECKED, TEAM = "own_posts", "ct25_2/dev", "posts"
_LEARNED = [
    "claimbuster/crowdsourced",
    "ct20_1/train",
    "ct20_1/dev",
    "ct22_1a/train",
    "ct22_1a/dev",
]
# Of these only the negatives are used: the check-worthiness sets have no tweets without a claim.
_NO_CLAIM = ["ct22_1b/train", "ct22_1b/dev"]
BENCHMARKS = ["ct20_1/test", "ct22_1a/dev_test", "claimbuster/groundtruth", "ct23_1b/test"]
_ALSO_HELD_OUT = ["ct21_1a/test", "ct22_1b/dev_test", "nlp4if21/test_reconstructed"]


class Labelled(NamedTuple):
    set: str
    text: str
    label: int


def training_posts(data: Path) -> list[Labelled]:
    """Each text once, less those that are reported on. `posts.jsonl` holds a team's own labels."""
    held_out = [*reporting_posts(data), *(p for name in _ALSO_HELD_OUT for p in _read(data, name))]
    seen = {_key(post) for post in held_out}
    posts = [
        post for name in [TEAM, *_LEARNED, FACT_CHECKED, OWN_POSTS] for post in _read(data, name)
    ]
    posts += [post for name in _NO_CLAIM for post in _read(data, name) if not post.label]
    kept = []
    for post in posts:
        if (key := _key(post)) not in seen:
            seen.add(key)
            kept.append(post)
    return kept


def reporting_posts(data: Path) -> list[Labelled]:
    """The benchmarks, and a fifth of the two sets that have no test split."""
    unsplit = [post for name in (FACT_CHECKED, OWN_POSTS) for post in _read(data, name)]
    fifth = [post for post in unsplit if bucket(post.text, 5, "report") == 0]
    return [post for name in BENCHMARKS for post in _read(data, name)] + fifth


def _key(post: Labelled) -> str:
    return wording(normalised(post.text))


def _read(data: Path, name: str) -> list[Labelled]:
    path = EXAMPLES / "posts.jsonl" if name == OWN_POSTS else data / f"{name}.jsonl"
    return [_labelled(name, row, path) for row in read_rows(path)] if path.exists() else []


def _labelled(name: str, row: dict[str, Any], path: Path) -> Labelled:
    label = 1 if name == FACT_CHECKED else row.get("label")
    if label not in (0, 1) or not isinstance(row.get("text"), str):
        raise InputError(f"Every row of {path} needs a text, and a label of 0 or 1.")
    return Labelled(name, row["text"], int(label))
