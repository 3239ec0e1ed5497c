"""Reads files and folders as library documents."""

import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from pydantic import ValidationError

from claimlight.errors import InputError
from claimlight.inputs import NewDocument, describe
from claimlight.text import storable, web_link
from claimlight_app.rows import Row, read_rows, read_text

_Fields = dict[str, str | None]

_NOT_CONTENT = ["script", "style", "template", "noscript", "nav", "footer", "aside", "svg", "title"]
_BLOCKS = [
    "p",
    "div",
    "li",
    "tr",
    "br",
    "blockquote",
    "section",
    "h1",
    "h2",
    "h3",
    "h4",
    "h5",
    "h6",
]


def _plain(path: Path) -> _Fields:
    text = re.sub(r"\r\n?", "\n", read_text(path)).strip()
    heading = re.match(r"# +(.+)\n", text)
    if heading:
        return {"title": heading[1].strip(), "text": text[heading.end() :].strip()}
    return {"title": storable(path.stem), "text": text}


def _web_page(path: Path) -> _Fields:
    page = BeautifulSoup(read_text(path), "html.parser")

    def attribute(selector: str, name: str = "content") -> str | None:
        found = page.select_one(f"{selector}[{name}]")
        return str(found[name]) if found else None

    fields = {
        "title": attribute("meta[property='og:title']")
        or (page.title.get_text() if page.title else None),
        "url": web_link(attribute("link[rel=canonical]", "href")),
        "publisher": attribute("meta[property='og:site_name']"),
        "date": attribute("meta[property='article:published_time']"),
    }
    for clutter in page.find_all(_NOT_CONTENT):
        clutter.extract()
    articles = page.find_all("article")
    body: Tag = articles[0] if len(articles) == 1 else page.find("main") or page
    for block in body.find_all(_BLOCKS):
        block.insert_before("\x00")
        block.append("\x00")
    for cell in body.find_all(["td", "th"]):
        cell.append(" ")
    lines = (" ".join(line.split()) for line in body.get_text().split("\x00"))
    return {**fields, "text": "\n\n".join(line for line in lines if line)}


_SINGLE: dict[str, Callable[[Path], _Fields]] = {
    ".txt": _plain,
    ".md": _plain,
    ".html": _web_page,
    ".htm": _web_page,
}
_ROWS = (".jsonl", ".ndjson", ".json")


def read_documents(paths: Sequence[Path]) -> Iterator[Row[NewDocument]]:
    """A row per document. A file that cannot be read is one row, with its error."""
    for given in paths:
        files = [given]
        if given.is_dir():
            inside = (
                path.relative_to(given) for path in sorted(given.rglob("*")) if path.is_file()
            )
            files = [given / path for path in inside if not any(p[0] == "." for p in path.parts)]
        if not files:
            yield Row(str(given), str(given), error="this folder holds no files")
        for path in files:
            # The path is the id, so that adding a changed file again replaces it.
            name = storable(path.resolve().as_posix())
            try:
                yield from _documents(path, name)
            except InputError as error:
                yield Row(name, "", error=str(error))
            except ValidationError as error:
                yield Row(name, str(path), error=describe(error))


def _documents(path: Path, name: str) -> list[Row[NewDocument]]:
    suffix = path.suffix.lower()
    if suffix in _SINGLE:
        return [
            Row(name, str(path), NewDocument.model_validate(_SINGLE[suffix](path) | {"id": name}))
        ]
    if suffix in _ROWS or str(path) == "-" or not path.exists():
        return read_rows(path, NewDocument)
    raise InputError(f"{path} is not one of these types: {', '.join([*_ROWS, *_SINGLE])}.")
