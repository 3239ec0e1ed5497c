"""Stage 3: the passages most relevant to a claim, from all sources, on one scale."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from claimlight.errors import SourceError
from claimlight.records import Passage
from claimlight_worker.models.catalogue import Models
from claimlight_worker.retrieve.passages import in_context
from claimlight_worker.retrieve.sources.source import PartlySearchedError, Source
from claimlight_worker.weigh.excerpt import excerpt

log = logging.getLogger(__name__)

MOST_PASSAGES = 5
_MOST_PER_DOCUMENT = 2
# A search always finds something. Reranker logits: below the first a passage is on another
# subject, and one that trails the best by the second is on a neighbouring one.
_LEAST_RELEVANCE, _WIDEST_GAP = -7, 8


@dataclass
class Found:
    passages: list[Passage] = field(default_factory=list)
    unreachable: list[str] = field(default_factory=list)


def retrieve(models: Models, sources: Sequence[Source], claim: str) -> Found:
    query = excerpt(claim, [(0, len(claim))]).text
    found, candidates = Found(), []
    for source in sources:
        try:
            candidates += source.search(query)
        except PartlySearchedError as error:
            candidates += error.passages
            found.unreachable.append(f"part of {source.label}")
        except SourceError as error:
            log.warning("Could not search %s: %s.", source.label, error)
            found.unreachable.append(source.label)
    scores = models.reranker.score(query, [in_context(p.title, p.text) for p in candidates])
    floor = max(_LEAST_RELEVANCE, scores.max(initial=-np.inf) - _WIDEST_GAP)
    taken: Counter[tuple[str | None, str | None]] = Counter()
    for index in np.argsort(-scores, kind="stable"):
        passage = candidates[index]
        document = passage.source, passage.document_id
        taken[document] += 1
        if scores[index] >= floor and taken[document] <= _MOST_PER_DOCUMENT:
            found.passages.append(passage)
    del found.passages[MOST_PASSAGES:]
    return found
