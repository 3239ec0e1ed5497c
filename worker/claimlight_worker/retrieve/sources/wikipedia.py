"""English Wikipedia, through the MediaWiki API. It is sent a claim's key words and nothing else."""

import re
import time
from importlib.metadata import version
from typing import Any
from urllib.parse import quote

import httpx
from bs4 import BeautifulSoup
from pydantic import BaseModel, ValidationError

from claimlight.errors import SourceError
from claimlight.records import Passage
from claimlight.settings import Settings
from claimlight.text import HANDLE, LINK, storable
from claimlight_worker.models.english import English
from claimlight_worker.retrieve.passages import split

# Full text comes one page a request, and Wikimedia allows an unidentified client ten a minute.
_PAGES = 2
_PASSAGES_PER_PAGE = 8
_LONGEST_QUERY = 300
_MOST_KEYWORDS = 10
_USUAL_PAUSE, _LONGEST_PAUSE = 60, 600
_HEADING = re.compile(r"^=+ *(.*?) *=+ *$", re.MULTILINE)
_NOT_PROSE = {"references", "external links", "see also", "further reading", "notes", "sources"}


class _Hit(BaseModel):
    title: str
    snippet: str = ""
    timestamp: str | None = None


class _Search(BaseModel):
    search: list[_Hit]


class _Page(BaseModel):
    extract: str = ""


class _Pages(BaseModel):
    pages: dict[str, _Page]


class WikipediaSource:
    label = "Wikipedia"

    def __init__(self, settings: Settings, english: English) -> None:
        self._english = english
        self._site = settings.wikipedia_url.rstrip("/")
        self._timeout = settings.source_timeout
        contact = f" ({settings.contact})" if settings.contact else ""
        self._agent = f"Claimlight/{version('claimlight')}{contact}"
        self._paused_until = 0.0

    def search(self, claim: str) -> list[Passage]:
        keywords = self._english.keywords(HANDLE.sub(" ", LINK.sub(" ", claim)))
        # Lower case, since AND, OR and NOT are operators; keywords hold none of the others.
        words = [word.lower() for word in keywords[:_MOST_KEYWORDS]]
        if not words:
            return []
        try:
            client = httpx.Client(timeout=self._timeout, headers={"User-Agent": self._agent})
        except (ImportError, ValueError, OSError) as error:
            raise SourceError(f"the proxy or certificate settings fail: {error}") from error
        try:
            with client:
                # A page must hold every word, so a sentence often finds none.
                hits = self._hits(client, " ".join(words)) or self._hits(client, " OR ".join(words))
                return [passage for hit in hits for passage in self._passages(client, hit, claim)]
        except ValidationError as error:
            raise SourceError("its reply could not be understood") from error

    def _hits(self, client: httpx.Client, query: str) -> list[_Hit]:
        if len(query) > _LONGEST_QUERY:
            query = query[:_LONGEST_QUERY].rsplit(" ", 1)[0].removesuffix(" OR")
        reply = self._query(client, list="search", srsearch=query, srnamespace=0, srlimit=_PAGES)
        return _Search.model_validate(reply).search[:_PAGES]

    def _passages(self, client: httpx.Client, hit: _Hit, claim: str) -> list[Passage]:
        reply = self._query(
            client,
            prop="extracts",
            explaintext=1,
            exsectionformat="wiki",
            redirects=1,
            titles=hit.title,
        )
        extract = "".join(page.extract for page in _Pages.model_validate(reply).pages.values())
        lead, *parts = _HEADING.split(storable(extract))
        sections = [lead] + [
            body
            for heading, body in zip(parts[::2], parts[1::2], strict=True)
            if heading.lower() not in _NOT_PROSE
        ]
        texts = [text for section in sections for text in split(self._english, section)]
        # The snippet shows where on the page the search engine found the words.
        snippet = BeautifulSoup(f"<p>{hit.snippet}</p>", "html.parser").get_text()
        wanted, shown = set(self._english.stems(claim)), set(self._english.stems(snippet))

        def overlap(text: str) -> tuple[int, int]:
            stems = set(self._english.stems(text))
            return len(stems & wanted), len(stems & shown)

        title = storable(hit.title)
        return [
            Passage(
                text=text,
                title=title,
                url=f"{self._site}/wiki/{quote(title.replace(' ', '_'))}",
                publisher="Wikipedia",
                date=hit.timestamp and hit.timestamp[:10],
                source="wikipedia",
                document_id=title,
            )
            for text in sorted(texts, key=overlap, reverse=True)[:_PASSAGES_PER_PAGE]
        ]

    def _query(self, client: httpx.Client, **parameters: str | int) -> Any:
        if time.monotonic() < self._paused_until:
            raise SourceError("it asked for a pause between requests")
        parameters |= {"action": "query", "format": "json"}
        try:
            response = client.get(f"{self._site}/w/api.php", params=parameters)
        except httpx.TimeoutException as error:
            raise SourceError("it did not answer in time") from error
        except (httpx.HTTPError, httpx.InvalidURL) as error:
            raise SourceError("no connection") from error
        if response.status_code == httpx.codes.TOO_MANY_REQUESTS:
            asked = response.headers.get("Retry-After", "")
            pause = min(int(asked), _LONGEST_PAUSE) if asked.isdecimal() else _USUAL_PAUSE
            self._paused_until = time.monotonic() + pause
            raise SourceError("it asked for a pause between requests")
        if response.status_code != httpx.codes.OK:
            raise SourceError(f"it answered with status {response.status_code}")
        try:
            # An error arrives with status 200, and has no "query".
            return response.json()["query"]
        except (ValueError, KeyError, TypeError) as error:
            raise SourceError("it answered with an error") from error
