"""The `claimlight` command."""

import io
import sys
from typing import Any

import click
from sqlalchemy.exc import OperationalError

from claimlight.errors import ClaimlightError
from claimlight_app.cli import access, checking, library, research, running
from claimlight_app.cli.output import printable
from claimlight_app.logs import start_logging


class _Commands(click.Group):
    def main(self, *arguments: Any, **options: Any) -> Any:
        # On Windows, click would expand "~500 died" or "%x%" in a post as if it were a path.
        options["windows_expand_args"] = False
        return super().main(*arguments, **options)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except ClaimlightError as error:
            raise click.ClickException(printable(str(error))) from error
        except OperationalError as error:
            raise click.ClickException(f"The database cannot be used: {error.orig}") from error


@click.group(
    cls=_Commands,
    commands=[
        *(running.serve, running.worker),
        *(checking.check, checking.spot, checking.verify),
        library.library,
        *(access.token, access.extension),
        *(research.train, research.evaluate),
    ],
    context_settings={"help_option_names": ["-h", "--help"]},
)
@click.version_option(package_name="claimlight")
def main() -> None:
    """Find checkable claims in posts, weigh the evidence, and say where the doubt comes from."""
    start_logging()
    # Redirected output on Windows has a code page that lacks most of what posts hold.
    if isinstance(sys.stdout, io.TextIOWrapper) and sys.stdout.encoding.lower() != "utf-8":
        sys.stdout.reconfigure(encoding="utf-8")
