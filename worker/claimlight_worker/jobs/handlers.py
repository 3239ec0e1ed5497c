"""What each kind of job does. A handler computes with no transaction open, and returns the
writes to make: one for each subject that still exists."""

from collections.abc import Callable, Collection
from functools import partial

from sqlalchemy import select
from sqlalchemy.orm import Session

from claimlight.inputs import Edit
from claimlight.records import Check, CheckState
from claimlight.storage import checks, library, posts
from claimlight.storage.database import Database
from claimlight.storage.jobs import Kind
from claimlight.storage.library import Shelf
from claimlight.storage.tables import CheckRow, DocumentRow, PostRow
from claimlight_worker.pipeline import Pipeline
from claimlight_worker.retrieve.passages import embed_documents

Writes = dict[str, Callable[[Session], None]]


def _spot(pipeline: Pipeline, database: Database, ids: Collection[str]) -> Writes:
    with database.read() as session:
        query = select(PostRow.id, PostRow.shelf, PostRow.text).where(PostRow.id.in_(ids))
        rows = session.execute(query).all()
    backlog = pipeline.models.settings.backlog
    writes: Writes = {}
    for shelf in {row.shelf for row in rows}:
        texts = {row.id: row.text for row in rows if row.shelf == shelf}
        for post_id, post in zip(
            texts, pipeline.spot([*texts.values()], Shelf(shelf)), strict=True
        ):
            writes[post_id] = partial(
                posts.record_spotted, post_id=post_id, spotted=post, backlog=backlog
            )
    return writes


def _check(pipeline: Pipeline, database: Database, ids: Collection[str]) -> Writes:
    [check_id] = ids
    with database.read() as session:
        row = session.get(CheckRow, check_id)
        if row is None:
            return {}
        claim, shelf, edit = row.claim.text, Shelf(row.claim.post.shelf), row.edit
        earlier = session.get_one(CheckRow, row.parent_id).result if row.parent_id else None
        asked_again = any(other.state == CheckState.DONE for other in row.claim.checks)
    key = None
    if edit:
        result = pipeline.recheck(Check.model_validate(earlier), Edit.model_validate(edit), shelf)
    else:
        key = pipeline.cache_key(claim, shelf)
        hours = 0 if asked_again else pipeline.models.settings.cache_hours
        with database.read() as session:
            reused = checks.reusable(session, key, hours)
        result = reused or pipeline.check(claim, shelf)
        # A reused result carries no key of its own, or reuse would keep it alive for ever.
        if reused or result.unreachable:
            key = None
    return {check_id: partial(checks.record, check_id=check_id, result=result, cache_key=key)}


def _index(pipeline: Pipeline, database: Database, ids: Collection[str]) -> Writes:
    with database.read() as session:
        columns = DocumentRow.id, DocumentRow.title, DocumentRow.text
        rows = session.execute(select(*columns).where(DocumentRow.id.in_(ids))).all()
    embedded = embed_documents(pipeline.models, [(row.title, row.text) for row in rows])
    model = pipeline.models.embedder.fingerprint
    return {
        row.id: partial(library.record_passages, row_id=row.id, passages=passages, model=model)
        for row, passages in zip(rows, embedded, strict=True)
    }


HANDLERS = {Kind.SPOT: _spot, Kind.CHECK: _check, Kind.INDEX: _index}
