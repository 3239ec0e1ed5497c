"""CLUE's counterfactuals (Appendix D): an adjective before a noun, or an adverb before a verb."""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from claimlight.errors import InputError
from claimlight.records import Passage
from claimlight_worker.models.english import English

_SITES, _WORDS_PER_SITE = 4, 3
_INDEXES = {"NOUN": "index.adj", "VERB": "index.adv"}


class Perturbed(NamedTuple):
    word: str
    claim: str
    passages: list[Passage]


class Perturber:
    def __init__(self, english: English, wordnet: Path) -> None:
        if english.tagger is None:
            raise InputError(
                "This needs spaCy's en_core_web_sm: `python -m spacy download en_core_web_sm`."
            )
        self._tagger = english.tagger
        self._modifiers = {tag: _lemmas(wordnet / name) for tag, name in _INDEXES.items()}

    def perturb(self, claim: str, passages: list[Passage]) -> Iterator[Perturbed]:
        shuffler = random.Random(claim)
        texts = [claim, *(passage.text for passage in passages)]
        sites = [
            (part, token.idx, token.pos_)
            for part, text in enumerate(texts)
            for token in self._tagger(text)
            if token.pos_ in _INDEXES and not text[token.idx - 1 : token.idx].strip()
        ]
        for part, at, tag in shuffler.sample(sites, min(_SITES, len(sites))):
            for word in shuffler.sample(self._modifiers[tag], _WORDS_PER_SITE):
                changed = list(texts)
                changed[part] = f"{texts[part][:at]}{word} {texts[part][at:]}"
                copies = [
                    passage.model_copy(update={"text": text})
                    for passage, text in zip(passages, changed[1:], strict=True)
                ]
                yield Perturbed(word, changed[0], copies)


def _lemmas(index: Path) -> list[str]:
    try:
        lines = index.read_text(encoding="utf-8").splitlines()
    except OSError as error:
        raise InputError(
            f"Could not read {index}. Install WordNet 3 (wordnet-base), or give --wordnet."
        ) from error
    return [word for line in lines if (word := line.partition(" ")[0]).isalpha()]
