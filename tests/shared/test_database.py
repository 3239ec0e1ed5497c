import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import text

from claimlight.errors import ClaimlightError
from claimlight.settings import Settings
from claimlight.storage.database import Database
from claimlight.storage.tables import Base
from support.programs import free_port


@pytest.mark.parametrize("settings", ["sqlite", "postgresql"], indirect=True)
def test_the_migrations_build_the_schema_that_the_code_expects(dispatcher):
    with dispatcher.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_newer_releases_database_is_left_alone(settings, dispatcher):
    with dispatcher.write() as session:
        session.execute(text("UPDATE alembic_version SET version_num = '9999'"))
    with pytest.raises(ClaimlightError, match="newer release"):
        Database(settings)


def test_an_unreachable_database_is_reported_without_its_password():
    url = f"postgresql://ada:hunter2@127.0.0.1:{free_port()}/claims"
    with pytest.raises(ClaimlightError, match="Could not open the database") as raised:
        Database(Settings(database_url=url))
    assert "hunter2" not in str(raised.value)
