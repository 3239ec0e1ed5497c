"""`serve` and `worker`."""

import click

from claimlight.settings import load_settings
from claimlight.storage.jobs import Queue
from claimlight_app.cli.output import say


@click.command()
@click.option("--port", type=click.IntRange(0, 65535), help="8750 by default; 0 takes a free one.")
@click.option("--host", help="The address to listen on; 127.0.0.1 by default.")
@click.option("--demo", is_flag=True, help="Offer the fictional demo feed.")
def serve(port: int | None, host: str | None, demo: bool) -> None:
    """Start the server, with its own workers unless CLAIMLIGHT_REDIS_URL is set."""
    from claimlight_app import serving

    serving.serve(load_settings(port=port, host=host), say, demo=demo)


@click.command()
@click.option(
    "--queue",
    "names",
    type=click.Choice([queue.value for queue in Queue]),
    multiple=True,
    help="Work on this queue alone; by default each gets a process.",
)
def worker(names: tuple[str, ...]) -> None:
    """Run jobs: through Celery if CLAIMLIGHT_REDIS_URL is set, else straight from the database."""
    from claimlight_app import serving

    serving.work(load_settings(), [queue for queue in Queue if not names or queue in names], say)
