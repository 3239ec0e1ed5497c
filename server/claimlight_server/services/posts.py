"""Taking posts in, and who may see them."""

from collections.abc import Sequence

from sqlalchemy import ColumnElement, or_, select
from sqlalchemy.orm import Session

from claimlight.errors import NotFoundError
from claimlight.inputs import NewPost
from claimlight.storage import jobs, posts
from claimlight.storage.database import insert_new
from claimlight.storage.jobs import Kind, Priority
from claimlight.storage.library import Shelf
from claimlight.storage.tables import CollectedRow, PostRow
from claimlight.storage.tokens import Identity
from claimlight.text import digest

DEMO_PLATFORM = "demo"


def seen_by(who: Identity) -> ColumnElement[bool]:
    """A post is its reader's alone until a person flags or collects it."""
    return or_(PostRow.user_id == who.user_id, PostRow.shared)


def submit(
    session: Session,
    who: Identity,
    post: NewPost,
    backlog: int,
    *,
    asked: bool = False,
    collection: str | None = None,
) -> PostRow:
    """Store a post once per user, link and text, and queue whatever it still lacks."""
    shelf = Shelf.DEMO if post.platform == DEMO_PLATFORM else Shelf.MAIN
    identity = {"user_id": who.user_id, "key": digest(shelf, post.url, post.text)}
    is_new = insert_new(session, PostRow, **identity, shelf=shelf, **post.model_dump())
    row = session.scalars(select(PostRow).filter_by(**identity).with_for_update()).one()
    row.asked |= asked
    if collection:
        row.shared = True
        insert_new(session, CollectedRow, collection=collection, post_id=row.id)
    if is_new or row.error:
        row.error = None
        priority = Priority.ASKED if asked else Priority.BULK if collection else Priority.BROWSED
        jobs.add(session, Kind.SPOT, row.id, priority)
    elif row.spotted:
        posts.request_checks(session, row, backlog, again=asked)
    return row


def visible(session: Session, who: Identity, ids: Sequence[str]) -> list[PostRow]:
    query = select(PostRow).where(PostRow.id.in_(ids), seen_by(who))
    rows = {row.id: row for row in session.scalars(query)}
    return [rows[post_id] for post_id in ids if post_id in rows]


def one(session: Session, who: Identity, post_id: str) -> PostRow:
    if not (rows := visible(session, who, [post_id])):
        raise NotFoundError("There is no such post, or it has expired.")
    return rows[0]


def collected(session: Session, name: str, offset: int, limit: int) -> list[PostRow]:
    query = select(PostRow).join(CollectedRow).where(CollectedRow.collection == name)
    ordered = query.order_by(CollectedRow.created_at, PostRow.id)
    return list(session.scalars(ordered.offset(offset).limit(limit)))


def lately_asked(session: Session, who: Identity, limit: int) -> list[PostRow]:
    query = select(PostRow).filter_by(user_id=who.user_id, asked=True)
    return list(session.scalars(query.order_by(PostRow.created_at.desc()).limit(limit)))
