"""The library's documents. The database is the truth; search indexes are derived from it."""

from collections.abc import Iterable
from enum import StrEnum

from sqlalchemy import delete, or_, select, update
from sqlalchemy.orm import Session

from claimlight.inputs import NewDocument
from claimlight.storage import jobs
from claimlight.storage.database import insert_new
from claimlight.storage.jobs import Kind, Priority, State
from claimlight.storage.tables import DocumentRow, JobRow, PassageRow, ShelfRow, new_id
from claimlight.text import digest, storable


class Shelf(StrEnum):
    """The demo's fiction has a library of its own, which no real claim is checked against."""

    MAIN = "main"
    DEMO = "demo"


class Change(StrEnum):
    ADDED = "added"
    REPLACED = "replaced"
    UNCHANGED = "unchanged"


def given_id(document: NewDocument) -> str:
    return document.id or digest(document.title, document.text)[:16]


def put(session: Session, shelf: Shelf, document: NewDocument) -> Change:
    """Store a document under its id, and queue the job that makes it searchable."""
    fields = document.model_dump(exclude={"id"})
    name, content = given_id(document), digest(*fields.values())
    query = select(DocumentRow.digest).filter_by(shelf=shelf, given_id=name)
    stored = session.scalar(query)
    if stored == content:
        return Change.UNCHANGED
    insert_new(session, ShelfRow, name=shelf, version=0)
    if stored:
        remove(session, shelf, name)
    row_id = new_id()
    if insert_new(
        session, DocumentRow, id=row_id, shelf=shelf, given_id=name, digest=content, **fields
    ):
        _queue(session, shelf, row_id)
    return Change.REPLACED if stored else Change.ADDED


def remove(session: Session, shelf: Shelf, name: str) -> bool:
    query = delete(DocumentRow).filter_by(shelf=shelf, given_id=storable(name))
    removed = session.scalar(query.returning(DocumentRow.id)) is not None
    if removed:
        _changed(session, shelf)
    return removed


def queue_unsearchable(session: Session, model: str) -> None:
    """Queue the documents whose job failed, or that were embedded by another model."""
    waiting = select(JobRow.subject).where(JobRow.state.in_([State.QUEUED, State.RUNNING]))
    query = select(DocumentRow.shelf, DocumentRow.id).where(
        or_(DocumentRow.embedded_by.is_(None), DocumentRow.embedded_by != model),
        DocumentRow.id.not_in(waiting),
    )
    for shelf, row_id in session.execute(query).all():
        _queue(session, Shelf(shelf), row_id)


def record_passages(
    session: Session, row_id: str, passages: Iterable[tuple[str, bytes]], model: str
) -> None:
    """Make a document searchable, unless it has been removed meanwhile."""
    query = update(DocumentRow).filter_by(id=row_id).values(embedded_by=model)
    if shelf := session.scalar(query.returning(DocumentRow.shelf)):
        session.execute(delete(PassageRow).filter_by(document_id=row_id))
        session.add_all(
            PassageRow(document_id=row_id, text=text, embedding=vector) for text, vector in passages
        )
        _changed(session, Shelf(shelf))


def version(session: Session, shelf: Shelf) -> int:
    return session.scalar(select(ShelfRow.version).filter_by(name=shelf)) or 0


def _queue(session: Session, shelf: Shelf, row_id: str) -> None:
    priority = Priority.DEMO_LIBRARY if shelf is Shelf.DEMO else Priority.BULK
    jobs.add(session, Kind.INDEX, row_id, priority)


def _changed(session: Session, shelf: Shelf) -> None:
    session.execute(update(ShelfRow).filter_by(name=shelf).values(version=ShelfRow.version + 1))
