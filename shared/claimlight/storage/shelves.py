"""Reads a library back: its passages for an index, and its documents for a listing."""

from collections.abc import Sequence
from typing import NamedTuple

from sqlalchemy import func, or_, select
from sqlalchemy.orm import Session, defer

from claimlight.storage.library import Shelf
from claimlight.storage.tables import DocumentRow, PassageRow


class ShelvedPassage(NamedTuple):
    text: str
    embedding: bytes
    document_id: str
    title: str | None
    url: str | None
    publisher: str | None
    date: str | None
    rating: str | None


def passages(
    session: Session, shelf: Shelf, model: str, *, rated_only: bool = False
) -> list[ShelvedPassage]:
    """Those that this model embedded, in an order that is the same on every database."""
    query = (
        select(
            PassageRow.text,
            PassageRow.embedding,
            DocumentRow.given_id,
            DocumentRow.title,
            DocumentRow.url,
            DocumentRow.publisher,
            DocumentRow.date,
            DocumentRow.rating,
        )
        .join(DocumentRow)
        .where(DocumentRow.shelf == shelf, DocumentRow.embedded_by == model)
        .order_by(PassageRow.id)
    )
    if rated_only:
        query = query.where(DocumentRow.rating.is_not(None))
    found = [ShelvedPassage(*row) for row in session.execute(query)]
    return sorted(found, key=lambda passage: passage.document_id)


def documents(session: Session, shelf: Shelf) -> Sequence[DocumentRow]:
    query = select(DocumentRow).filter_by(shelf=shelf).options(defer(DocumentRow.text))
    return session.scalars(query.order_by(DocumentRow.added_at, DocumentRow.given_id)).all()


def count(session: Session, shelf: Shelf) -> int:
    return session.scalar(select(func.count()).where(DocumentRow.shelf == shelf)) or 0


def count_unsearchable(session: Session, shelf: Shelf, model: str) -> int:
    stale = or_(DocumentRow.embedded_by.is_(None), DocumentRow.embedded_by != model)
    return session.scalar(select(func.count()).where(DocumentRow.shelf == shelf, stale)) or 0
