"""Fits the worthiness head. Labels are per post and the head scores sentences, so a worthy post
is represented by its worthiest sentence, and any other by all of its sentences."""

from collections import Counter
from pathlib import Path

import numpy as np
from tqdm import tqdm

from claimlight_worker.arrays import Floats
from claimlight_worker.models.catalogue import Models
from claimlight_worker.models.linear import Linear
from claimlight_worker.spot.candidates import candidates
from claimlight_worker.spot.worthiness import WEIGHTS, WorthinessHead, features, normalised
from claimlight_worker.training.worthiness_sets import (
    FACT_CHECKED,
    OWN_POSTS,
    TEAM,
    Labelled,
    training_posts,
)

# Each family's share of the loss. The public sets are large, and all about COVID or US debates.
_SHARES = {"claimbuster": 3.0, "ct20_1": 0.7, "ct22_1a": 1.5, "ct22_1b": 0.7}
_SHARES |= {FACT_CHECKED.partition("/")[0]: 0.6, OWN_POSTS: 2.5, TEAM: 4.0}
_STRENGTH = 3
# On a held-out quarter of our own posts, this flags 92% of claims and 7% of the rest.
_THRESHOLD = 0.5
_ROUNDS = 3
_CHUNK = 512


def train(models: Models, data: Path, out: Path) -> None:
    posts = training_posts(data)
    head = WorthinessHead(
        embedder=models.embedder.name,
        fingerprint=models.embedder.fingerprint,
        threshold=_THRESHOLD,
        linear=fit(posts, sentence_features(models, posts)),
    )
    (out / WEIGHTS).write_text(head.model_dump_json() + "\n", encoding="utf-8")


def sentence_features(models: Models, posts: list[Labelled]) -> list[Floats]:
    """For each post, a row per sentence."""
    cut = [
        [normalised(post.text[start:end]) for start, end in candidates(models.english, post.text)]
        for post in posts
    ]
    sentences = [sentence for post in cut for sentence in post]
    chunks = [sentences[start : start + _CHUNK] for start in range(0, len(sentences), _CHUNK)]
    rows = [features(chunk, models.embedder.embed(chunk)) for chunk in tqdm(chunks, "Embedding")]
    return np.split(np.vstack(rows), np.cumsum([len(post) for post in cut])[:-1])


def fit(posts: list[Labelled], bags: list[Floats]) -> Linear:
    families = [post.set.partition("/")[0] for post in posts]
    sizes = Counter(families)
    usable = [
        (bag, post.label, _SHARES[family] / sizes[family])
        for post, bag, family in zip(posts, bags, families, strict=True)
        if len(bag)
    ]

    def fitted(chosen: list[tuple[Floats, int, float]]) -> Linear:
        labels = [label for bag, label, _ in chosen for _ in bag]
        weights = [weight / len(bag) for bag, _, weight in chosen for _ in bag]
        rows = np.vstack([bag for bag, _, _ in chosen])
        return Linear.fit(rows, labels, np.array(weights), _STRENGTH)

    linear = fitted(usable)
    for _ in range(_ROUNDS - 1):
        linear = fitted(
            [
                (bag[[linear.probabilities(bag)[:, 1].argmax()]] if label else bag, label, weight)
                for bag, label, weight in usable
            ]
        )
    return linear
