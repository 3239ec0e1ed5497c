"""Opens SQLite or PostgreSQL, brings its schema up to date, and hands out transactions."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from alembic import command
from alembic.config import Config
from alembic.util import CommandError
from sqlalchemy import URL, Connection, create_engine, event, make_url, text
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import ArgumentError, DBAPIError
from sqlalchemy.orm import Session

from claimlight.errors import ClaimlightError, InputError
from claimlight.settings import Settings, variable
from claimlight.storage.tables import Base

_MIGRATIONS = Path(__file__).parent.parent / "migrations"
_MIGRATION_LOCK = 0x636C61696D
_BUSY_SECONDS = 30


class Database:
    def __init__(self, settings: Settings) -> None:
        url = _url(settings)
        is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = create_engine(
            url,
            connect_args={"timeout": _BUSY_SECONDS} if is_sqlite else {"connect_timeout": 10},
            pool_pre_ping=not is_sqlite,
            # Errors are logged, and their parameters hold what people were reading.
            hide_parameters=True,
        )
        if is_sqlite:
            event.listen(self.engine, "connect", _configure_sqlite)
            event.listen(self.engine, "begin", _begin_sqlite)
        self._writer = self.engine.execution_options(writes=True)
        try:
            self._migrate()
        except (DBAPIError, CommandError) as error:
            self.close()
            cause = getattr(error, "orig", f"a newer release of Claimlight wrote it ({error})")
            raise ClaimlightError(f"Could not open the database {url}: {cause}") from error

    @contextmanager
    def read(self) -> Iterator[Session]:
        with Session(self.engine) as session:
            yield session

    @contextmanager
    def write(self) -> Iterator[Session]:
        """A transaction. On SQLite it holds the one write lock, so call no model inside it."""
        with Session(self._writer, expire_on_commit=False) as session, session.begin():
            yield session

    def close(self) -> None:
        self.engine.dispose()

    def _migrate(self) -> None:
        with self._writer.begin() as connection:
            if connection.dialect.name == "postgresql":
                connection.execute(
                    text("SELECT pg_advisory_xact_lock(:id)"), {"id": _MIGRATION_LOCK}
                )
            command.upgrade(alembic_config(connection), "head")


def alembic_config(connection: Connection) -> Config:
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(_MIGRATIONS).replace("%", "%%"))
    return config


def insert_new(session: Session, table: type[Base], **values: Any) -> bool:
    """Insert a row unless a unique key says it is there, however many writers race. True if new."""
    dialect = postgresql if session.get_bind().dialect.name == "postgresql" else sqlite
    statement = dialect.insert(table).values(**values).on_conflict_do_nothing()
    return session.execute(statement.returning(*table.__table__.primary_key)).first() is not None


def _url(settings: Settings) -> URL:
    if not settings.database_url:
        try:
            settings.home.mkdir(mode=0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise InputError(
                f"{variable('home')}: {settings.home} cannot be used as a folder: {error.strerror}."
            ) from error
        return URL.create("sqlite", database=str(settings.home / "claimlight.sqlite"))
    wrong = InputError(f"{variable('database_url')} must be a postgresql:// or sqlite:/// URL.")
    try:
        url = make_url(settings.database_url)
    except (ArgumentError, ValueError) as error:
        raise wrong from error
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.drivername != "sqlite":
        raise wrong
    return url


def _configure_sqlite(connection: Any, _record: object) -> None:
    connection.isolation_level = None
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA foreign_keys=ON")


def _begin_sqlite(connection: Connection) -> None:
    # A transaction that reads first and writes later fails at once when another has written,
    # whatever the busy timeout; one that takes the lock at its start waits its turn.
    writes = connection.get_execution_options().get("writes")
    connection.exec_driver_sql("BEGIN IMMEDIATE" if writes else "BEGIN")
