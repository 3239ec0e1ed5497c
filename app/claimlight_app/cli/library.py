"""`library`: the documents that claims are checked against."""

from dataclasses import replace
from pathlib import Path

import click
from pydantic import BaseModel

from claimlight.errors import NotFoundError
from claimlight.inputs import NewDocument, Words
from claimlight.storage import shelves
from claimlight.storage.library import Change, Shelf, given_id
from claimlight_app.api import Claimlight
from claimlight_app.cli.output import FILE, as_json_option, complain, print_results, say, say_json
from claimlight_app.documents import read_documents
from claimlight_app.rows import Row, read_rows


class Query(BaseModel):
    text: Words


class Hit(BaseModel):
    id: str
    score: float


class Hits(BaseModel):
    results: list[Hit]


@click.group()
def library() -> None:
    """Keep the documents that claims are checked against."""


@library.command()
@click.argument("paths", metavar="PATH...", type=FILE, nargs=-1, required=True)
@as_json_option
def add(paths: tuple[Path, ...], as_json: bool) -> None:
    """Add rows of {id, text, title?}, text, Markdown or HTML files, or folders of them."""
    documents: dict[str, NewDocument] = {}
    rows: list[Row[NewDocument]] = []
    for row in read_documents([found for path in paths for found in _matching(path)]):
        if document := row.record:
            name = given_id(document)
            row = row if document.id else replace(row, id=name)
            if documents.setdefault(name, document) != document:
                row = Row(row.id, row.place, error=f"an earlier row has the id {name}")
        if row.error:
            complain(row)
        rows.append(row)
    with Claimlight() as claimlight:
        changes = claimlight.add(documents.values()) if documents else None
    if as_json:
        for row in rows:
            say_json({"id": row.id, "state": "failed" if row.error else "done", "error": row.error})
    elif changes:
        say("Documents: " + ", ".join(f"{changes[change]} {change}" for change in Change) + ".")
    if bad := sum(row.error is not None for row in rows):
        raise click.ClickException(f"{bad} of {len(rows)} could not be added.")


@library.command()
@click.argument("file", type=FILE)
@click.option("--limit", type=click.IntRange(1, 100), default=10, show_default=True)
@as_json_option
def search(file: Path, limit: int, as_json: bool) -> None:
    """Find the best documents for rows of {id, text}."""
    rows = read_rows(file, Query)
    with Claimlight() as claimlight:
        claimlight.index()
        found = (claimlight.search(row.record.text, limit) for row in rows if row.record)
        hits = (Hits(results=[Hit(id=k, score=v) for k, v in each.items()]) for each in found)
        print_results(rows, hits, _hits_in_words, as_json=as_json)


@library.command("list")
@as_json_option
def list_documents(as_json: bool) -> None:
    """Show each document's id and title."""
    with Claimlight() as claimlight, claimlight.dispatcher.database.read() as session:
        documents = shelves.documents(session, Shelf.MAIN)
        for row in documents:
            if as_json:
                fields = ("title", "url", "publisher", "date", "rating")
                say_json({"id": row.given_id} | {name: getattr(row, name) for name in fields})
            else:
                say(f"{row.given_id}\t{row.title or ''}")
    if not documents:
        click.echo("The library is empty.", err=True)


@library.command()
@click.argument("ids", metavar="ID...", nargs=-1, required=True)
def remove(ids: tuple[str, ...]) -> None:
    """Remove documents. Checks that quoted them keep their quotes."""
    with Claimlight() as claimlight:
        missing = [name for name in dict.fromkeys(ids) if not claimlight.remove(name)]
    say(f"Documents: {len(set(ids)) - len(missing)} removed.")
    if missing:
        raise NotFoundError(f"The library has no document with the id {', '.join(missing)}.")


def _matching(path: Path) -> list[Path]:
    """Windows shells leave patterns such as *.md to the program."""
    matches = [] if path.exists() or not path.name else sorted(path.parent.glob(path.name))
    return matches or [path]


def _hits_in_words(hits: Hits) -> str:
    return "".join(f"\n  {hit.score:.4f}  {hit.id}" for hit in hits.results) or "Nothing found."
