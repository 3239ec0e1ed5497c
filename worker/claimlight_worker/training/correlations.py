"""Adapts the NLI model to real claims, and gives each training pair logits it had no part in."""

import random
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby
from pathlib import Path

import numpy as np
from safetensors.torch import load_file, save_file
from scipy.special import softmax
from tqdm import tqdm

from claimlight.text import digest
from claimlight_worker.arrays import Floats
from claimlight_worker.models.cache import CachedModels
from claimlight_worker.models.nli import NEI, TextPair
from claimlight_worker.training.adapter import Trainer
from claimlight_worker.training.verification_sets import (
    HARD_PAIRS,
    LABELS,
    Example,
    LabelledPassage,
    bucket,
)
from claimlight_worker.weigh.pairs import Pair, prepare

MISMATCHED = "mismatched"
_FOLDS = 2
# Our own pairs are few, and the only ones that teach debunks, reports and other years.
_HARD_PAIR_REPEATS = 2


@dataclass
class Read:
    """An example, its prepared passages, and their logits (zeros where off topic)."""

    example: Example
    pairs: list[Pair]
    logits: Floats


def mismatched(examples: Sequence[Example], share: float) -> list[Example]:
    """Some claims again, each with the passages of another claim of its set."""
    shuffler = random.Random(0)
    made = []
    for _, members in groupby(examples, key=lambda example: example.set):
        group = [example for example in members if example.evidence]
        for example in shuffler.sample(group, round(len(group) * share)):
            other = shuffler.choice(group)
            own = {passage.text for passage in example.evidence}
            if other.claim != example.claim and not any(p.text in own for p in other.evidence):
                evidence = [
                    LabelledPassage(text=p.text, title=p.title, label="nei") for p in other.evidence
                ]
                made.append(
                    Example(set=MISMATCHED, claim=example.claim, label="nei", evidence=evidence)
                )
    return made


def adapt(
    models: CachedModels, examples: Sequence[Example], out: Path, epochs: int, *, both_halves: bool
) -> list[Read]:
    """Train an adapter on half of the claims, write it to `out`, and read the other half with it.

    A calibration fitted on what the adapter never saw holds for new claims. With `both_halves`
    each half trains an adapter that reads the other, and their mean is written.
    """
    reads = [
        Read(e, prepare(models, e.claim, e.evidence), np.zeros((len(e.evidence), 3)))
        for e in tqdm(examples, desc="Preparing passages")
    ]
    places = [(read, i) for read in reads for i, pair in enumerate(read.pairs) if pair.on_topic]
    texts = [read.pairs[i].texts for read, i in places]
    trainer = Trainer(models.settings, models.cache)
    states = dict(zip(texts, trainer.states(texts), strict=True))

    def logits(key: str, pairs: list[TextPair]) -> list[Floats]:
        return models.cache.rows(key, pairs, lambda new: trainer.logits([states[p] for p in new]))

    unlabelled = [read.pairs[i].texts for read, i in places if not read.example.evidence[i].label]
    stock = dict(zip(unlabelled, logits(f"{trainer.nli.name} stock", unlabelled), strict=True))
    targets = np.array([_target(r.example, i, stock.get(r.pairs[i].texts)) for r, i in places])
    folds = [bucket(read.example.claim, _FOLDS, "fold") for read, _ in places]
    repeats = [_HARD_PAIR_REPEATS if read.example.set == HARD_PAIRS else 1 for read, _ in places]

    adapters = []
    for fold in range(_FOLDS if both_halves else 1):
        taught = [n for n in range(len(places)) if folds[n] != fold for _ in range(repeats[n])]
        lesson = repr([(texts[n], targets[n].tolist()) for n in taught])
        key = digest(trainer.nli.name, str(epochs), lesson)
        checkpoint = models.cache.folder / f"adapter-{key[:16]}.safetensors"
        if checkpoint.exists():
            trainer.use(load_file(checkpoint))
        else:
            trainer.reset()
            trainer.fit([states[texts[n]] for n in taught], targets[taught], epochs)
            save_file(trainer.adapter(), checkpoint)
        adapters.append(trainer.adapter())
        unseen = [n for n in range(len(places)) if folds[n] == fold]
        for n, row in zip(unseen, logits(key, [texts[n] for n in unseen]), strict=True):
            read, i = places[n]
            read.logits[i] = row
    trainer.save_mean(adapters, out)
    return [r for r in reads if bucket(r.example.claim, _FOLDS, "fold") < len(adapters)]


def _target(example: Example, index: int, stock_logits: Floats | None) -> Floats:
    """A passage's own label, or else what its claim's label allows of the stock model's reading."""
    target = np.zeros(3)
    own = example.evidence[index].label
    side = LABELS.index(own or example.label or "nei")
    if stock_logits is None or side == NEI:
        target[side] = 1
    else:
        # Some passage must carry the claim's label, and none is taken to speak against it.
        target[side] = max(softmax(stock_logits)[side], 1 / len(example.evidence))
        target[NEI] = 1 - target[side]
    return target
