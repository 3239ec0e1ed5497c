import os
import shutil
from contextlib import closing
from pathlib import Path

import pytest

from claimlight.dispatch import connect
from claimlight.settings import Settings
from support import services
from support.programs import required
from support.served import Served
from support.wikipedia import wikipedia as wikipedia_stand_in

_MODEL_VARIABLES = ("_MODEL", "_DEVICE", "_PRECISION")


@pytest.fixture(scope="session", autouse=True)
def _own_environment(tmp_path_factory):
    """No test may touch the user's data or a live source; their model folders are welcome."""
    with pytest.MonkeyPatch.context() as patch:
        for name in list(os.environ):
            if name.startswith("CLAIMLIGHT_") and not name.endswith(_MODEL_VARIABLES):
                patch.delenv(name)
        patch.setenv("CLAIMLIGHT_HOME", str(tmp_path_factory.mktemp("home")))
        patch.setenv("CLAIMLIGHT_SOURCES", "library")
        patch.setenv("NO_PROXY", ",".join([*os.environ.get("NO_PROXY", "").split(), "127.0.0.1"]))
        yield


@pytest.fixture(scope="session")
def models():
    from claimlight_worker.models.catalogue import Models

    return Models(Settings())


@pytest.fixture(scope="session")
def models_with(models):
    """The loaded models under other settings."""

    def make(settings):
        other = type(models)(settings)
        for name in ("english", "language", "embedder", "reranker", "nli"):
            setattr(other, name, getattr(models, name))
        return other

    return make


@pytest.fixture(scope="session")
def new_postgresql_database():
    with services.postgresql() as new_database:
        yield new_database


@pytest.fixture
def settings(request, tmp_path):
    """On SQLite, unless a test is parametrised indirectly with "postgresql"."""
    if getattr(request, "param", "sqlite") == "sqlite":
        return Settings(home=tmp_path)
    return Settings(
        home=tmp_path, database_url=request.getfixturevalue("new_postgresql_database")()
    )


@pytest.fixture
def dispatcher(settings):
    with closing(connect(settings)) as dispatcher:
        yield dispatcher


@pytest.fixture
def runner(models_with, settings, dispatcher):
    from claimlight_worker.jobs.runner import Runner
    from claimlight_worker.pipeline import Pipeline

    return Runner(Pipeline(models_with(settings), dispatcher.database), dispatcher)


@pytest.fixture
def wikipedia():
    with wikipedia_stand_in() as server:
        yield server


@pytest.fixture(scope="session")
def served(tmp_path_factory):
    served = Served(tmp_path_factory.mktemp("served"))
    served.start()
    yield served
    served.stop()


@pytest.fixture(scope="session")
def playwright():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright


@pytest.fixture(scope="session")
def chromium_path(playwright):
    """Branded Chrome refuses to load an extension from the command line, so it will not do."""
    downloaded = Path(playwright.chromium.executable_path)
    found = shutil.which("chromium") or shutil.which("chromium-browser")
    return required(
        found or (downloaded.exists() and downloaded),
        "Chromium (apt install chromium, or .venv/bin/playwright install chromium)",
    )
