"""Alembic's entry point. `Database` runs it on opening, with the connection to use."""

from alembic import context

from claimlight.storage.tables import Base

context.configure(
    connection=context.config.attributes["connection"],
    target_metadata=Base.metadata,
    render_as_batch=True,
)
context.run_migrations()
