"""`check`, `spot` and `verify`."""

from pathlib import Path

import click
from pydantic import BaseModel

from claimlight.errors import InputError
from claimlight.inputs import ClaimWithEvidence, Text
from claimlight.settings import load_settings
from claimlight_app.api import Claimlight
from claimlight_app.cli.output import FILE, as_json_option, print_results
from claimlight_app.cli.words import check_in_words, post_in_words
from claimlight_app.rows import Row, read_rows
from claimlight_worker.engines.engine import Explain

_POSTS_PER_BATCH = 256


class TextRow(BaseModel):
    text: Text


@click.command()
@click.argument("text", required=False)
@click.option("--file", type=FILE, help="Rows of {id, text}; - is standard input.")
@as_json_option
def check(text: str | None, file: Path | None, as_json: bool) -> None:
    """Check a post: its flagged claims, or else its worthiest sentence."""
    if file and text is None:
        rows = read_rows(file, TextRow)
    elif text and text.strip() and not file:
        rows = [Row("1", "", TextRow(text=text))]
    else:
        raise click.UsageError("Give either the text of a post or --file.")
    with Claimlight() as claimlight:
        claimlight.index()
        posts = (claimlight.check(row.record.text) for row in rows if row.record)
        print_results(rows, posts, post_in_words, as_json=as_json)


@click.command()
@click.argument("file", type=FILE)
@as_json_option
def spot(file: Path, as_json: bool) -> None:
    """Find the claims in rows of {id, text}, without checking them."""
    rows = read_rows(file, TextRow)
    texts = [row.record.text for row in rows if row.record]
    with Claimlight() as claimlight:
        posts = (
            post
            for start in range(0, len(texts), _POSTS_PER_BATCH)
            for post in claimlight.spot(texts[start : start + _POSTS_PER_BATCH])
        )
        print_results(rows, posts, post_in_words, as_json=as_json)


@click.command()
@click.argument("file", type=FILE)
@click.option("--engine", type=click.Choice(["encoder", "llm"]), default="encoder")
@click.option("--model", metavar="NAME", help="Another NLI model: a name on the hub, or a folder.")
@click.option("--explain", type=click.Choice([mode.value for mode in Explain]), default="span")
@as_json_option
def verify(file: Path, engine: str, model: str | None, explain: str, as_json: bool) -> None:
    """Weigh rows of {id, claim, evidence: [{text, title?}]} on their own evidence."""
    if engine != "encoder" or explain == Explain.STEERING:
        raise InputError("This release has only the encoder engine, which has nothing to steer.")
    rows = read_rows(file, ClaimWithEvidence)
    with Claimlight(load_settings(nli_model=model)) as claimlight:
        checks = (
            claimlight.verify(given.claim, [found.passage() for found in given.evidence], explain)
            for given in (row.record for row in rows if row.record)
        )
        print_results(rows, checks, check_in_words, as_json=as_json)
