"""`token` and `extension`: how people and their browsers get in."""

from pathlib import Path

import click

from claimlight.errors import NotFoundError
from claimlight.storage import tokens
from claimlight.storage.tokens import Purpose, Role
from claimlight_app.api import Claimlight
from claimlight_app.cli.output import as_json_option, say, say_json
from claimlight_app.extension import write_extension


@click.group()
def token() -> None:
    """Make and revoke tokens for the API."""


@token.command()
@click.option("--name", required=True, help="Whose it is. Tokens of one name share their posts.")
@click.option("--role", type=click.Choice([role.value for role in Role]), default="member")
def create(name: str, role: str) -> None:
    """Print a new token. Only its hash is kept, so it cannot be shown again."""
    with Claimlight() as claimlight, claimlight.dispatcher.write() as session:
        secret = tokens.issue(session, tokens.identity(session, name, Role(role)), Purpose.API)
    say(secret)


@token.command("list")
@as_json_option
def list_tokens(as_json: bool) -> None:
    """Show each token's id, name, role and date."""
    with Claimlight() as claimlight, claimlight.dispatcher.database.read() as session:
        for row in tokens.api_tokens(session):
            created = f"{row.created_at:%Y-%m-%dT%H:%MZ}"
            fields = {"id": row.id, "name": row.user.name, "role": row.role, "created": created}
            if as_json:
                say_json(fields)
            else:
                say("\t".join(fields.values()))


@token.command()
@click.argument("token_id", metavar="ID")
def revoke(token_id: str) -> None:
    """Revoke a token by its id, and sign its user out of the console."""
    with Claimlight() as claimlight, claimlight.dispatcher.write() as session:
        if not tokens.revoke(session, token_id):
            raise NotFoundError("No token has that id. `claimlight token list` shows them.")
    say("Revoked.")


@click.command()
@click.option("--out", type=click.Path(path_type=Path), required=True, metavar="DIR")
@click.option("--server", metavar="URL", help="The server that it pairs with.")
@click.option("--token", "secret", metavar="TOKEN", help="Pair it now, with this token.")
@click.option("--sites", metavar="HOST,...", default="", help="Sites to grant and switch on.")
def extension(out: Path, server: str | None, secret: str | None, sites: str) -> None:
    """Write a browser extension that is ready to load."""
    hosts = [host for host in sites.split(",") if host.strip()]
    write_extension(out, server=server, token=secret, sites=hosts)
    say(f"Wrote {out.absolute()}")
    say("In chrome://extensions, switch on Developer mode, choose Load unpacked, and pick it.")
