"""`train` and `eval`."""

from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING

import click

from claimlight.errors import ClaimlightError, InputError
from claimlight.settings import load_settings, variable
from claimlight_app.cli.output import as_json_option, say, say_json

if TYPE_CHECKING:
    from claimlight_worker.models.cache import CachedModels

_FOLDER = click.Path(path_type=Path, file_okay=False)
_data_argument = click.argument("data", type=click.Path(True, file_okay=False, path_type=Path))


@click.command()
@click.argument("what", type=click.Choice(["worthiness", "verdicts"]))
@_data_argument
@click.option("--out", type=_FOLDER, required=True, help="The folder to write the weights in.")
@click.option("--both-halves", is_flag=True, help="verdicts: average two adapters; twice as slow.")
def train(what: str, data: Path, out: Path, both_halves: bool) -> None:
    """Fit a model to the labelled sets in the folder DATA. An interrupted run resumes."""
    _make(out)
    if what == "worthiness":
        from claimlight_worker.training import worthiness

        worthiness.train(_models(), data, out)
    else:
        _require("peft")
        from claimlight_worker.training import verdicts

        verdicts.train(_models(), data, out, both_halves=both_halves)
    say(f"Wrote the weights. To use them, set {variable('weights')}={out.absolute()}")


@click.command("eval")
@click.argument("what", type=click.Choice(["worthiness", "verdicts", "explanations"]))
@_data_argument
@click.option("--plots", type=_FOLDER, help="verdicts: draw the plots in this folder.")
@click.option("--claims", type=click.IntRange(2), default=60, help="explanations: claims per set.")
@click.option(
    "--wordnet", type=_FOLDER, default="/usr/share/wordnet", help="explanations: its data."
)
@click.option("--dev", is_flag=True, help="explanations: use the dev splits, for tuning.")
@as_json_option
def evaluate(
    what: str, data: Path, plots: Path | None, claims: int, wordnet: Path, dev: bool, as_json: bool
) -> None:
    """Measure the product on the test splits in the folder DATA. Model outputs are cached."""
    from claimlight_worker.evaluation import explanations, verdicts, worthiness
    from claimlight_worker.evaluation.figures import table

    if what == "worthiness":
        figures = worthiness.evaluate(_models(), data)
    elif what == "explanations":
        figures = explanations.evaluate(_models(), data, wordnet, claims, reporting=not dev)
    else:
        if plots:
            _require("matplotlib")
            _make(plots)
        figures = verdicts.evaluate(_models(), data, plots)
    if as_json:
        for figure in figures:
            say_json(figure._asdict())
    else:
        say(table(figures))


def _models() -> "CachedModels":
    from claimlight_worker.models.cache import CachedModels

    return CachedModels(load_settings())


def _require(package: str) -> None:
    if find_spec(package) is None:
        raise ClaimlightError(f"This needs {package}. Install Claimlight with its research extra.")


def _make(folder: Path) -> None:
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"Could not make the folder {folder}: {error.strerror}.") from error
