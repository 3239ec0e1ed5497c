"""Whether explanations are faithful to the uncertainty: CLUE §5, with a control of random spans."""

import random
import re
from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from tqdm import tqdm

from claimlight.errors import InputError
from claimlight.records import Check, Passage, Span, Verdict
from claimlight.text import digest
from claimlight_worker.arrays import Floats
from claimlight_worker.engines.encoder import EncoderEngine
from claimlight_worker.evaluation.figures import Figure, resampled, share
from claimlight_worker.evaluation.perturbations import Perturber
from claimlight_worker.models.catalogue import Models
from claimlight_worker.models.nli import SUPPORTS, Nli
from claimlight_worker.training.verification_sets import Example, read_split

_SETS = ("healthver", "climate_fever")
_RANDOM_DRAWS = 10
_LABEL_SENTENCES = {
    Verdict.SUPPORTED: "The evidence supports the claim.",
    Verdict.REFUTED: "The evidence refutes the claim.",
    Verdict.CONFLICTING: "The evidence neither supports nor refutes the claim.",
    Verdict.UNVERIFIED: "The evidence neither supports nor refutes the claim.",
}


def evaluate(
    models: Models, data: Path, wordnet: Path, claims: int, *, reporting: bool = True
) -> list[Figure]:
    engine, perturber = EncoderEngine(models), Perturber(models.english, wordnet)
    judge = Nli(models.settings, adapter=None)
    figures: list[Figure] = []
    for name in _SETS:
        examples = [e for e in read_split(data, name, reporting=reporting) if len(e.evidence) > 1]
        chosen = sorted(examples, key=lambda example: digest(example.claim))[:claims]
        if not chosen:
            raise InputError(f"{data} has no claims of {name} with two passages.")
        checks, trials = [], []
        for example in tqdm(chosen, desc=name):
            passages = _two_passages(example)
            checks.append(original := engine.check(example.claim, passages))
            for word, claim, changed in perturber.perturb(example.claim, passages):
                check = engine.check(claim, changed)
                by_chance = [
                    _mentions(word, _random_quotes(check, n)) for n in range(_RANDOM_DRAWS)
                ]
                change = abs(check.uncertainty - original.uncertainty)
                trials.append([len(checks), change, _mentions(word, check.explanation), *by_chance])
        figures += _faithfulness(name, np.array(trials, dtype=float))
        figures += _form(name, checks, judge)
    return figures


def entropy_cct(changes: Floats, mentions: Floats) -> float:
    """CLUE Eq. 9: the point-biserial correlation of a word's effect with its being mentioned."""
    return float(np.corrcoef(changes, mentions)[0, 1]) if changes.std() and mentions.std() else 0


def _two_passages(example: Example) -> list[Passage]:
    """As in the paper, an instance is a claim with two passages."""
    return [*random.Random(example.claim).sample(example.evidence, 2)]


def _faithfulness(name: str, trials: Floats) -> Iterator[Figure]:
    """A claim's perturbations are not independent, so intervals resample whole claims."""
    by_claim = [trials[trials[:, 0] == number, 1:] for number in np.unique(trials[:, 0])]

    def scores(numbers: Sequence[int]) -> tuple[float, float]:
        changes, own, *draws = np.vstack([by_claim[number] for number in numbers]).T
        return entropy_cct(changes, own), float(np.mean([entropy_cct(changes, d) for d in draws]))

    claims = range(len(by_claim))
    yield resampled(name, "Entropy-CCT", lambda drawn: scores(drawn)[0], claims)
    yield resampled(name, "the same for random spans", lambda drawn: scores(drawn)[1], claims)
    yield resampled(name, "margin over them", lambda drawn: np.subtract(*scores(drawn)), claims)
    yield share(name, "inserted words mentioned", trials[:, 2] > 0)


def _form(name: str, checks: Sequence[Check], judge: Nli) -> Iterator[Figure]:
    exact = [_part(c, s)[s.start : s.end] == s.text for c in checks for s in _spans(c)]
    yield share(name, "quotes found at their offsets", exact)
    covered = [
        f"“{found.a.text}”" in check.explanation and f"“{found.b.text}”" in check.explanation
        for check in checks
        for found in check.interactions
    ]
    yield share(name, "span coverage", covered)
    yield share(name, "explanations with an extraneous quote", [_quotes_more(c) for c in checks])
    logits = judge.logits([(c.explanation, _LABEL_SENTENCES[c.verdict]) for c in checks])
    yield share(name, "label-explanation entailment", logits.argmax(1) == SUPPORTS)


def _spans(check: Check) -> list[Span]:
    every = (span for found in check.interactions for span in (found.a, found.b))
    return list({(span.part, span.start, span.end): span for span in every}.values())


def _part(check: Check, span: Span) -> str:
    return check.claim if span.part == "claim" else check.evidence[span.part].text


def _mentions(word: str, text: str) -> bool:
    return re.search(rf"\b{word}\b", text, re.IGNORECASE) is not None


def _quotes_more(check: Check) -> bool:
    rest = check.explanation
    for span in _spans(check):
        rest = rest.replace(f"“{span.text}”", "")
    return "“" in rest


def _random_quotes(check: Check, draw: int) -> str:
    """As many spans as the explanation quotes, as long, and from the same texts."""
    shuffler = random.Random(f"{draw} {check.explanation}")
    quotes = []
    for span in _spans(check):
        words, length = _part(check, span).split(), len(span.text.split())
        start = shuffler.randrange(max(len(words) - length, 0) + 1)
        quotes += words[start : start + length]
    return " ".join(quotes)
