"""The invented town of Wrenhaven: a feed, and the library that its claims are checked against."""

import json
from pathlib import Path

from pydantic import BaseModel
from sqlalchemy.orm import Session

from claimlight.inputs import NewDocument
from claimlight.storage import library, shelves
from claimlight.storage.library import Shelf

_FOLDER = Path(__file__).parent


class DemoPost(BaseModel):
    author: str
    posted_at: str
    text: str


def posts() -> list[DemoPost]:
    return [DemoPost.model_validate(row) for row in _rows("feed.json")]


def stock_library(session: Session) -> None:
    """Make the demo's shelf hold this release's documents and no others."""
    documents = [NewDocument.model_validate(row) for row in _rows("library.json")]
    stored = {row.given_id for row in shelves.documents(session, Shelf.DEMO)}
    for name in stored - {library.given_id(document) for document in documents}:
        library.remove(session, Shelf.DEMO, name)
    for document in documents:
        library.put(session, Shelf.DEMO, document)


def _rows(name: str) -> list[object]:
    return list(json.loads((_FOLDER / name).read_bytes()))
