"""How many of a post's claims went beyond the limit."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    op.add_column(
        "posts", sa.Column("claims_left_out", sa.Integer(), nullable=False, server_default="0")
    )
