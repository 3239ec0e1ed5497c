"""The schema. Every change here needs a migration in `claimlight/migrations/versions`."""

import uuid
from datetime import UTC, datetime
from typing import Any, ClassVar

from sqlalchemy import JSON, DateTime, ForeignKey, Index, MetaData, Text, UniqueConstraint
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship


def now() -> datetime:
    """UTC without a zone, which is all that SQLite can store."""
    return datetime.now(UTC).replace(tzinfo=None)


def new_id() -> str:
    return uuid.uuid4().hex


def _belongs_to(column: str) -> Any:
    return mapped_column(ForeignKey(column, ondelete="CASCADE"), index=True)


class Base(DeclarativeBase):
    # SQLite can only alter a constraint that has a name.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_N_name)s",
            "uq": "uq_%(table_name)s_%(column_0_N_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        str: Text,
        datetime: DateTime,
        dict[str, Any]: JSON(none_as_null=True),
        list[Any]: JSON(none_as_null=True),
    }


class UserRow(Base):
    __tablename__ = "users"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str] = mapped_column(unique=True)
    created_at: Mapped[datetime] = mapped_column(default=now)


class TokenRow(Base):
    __tablename__ = "tokens"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    user_id: Mapped[str] = _belongs_to("users.id")
    digest: Mapped[str] = mapped_column(unique=True)
    purpose: Mapped[str]
    role: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)
    expires_at: Mapped[datetime | None]

    user: Mapped[UserRow] = relationship(lazy="joined", innerjoin=True)


class PostRow(Base):
    __tablename__ = "posts"
    __table_args__ = (UniqueConstraint("user_id", "key"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    user_id: Mapped[str] = _belongs_to("users.id")
    key: Mapped[str]
    text: Mapped[str]
    url: Mapped[str | None]
    platform: Mapped[str | None]
    author: Mapped[str | None]
    posted_at: Mapped[str | None]
    shelf: Mapped[str]
    spotted: Mapped[bool] = mapped_column(default=False)
    worthiness: Mapped[float | None]
    not_checked: Mapped[str | None]
    claims_left_out: Mapped[int] = mapped_column(server_default="0", default=0)
    error: Mapped[str | None]
    # A person asked for a check, which keeps the post; sharing keeps it too.
    asked: Mapped[bool] = mapped_column(default=False)
    shared: Mapped[bool] = mapped_column(default=False)
    created_at: Mapped[datetime] = mapped_column(default=now, index=True)

    claims: Mapped[list["ClaimRow"]] = relationship(
        back_populates="post", order_by="ClaimRow.start", lazy="selectin", passive_deletes="all"
    )


class ClaimRow(Base):
    __tablename__ = "claims"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    post_id: Mapped[str] = _belongs_to("posts.id")
    text: Mapped[str]
    start: Mapped[int]
    end: Mapped[int]
    worthiness: Mapped[float]
    flagged: Mapped[bool]
    reasons: Mapped[list[Any]]
    matches: Mapped[list[Any]]
    group_key: Mapped[str] = mapped_column(index=True)

    post: Mapped[PostRow] = relationship(back_populates="claims")
    checks: Mapped[list["CheckRow"]] = relationship(
        back_populates="claim",
        order_by="CheckRow.created_at",
        lazy="selectin",
        passive_deletes="all",
    )


class CheckRow(Base):
    """A claim's own check, or, if it has a parent, one that a person made by editing another."""

    __tablename__ = "checks"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    claim_id: Mapped[str] = _belongs_to("claims.id")
    parent_id: Mapped[str | None] = _belongs_to("checks.id")
    # Whoever made the edit, and the only one to see it.
    user_id: Mapped[str | None] = _belongs_to("users.id")
    edit: Mapped[dict[str, Any] | None]
    state: Mapped[str]
    result: Mapped[dict[str, Any] | None]
    error: Mapped[str | None]
    # Set only on a result that may be reused.
    cache_key: Mapped[str | None] = mapped_column(index=True)
    created_at: Mapped[datetime] = mapped_column(default=now)
    finished_at: Mapped[datetime | None]

    claim: Mapped[ClaimRow] = relationship(back_populates="checks")


class CollectedRow(Base):
    __tablename__ = "collected"

    collection: Mapped[str] = mapped_column(primary_key=True)
    post_id: Mapped[str] = mapped_column(
        ForeignKey("posts.id", ondelete="CASCADE"), primary_key=True, index=True
    )
    created_at: Mapped[datetime] = mapped_column(default=now)


class CaseRow(Base):
    __tablename__ = "cases"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    group_key: Mapped[str] = mapped_column(unique=True)
    claim: Mapped[str]
    status: Mapped[str]
    version: Mapped[int] = mapped_column(default=1)
    outcome: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)


class FlagRow(Base):
    __tablename__ = "flags"
    __table_args__ = (UniqueConstraint("case_id", "post_id", "user_id"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    case_id: Mapped[str] = _belongs_to("cases.id")
    post_id: Mapped[str] = _belongs_to("posts.id")
    user_id: Mapped[str] = _belongs_to("users.id")
    note: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)


class DecisionRow(Base):
    __tablename__ = "decisions"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    case_id: Mapped[str] = _belongs_to("cases.id")
    user_id: Mapped[str] = mapped_column(ForeignKey("users.id"))
    outcome: Mapped[str]
    reason: Mapped[str]
    created_at: Mapped[datetime] = mapped_column(default=now)


class ShelfRow(Base):
    """A library. Its version rises with every change, which tells indexes and caches to renew."""

    __tablename__ = "shelves"

    name: Mapped[str] = mapped_column(primary_key=True)
    version: Mapped[int]


class DocumentRow(Base):
    __tablename__ = "documents"
    __table_args__ = (UniqueConstraint("shelf", "given_id"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    shelf: Mapped[str] = mapped_column(ForeignKey("shelves.name"))
    given_id: Mapped[str]
    digest: Mapped[str]
    text: Mapped[str]
    title: Mapped[str | None]
    url: Mapped[str | None]
    publisher: Mapped[str | None]
    date: Mapped[str | None]
    rating: Mapped[str | None]
    # The fingerprint of the model that embedded its passages; null until it can be searched.
    embedded_by: Mapped[str | None]
    added_at: Mapped[datetime] = mapped_column(default=now)


class PassageRow(Base):
    __tablename__ = "passages"

    id: Mapped[int] = mapped_column(primary_key=True)
    document_id: Mapped[str] = _belongs_to("documents.id")
    text: Mapped[str]
    # Little-endian float32.
    embedding: Mapped[bytes]


class JobRow(Base):
    __tablename__ = "jobs"
    __table_args__ = (
        Index(None, "state", "queue", "priority", "id"),
        {"sqlite_autoincrement": True},
    )

    id: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[str]
    queue: Mapped[str]
    subject: Mapped[str] = mapped_column(index=True)
    state: Mapped[str]
    priority: Mapped[int]
    attempts: Mapped[int] = mapped_column(default=0)
    lease: Mapped[str | None]
    # Running: when the lease ends. Queued: when to tell the workers about it again.
    due_at: Mapped[datetime]
    error: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)
