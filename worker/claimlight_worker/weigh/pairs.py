"""Prepares a passage to be read against a claim: the part that matters, and its relevance."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from claimlight.records import Passage
from claimlight_worker.models.catalogue import Models
from claimlight_worker.models.english import Range
from claimlight_worker.models.nli import TextPair
from claimlight_worker.weigh.cues import DENIAL, Cues, cues
from claimlight_worker.weigh.excerpt import Excerpt, excerpt
from claimlight_worker.weigh.parts import Parts, parts
from claimlight_worker.weigh.quantities import restatements

# NLI models learn from a few sentences at a time, and miss what is buried in more.
_READ_CHARACTERS = 600
_LONGEST_SENTENCE = 450
_LONGEST_TITLE = 200
# In a long document only the sentences that share most words with the claim are reranked.
_SHORTLIST = 40
# Below both, a passage is on another subject: true of about 3% of the training sets' evidence,
# and of nine in ten passages taken from another claim.
_LEAST_RELEVANCE, _LEAST_SIMILARITY = -8.5, 0.25


@dataclass(frozen=True)
class Pair:
    claim: Excerpt
    premise: Excerpt
    sentences: list[Range]
    """The sentences of the passage that the premise is made of."""
    relevance: float
    similarity: float
    cues: Cues
    parts: Parts | None
    """Set if the passage bears out one part of the claim, and not another."""

    @property
    def texts(self) -> TextPair:
        return self.premise.text, self.claim.text

    @property
    def on_topic(self) -> bool:
        """Others are not shown to the NLI model, which often takes them for contradictions."""
        related = self.relevance >= _LEAST_RELEVANCE or self.similarity >= _LEAST_SIMILARITY
        return related and bool(self.sentences)


def prepare(models: Models, claim: str, passages: Sequence[Passage]) -> list[Pair]:
    hypothesis = excerpt(claim, [(0, len(claim))])
    plain = hypothesis.text
    read = [_part_that_matters(models, plain, passage.text) for passage in passages]
    premises = [
        excerpt(
            passage.text,
            sentences,
            heading=(passage.title or "")[:_LONGEST_TITLE],
            rewrites=[
                ((start + first, start + last), text)
                for start, end in sentences
                for (first, last), text in restatements(plain, passage.text[start:end])
            ],
        )
        for passage, sentences in zip(passages, read, strict=True)
    ]
    texts = [premise.text for premise in premises]
    relevance = models.reranker.score(plain, texts)
    vectors = models.embedder.embed([plain, *texts])
    return [
        Pair(
            claim=hypothesis,
            premise=premises[i],
            sentences=read[i],
            relevance=float(relevance[i]),
            similarity=float(vectors[0] @ vectors[i + 1]),
            cues=cues(
                models.english,
                plain,
                "\n".join(passage.text[start:end] for start, end in read[i]),
                passage.title,
            ),
            parts=parts(models, claim, texts[i]),
        )
        for i, passage in enumerate(passages)
    ]


def _part_that_matters(models: Models, claim: str, text: str) -> list[Range]:
    sentences = models.english.sentences(text, longest=_LONGEST_SENTENCE)
    if len(text) <= _READ_CHARACTERS or len(sentences) <= 1:
        return sentences
    texts = [text[start:end] for start, end in sentences]
    shortlist = list(range(len(texts)))
    if len(shortlist) > _SHORTLIST:
        wanted = set(models.english.stems(claim))
        shortlist.sort(key=lambda i: -len(wanted.intersection(models.english.stems(texts[i]))))
        del shortlist[_SHORTLIST:]
    scores = models.reranker.score(claim, [texts[i] for i in shortlist])
    best, *others = (shortlist[i] for i in np.argsort(-scores, kind="stable"))
    # A debunk's best match is the claim it quotes; its denial stands near by and matches nothing.
    near = (i for i in (best + 1, best - 1, best + 2) if 0 <= i < len(texts))
    chosen = [best, *(i for i in near if DENIAL.search(texts[i]))]
    for index in others[:3]:
        fits = sum(len(texts[i]) for i in (*chosen, index)) <= _READ_CHARACTERS
        if index not in chosen and fits:
            chosen.append(index)
    return [sentences[i] for i in sorted(chosen)]
