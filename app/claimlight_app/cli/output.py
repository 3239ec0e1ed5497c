"""Prints a result per input row: as JSON for programs, or as text for people."""

import json
import re
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import Any, TypeVar

import click
from pydantic import BaseModel
from tqdm import tqdm

from claimlight_app.rows import Row, Shape

Result = TypeVar("Result", bound=BaseModel)

FILE = click.Path(path_type=Path, allow_dash=True)
as_json_option = click.option("--json", "as_json", is_flag=True, help="Print JSON Lines.")

# A post can hold escape codes, which would drive the terminal, and marks that reorder text.
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


def printable(text: str) -> str:
    return _CONTROL.sub("\ufffd", text)


def say(text: str) -> None:
    click.echo(printable(text))


def say_json(fields: dict[str, Any]) -> None:
    click.echo(json.dumps(fields))


def complain(row: Row[Any]) -> None:
    click.echo(printable(f"{row.place}: {row.error}" if row.place else f"{row.error}"), err=True)


def print_results(
    rows: Sequence[Row[Shape]],
    results: Iterable[Result],
    in_words: Callable[[Result], str],
    *,
    as_json: bool,
) -> None:
    """`results` has an entry per good row. A bad row prints its error; the exit code is 1."""
    remaining = iter(results)
    for row in tqdm(rows, unit=" rows", leave=False, disable=len(rows) < 2 or None):
        result = None if row.error else next(remaining)
        with tqdm.external_write_mode():
            if result is None:
                complain(row)
            if as_json:
                failure = {"state": "failed", "error": f"{row.place}: {row.error}"}
                fields = result.model_dump(mode="json", exclude={"id"}) if result else failure
                say_json({"id": row.id} | fields)
            elif result:
                say(f"[{row.id}] {in_words(result)}\n" if row.place else in_words(result))
    if bad := sum(row.error is not None for row in rows):
        raise click.ClickException(f"{bad} of {len(rows)} rows could not be used.")
