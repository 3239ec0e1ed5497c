"""The sentences of a post that could be claims, without the clutter at their edges."""

import re

from claimlight.text import HANDLE, LINK, wording
from claimlight_worker.models.english import WORD, English, Range

_LONGEST = 400
_FEWEST_WORDS = 2
_TAG = re.compile(r"#\w+")
_MARKS = r"[^\w\s\"'“”‘’()\[\]$£€%.!?#@+<>−-]"
# A sentence starts at one of these, so what stands before it is not its subject.
_OPENER = re.compile(r"(?:The|An?|In|On|If|Th[ie]se?|There|It|We|I|Our|My|You|They|He|She)\s")
_PLACE_IN_THREAD = rf"\(?\d\d?(?:/\d{{0,2}}\)|[/)])\s|\d\d?/\d\d?\s+(?={_OPENER.pattern})"
_LEADING = re.compile(
    rf"(?:\s|{LINK.pattern}|{_MARKS}|[-.!?>](?!\d)|RT(?=\s*[@:])|{_PLACE_IN_THREAD}"
    r"|(?i:breaking(?: news)?|just in|update|new|watch|fact)\s*[:|–—]|#?BREAKING\b)+"
)
_TRAILING_MARKS = re.compile(rf"(?:\s|{_MARKS}|-)")
# A tag or a handle straight after a word may be the sentence's object: "it contains #lead".
_LEADS_ON = re.compile(r"(?:^|\s)[^\W\d][\w'’-]*[ \t]+$")


def candidates(english: English, text: str) -> list[Range]:
    """Where each sentence lies, in order. A sentence that is repeated comes once."""
    # Links are masked, so that the stops and question marks in them end no sentence.
    masked = LINK.sub(lambda link: "x" * len(link.group()), text)
    found: dict[str, Range] = {}
    for start, end in english.sentences(masked, longest=_LONGEST, wrapped=False):
        start, end = _trimmed(text, start, end)
        sentence = text[start:end]
        if len(WORD.findall(HANDLE.sub("name", LINK.sub(" ", sentence)))) >= _FEWEST_WORDS:
            found.setdefault(wording(sentence), (start, end))
    return list(found.values())


def has_words(text: str) -> bool:
    return any(character.isalpha() for character in HANDLE.sub(" ", LINK.sub(" ", text)))


def _trimmed(text: str, start: int, end: int) -> Range:
    while start < end:
        if clutter := _LEADING.match(text, start, end):
            start = clutter.end()
            continue
        # Of the tags and handles that open a post, the last may be its subject.
        tag = _TAG.match(text, start, end) or HANDLE.match(text, start, end)
        rest = text[tag.end() : end].lstrip() if tag else ""
        if not tag or rest[:1].islower() or rest[:1] in ("'", "’"):
            break
        if tag[0][0] == "#" and rest[:1].isalpha() and not _OPENER.match(rest):
            break
        start = tag.end()
    while start < end:
        if _TRAILING_MARKS.match(text[end - 1]):
            end -= 1
            continue
        last = text[start:end].split()[-1]
        is_tag = _TAG.fullmatch(last) or HANDLE.fullmatch(last)
        leads_on = _LEADS_ON.search(text[start : end - len(last)])
        if not (LINK.fullmatch(last) or (is_tag and not leads_on)):
            break
        end -= len(last)
    return start, end
