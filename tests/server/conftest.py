import pytest

from claimlight.storage import library, tokens
from claimlight.storage.jobs import Kind
from claimlight.storage.library import Shelf
from claimlight.storage.tokens import Purpose, Role
from claimlight_app.documents import read_documents
from claimlight_app.extension import extension_origin
from claimlight_server.app import create_app
from claimlight_server.context import Context
from support.programs import LIBRARY


@pytest.fixture
def app(settings, dispatcher):
    return create_app(Context(settings, dispatcher, extension_origin(), demo=True))


@pytest.fixture
def issue(dispatcher):
    def issue(name="ada", role="member", purpose=Purpose.API):
        with dispatcher.write() as session:
            return tokens.issue(session, tokens.identity(session, name, Role(role)), purpose)

    return issue


@pytest.fixture
def client_of(app, issue):
    def make(name, role="member"):
        client = app.test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {issue(name, role)}"
        return client

    return make


@pytest.fixture
def ada(client_of):
    return client_of("ada")


@pytest.fixture
def work(runner, dispatcher):
    """Runs the real workers' jobs until none is left, with the fixture library in place."""

    def work(*kinds):
        while runner.run_once(kinds or list(Kind)):
            pass

    with dispatcher.write() as session:
        for row in read_documents([LIBRARY]):
            library.put(session, Shelf.MAIN, row.record)
    work()
    return work
