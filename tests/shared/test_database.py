from contextlib import closing

import pytest
from alembic import command
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext
from sqlalchemy import create_engine, select, text

from claimlight.errors import ClaimlightError
from claimlight.settings import Settings
from claimlight.storage.database import Database, alembic_config
from claimlight.storage.tables import Base, PostRow
from support.programs import free_port


@pytest.mark.parametrize("settings", ["sqlite", "postgresql"], indirect=True)
def test_the_migrations_build_the_schema_that_the_code_expects(dispatcher):
    with dispatcher.database.engine.connect() as connection:
        assert compare_metadata(MigrationContext.configure(connection), Base.metadata) == []


def test_a_post_stored_under_the_first_schema_is_kept(settings):
    engine = create_engine(f"sqlite:///{settings.home / 'claimlight.sqlite'}")
    with engine.begin() as connection:
        command.upgrade(alembic_config(connection), "0001")
        connection.exec_driver_sql(
            "INSERT INTO posts (id, user_id, key, text, shelf, spotted, asked, shared, created_at)"
            " VALUES ('p', 'u', 'k', 'Rents rose.', 'main', 1, 0, 0, '2026-01-01 00:00:00')"
        )
    engine.dispose()
    with closing(Database(settings)) as database, database.read() as session:
        post = session.scalars(select(PostRow)).one()
    assert (post.text, post.claims_left_out) == ("Rents rose.", 0)


def test_a_home_that_is_a_file_is_named(tmp_path):
    (tmp_path / "home").touch()
    with pytest.raises(ClaimlightError, match="CLAIMLIGHT_HOME"):
        Database(Settings(home=tmp_path / "home"))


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
