"""Sentences, words and key phrases, through spaCy."""

import re
from collections.abc import Iterator
from functools import cached_property
from typing import Any

import spacy
import Stemmer
from spacy.lang.en.stop_words import STOP_WORDS

Range = tuple[int, int]

WORD = re.compile(r"\d+(?:[.,]\d+)*|[^\W\d_]+(?:['’][^\W\d_]+)*")
_TAGGER = "en_core_web_sm"
# A line is a sentence of its own unless the next carries on in lower case, as wrapped text does.
_BLOCK = re.compile(r"(?:[^\n]|(?<=[a-z,])[ \r]*\n(?=[a-z]))+")
# spaCy takes the end of "it cost £5m." for an abbreviation.
_SUM_ENDS = re.compile(r"\d[km]\. +(?=[A-Z])")
_LINE = re.compile(r"[^\n]+")


class English:
    def __init__(self) -> None:
        self._blank = spacy.blank("en")
        self._blank.add_pipe("sentencizer")
        # spaCy's limit protects a parser's memory, and this pipeline has none.
        self._blank.max_length = 2**31 - 1
        self._stemmer = Stemmer.Stemmer("english")

    @cached_property
    def tagger(self) -> Any:
        """spaCy's trained pipeline if it is installed, else None."""
        return spacy.load(_TAGGER) if spacy.util.is_package(_TAGGER) else None

    def sentences(self, text: str, *, longest: int, wrapped: bool = True) -> list[Range]:
        """Where each sentence lies; one over `longest` characters comes in pieces."""
        found: list[Range] = []
        for block in (_BLOCK if wrapped else _LINE).finditer(text):
            base = block.start()
            cuts = [0]
            for sentence in list(self._blank(block.group()).sents)[1:]:
                cut = sentence.start_char
                # spaCy leaves an opening quote, "#" or "$" with the sentence before it.
                while cut > cuts[-1] and block.group()[cut - 1] in "\"'“‘([#@$£€":
                    cut -= 1
                cuts.append(cut)
            cuts = sorted({*cuts, *(sum_.end() for sum_ in _SUM_ENDS.finditer(block.group()))})
            for start, end in zip(cuts, [*cuts[1:], len(block.group())], strict=True):
                found.extend(_pieces(text, base + start, base + end, longest))
        return found

    def stems(self, text: str) -> list[str]:
        """The stems of a text's content words."""
        words = (word.removesuffix("'s") for word in WORD.findall(text.lower().replace("’", "'")))
        return list(self._stemmer.stemWords([word for word in words if word not in STOP_WORDS]))

    def keywords(self, text: str) -> list[str]:
        """The words to search by: those of noun chunks with a tagger, else all content words."""
        if self.tagger and (chunks := list(self.tagger(text).noun_chunks)):
            text = " ".join(chunk.text for chunk in chunks)
        words = (re.sub(r"['’]s$", "", word) for word in WORD.findall(text))
        return list(dict.fromkeys(word for word in words if word.lower() not in STOP_WORDS))


def _pieces(text: str, start: int, end: int, longest: int) -> Iterator[Range]:
    while end > start and text[end - 1].isspace():
        end -= 1
    while start < end:
        if text[start].isspace():
            start += 1
            continue
        cut = end
        if end - start > longest:
            window = (start + longest // 2, start + longest)
            marks = (text.rfind(mark, *window) for mark in ("; ", ", ", " "))
            cut = next((mark + 1 for mark in marks if mark >= 0), start + longest)
        yield start, start + len(text[start:cut].rstrip())
        start = cut
