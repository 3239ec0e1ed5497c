"""Claims that say several things, of which a passage bears out only some.

An NLI model calls such a passage neutral, or takes the part for the whole. So each part is asked
about alone.
"""

import re
from dataclasses import dataclass

from scipy.special import softmax

from claimlight_worker.models.catalogue import Models
from claimlight_worker.models.english import WORD, English, Range
from claimlight_worker.models.nli import SUPPORTS
from claimlight_worker.weigh.excerpt import excerpt

_JOINT = re.compile(
    r"(?:;|,?\s(?:and|but|yet|while|whereas|because)|,\s(?:so|which))\s", re.IGNORECASE
)
_FEWEST_CONTENT_WORDS = 2
# A shorter part is more often a name in a list than a statement.
_FEWEST_WORDS_BORNE_OUT = 4
# The model is asked only where a passage has this share of one part's words, and of another's.
_MOST_WORDS, _FEW_WORDS = 0.6, 0.34
_ENTAILED, _NOT_ENTAILED = 0.8, 0.3


@dataclass(frozen=True)
class Parts:
    """Ranges of the claim."""

    borne_out: Range
    left_open: Range


def clauses(english: English, claim: str) -> list[Range]:
    edges = [0, *(edge for joint in _JOINT.finditer(claim) for edge in joint.span())]
    edges.append(len(claim.rstrip(" .!")))
    ranges = zip(edges[::2], edges[1::2], strict=True)
    return [(a, b) for a, b in ranges if len(english.stems(claim[a:b])) >= _FEWEST_CONTENT_WORDS]


def parts(models: Models, claim: str, premise: str) -> Parts | None:
    english = models.english
    present = set(english.stems(premise))

    def coverage(clause: Range) -> float:
        stems = english.stems(claim[slice(*clause)])
        return sum(stem in present for stem in stems) / len(stems)

    def entailed(clause: Range) -> float:
        [logits] = models.nli.logits([(premise, excerpt(claim, [clause]).text)])
        return float(softmax(logits)[SUPPORTS])

    ranked = sorted(clauses(english, claim), key=coverage)
    if not ranked or coverage(ranked[0]) > _FEW_WORDS or coverage(ranked[-1]) < _MOST_WORDS:
        return None
    found = Parts(borne_out=ranked[-1], left_open=ranked[0])
    if len(WORD.findall(claim[slice(*found.borne_out)])) < _FEWEST_WORDS_BORNE_OUT:
        return None
    partly = entailed(found.borne_out) >= _ENTAILED and entailed(found.left_open) < _NOT_ENTAILED
    return found if partly else None
