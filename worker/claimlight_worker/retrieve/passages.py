"""Cuts documents into passages, and embeds them for the library."""

import math
from collections.abc import Sequence

from claimlight_worker.models.catalogue import Models
from claimlight_worker.models.english import English

# With its title, a passage of this length just fits the embedding model's window.
_USUAL_LENGTH = 900
_LONGEST_SENTENCE = 450


def split(english: English, text: str) -> list[str]:
    """Runs of whole sentences of about equal length, each an exact slice of the text."""
    sentences = english.sentences(text, longest=_LONGEST_SENTENCE)
    target = len(text) / math.ceil(max(len(text), 1) / _USUAL_LENGTH)
    runs: list[list[int]] = []
    for start, end in sentences:
        if runs and (start + end) // 2 - runs[-1][0] <= target:
            runs[-1][1] = end
        else:
            runs.append([start, end])
    return [text[start:end] for start, end in runs]


def in_context(title: str | None, text: str) -> str:
    return f"{title}. {text}" if title else text


def embed_documents(
    models: Models, documents: Sequence[tuple[str | None, str]]
) -> list[list[tuple[str, bytes]]]:
    """For each title and text, its passages with their embeddings as they are stored."""
    cut = [split(models.english, text) for _, text in documents]
    texts = [
        in_context(title, passage)
        for (title, _), passages in zip(documents, cut, strict=True)
        for passage in passages
    ]
    embeddings = iter(models.embedder.embed(texts).astype("<f4"))
    return [[(passage, next(embeddings).tobytes()) for passage in passages] for passages in cut]
