"""Grows a word into the phrase around it, so that a quote can be read by itself."""

import re
from itertools import pairwise

import numpy as np

from claimlight_worker.arrays import Floats
from claimlight_worker.explain.words import Words

_OPENS_A_PHRASE = frozenset(
    {"in", "on", "at", "by", "for", "from", "with", "during", "since", "after", "before", "into"}
    | {"among", "between", "through", "across", "within", "against", "as", "than", "of", "to"}
    | {"and", "but", "or", "while", "because", "although", "when", "where", "which", "who", "that"}
    | {"is", "are", "was", "were", "has", "have", "had", "will", "can", "may", "does", "do", "did"}
)
_LINKS = frozenset({"and", "but", "or", "while", "although", "which", "who", "that", "of"})
_CANNOT_END = _OPENS_A_PHRASE | {"a", "an", "the", "its", "their", "his", "her", "be", "been"}
_CANNOT_END |= {"more", "less", "fewer", "not", "no", "about", "over", "up"}
_NEGATION = re.compile(r"no|not|never|none|neither|nor|without|cannot|\w+n['’]t", re.IGNORECASE)
_NEGATION_REACH = 4
_FEWEST_WORDS = 4
_SPARE_WORDS = 3
# What it costs to cut where no phrase ends, in words of average saliency.
_AWKWARD_CUT = 2.5


def sentence_around(words: Words, seed: int) -> range:
    """The stretch of words about the seed that no sentence end or unread text interrupts."""
    stops = [i for i in range(1, len(words)) if _ends_a_sentence(words, i)]
    return next(range(a, b) for a, b in pairwise([0, *stops, len(words)]) if a <= seed < b)


def grow(words: Words, seed: int, saliency: Floats, longest: int, thrift: float = 1) -> range:
    """The readable run about a seed that holds the most saliency above `thrift` times the mean."""
    sentence = sentence_around(words, seed)
    gain = np.append(0, np.cumsum(saliency / (saliency.mean() or 1) - thrift))

    def worth(run: range) -> float:
        awkward = sum(not _breaks(words, cut, sentence) for cut in (run.start, run.stop))
        awkward += 2 * (words.text(run.stop - 1).lower() in _CANNOT_END)
        awkward += 2 * (len(run) < _FEWEST_WORDS) + 2 * (len(run) == 1)
        text = words.span(run).text
        awkward += 2 * (text.count("(") != text.count(")"))
        awkward += _splits_a_name(words, run.start, sentence)
        awkward += _splits_a_name(words, run.stop, sentence)
        return float(gain[run.stop] - gain[run.start] - _AWKWARD_CUT * awkward)

    runs = (
        range(start, stop)
        for start in range(max(sentence.start, seed - longest + 1), seed + 1)
        for stop in range(seed + 1, min(sentence.stop, start + longest) + 1)
    )
    best = _rounded_off(words, max(runs, key=worth), sentence)
    start = best.start + (len(best) > 2 and words.text(best.start).lower() in _LINKS)
    # A quote that drops the negation before it says the opposite of its source.
    for index in range(start - 1, max(start - 1 - _NEGATION_REACH, sentence.start - 1), -1):
        if words.gap_before(index + 1).strip():
            break
        if _NEGATION.fullmatch(words.text(index)):
            return range(index, best.stop)
    return range(start, best.stop)


def _rounded_off(words: Words, run: range, sentence: range) -> range:
    """A few more words, where they complete the sentence or the phrase at either end."""

    def closes(cut: int) -> bool:
        if cut == sentence.stop or words.gap_before(cut).strip():
            return True
        dangling = words.text(cut - 1).lower() in _CANNOT_END or words.text(cut).lower() == "of"
        return _breaks(words, cut, sentence) and not dangling

    starts = range(run.start, max(run.start - _SPARE_WORDS, sentence.start) - 1, -1)
    stops = range(run.stop, min(run.stop + _SPARE_WORDS, sentence.stop) + 1)
    start = next((cut for cut in starts if _breaks(words, cut, sentence)), run.start)
    stop = next((cut for cut in stops if closes(cut)), run.stop)
    return range(
        sentence.start if start - sentence.start < _SPARE_WORDS else start,
        sentence.stop if sentence.stop - stop < _SPARE_WORDS else stop,
    )


def _breaks(words: Words, cut: int, sentence: range) -> bool:
    if cut in (sentence.start, sentence.stop) or words.gap_before(cut).strip():
        return True
    return words.text(cut).lower() in _OPENS_A_PHRASE or words.text(cut - 1).lower() in _LINKS


def _splits_a_name(words: Words, cut: int, sentence: range) -> bool:
    inside = sentence.start < cut < sentence.stop and not words.gap_before(cut).strip()
    return inside and words.text(cut - 1).istitle() and words.text(cut).istitle()


def _ends_a_sentence(words: Words, index: int) -> bool:
    gap, before = words.gap_before(index), words.text(index - 1)
    abbreviation = "." in before or (len(before) <= 3 and before.istitle())
    return bool(re.search(r"[\w\n?!…]|\.\.\.", gap)) or ("." in gap and not abbreviation)
