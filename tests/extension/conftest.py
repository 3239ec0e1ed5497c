from contextlib import ExitStack, closing

import pytest
from playwright.sync_api import expect
from sqlalchemy import select

from claimlight.storage.database import Database
from claimlight.storage.tables import PostRow
from claimlight_app.extension import write_extension
from extension.reader import PATIENCE_MS, Reader

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture
def launch(playwright, chromium_path, tmp_path):
    """Starts a browser with an extension's folder. Within a test it keeps its profile."""
    with ExitStack() as browsers:
        yield lambda extension: browsers.enter_context(
            closing(Reader(playwright, chromium_path, extension, tmp_path / "profile"))
        )


@pytest.fixture(scope="session")
def _rolled_out(playwright, chromium_path, served, tmp_path_factory):
    """A rollout grants the sites, since a test cannot answer the browser's permission prompt."""
    folder = tmp_path_factory.mktemp("rollout")
    sites = ["x.com", "bsky.app", "127.0.0.1"]
    write_extension(folder / "extension", server=served.url, token=served.token, sites=sites)
    with closing(
        Reader(playwright, chromium_path, folder / "extension", folder / "profile")
    ) as reader:
        yield reader


@pytest.fixture
def reader(_rolled_out):
    """Paired, with every site on. No page may throw."""
    _rolled_out.errors.clear()
    yield _rolled_out
    for page in _rolled_out.context.pages[1:]:
        page.close()
    assert _rolled_out.errors == []


@pytest.fixture
def received(served):
    """What the server holds of an author's posts."""

    def find(author):
        columns = (PostRow.platform, PostRow.url, PostRow.text)
        with closing(Database(served.settings)) as database, database.read() as session:
            return [
                tuple(row) for row in session.execute(select(*columns).filter_by(author=author))
            ]

    return find
