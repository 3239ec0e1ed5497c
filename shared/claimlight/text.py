"""Rules about text that every part of the product must apply alike."""

import hashlib
import re
import unicodedata
from urllib.parse import urlsplit

# Twice the longest post that X allows.
MAX_POST_LENGTH = 50_000
MAX_CLAIM_LENGTH = 1_000

# A bare host is tried only where a run of its characters starts, or long runs take quadratic time.
LINK = re.compile(
    r"(?:https?://|\bwww\.)\S+|\[link\]|(?<![\w-])(?<![\w-]\.)[\w-]+(?:\.[\w-]+)*\.[a-z]{2,6}/\S*"
)
HANDLE = re.compile(r"(?<!\w)@\w+(?:[.@-]\w+)*")
_UNSTORABLE = re.compile("[\x00\ud800-\udfff]")
_TOKEN = re.compile(r"(?<!\w)[-−](?=\d)|\d+(?:[.,]\d+)*|\w+|[%$£€<>]")


def storable(text: str) -> str:
    """NUL and lone surrogates become U+FFFD, one for one, so that offsets hold."""
    return _UNSTORABLE.sub("\ufffd", text)


def digest(*parts: str | None) -> str:
    """A stable key for a tuple of texts."""
    joined = "\x00".join(storable(part or "") for part in parts)
    return hashlib.sha256(joined.encode()).hexdigest()


def wording(text: str) -> str:
    """A text without its links, case and punctuation: equal for copies, not for paraphrases."""
    plain = unicodedata.normalize("NFKC", LINK.sub(" ", text)).casefold()
    return " ".join(_TOKEN.findall(plain))


def web_link(url: str | None) -> str | None:
    """The URL if a page may link to it, else None."""
    try:
        parts = urlsplit(url or "")
    except ValueError:
        return None
    return url if parts.scheme in ("http", "https") and parts.netloc else None
