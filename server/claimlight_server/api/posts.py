"""Routes for sending posts and reading their results."""

from typing import Annotated, Any, Self

from flask import Blueprint
from pydantic import BaseModel, Field, SkipValidation, ValidationError, model_validator
from werkzeug.exceptions import Forbidden

from claimlight.errors import InputError, NotFoundError
from claimlight.inputs import Name, NewPost, Text, describe
from claimlight.records import Post, PostState
from claimlight.storage.posts import as_record
from claimlight.storage.tokens import Identity, Role
from claimlight.text import storable
from claimlight_server.api.operations import operation
from claimlight_server.context import context
from claimlight_server.services import posts

blueprint = Blueprint("posts", __name__)

MOST_POSTS = 500


class Batch(BaseModel):
    # Each is validated by itself, so that one bad post does not fail the others.
    posts: Annotated[list[SkipValidation[NewPost]], Field(min_length=1, max_length=MOST_POSTS)]
    collection: Name = Field(None, description="Keeps the posts, and shares them with the team.")


class Selection(BaseModel):
    ids: Text | None = Field(None, description="Post ids, with commas between.")
    collection: Name = Field(None, description="Needs the researcher role.")
    offset: int = Field(0, ge=0, lt=2**31, description="How many of a collection's posts to skip.")

    @model_validator(mode="after")
    def _selects(self) -> Self:
        if bool(self.ids) == bool(self.collection):
            raise ValueError("give either ids or collection")
        return self


class Posts(BaseModel):
    posts: list[Post]


@blueprint.post("/posts")
@operation(202)
def send_posts(who: Identity, body: Batch) -> Posts:
    """Queue posts, and return them in order. Sending one again returns it, or retries it if it
    failed. A post that cannot be used comes back with a null id, state `failed` and an error."""
    backlog = context().settings.backlog
    replies = []
    with context().dispatcher.write() as session:
        for sent in body.posts:
            try:
                post = NewPost.model_validate(sent)
            except ValidationError as error:
                replies.append(_refused(sent, error))
                continue
            row = posts.submit(session, who, post, backlog, collection=body.collection)
            replies.append(as_record(row, who.user_id))
    return Posts(posts=replies)


@blueprint.get("/posts")
@operation()
def get_posts(who: Identity, query: Selection) -> Posts:
    """Posts by id, in the order asked, leaving out those unknown; or a page of a collection."""
    with context().dispatcher.database.read() as session:
        if query.collection:
            if not who.role.includes(Role.RESEARCHER):
                raise Forbidden("Reading a collection needs the researcher role.")
            rows = posts.collected(session, query.collection, query.offset, MOST_POSTS)
        else:
            ids = [name.strip() for name in (query.ids or "").split(",")]
            if len(ids) > MOST_POSTS:
                raise InputError(f"Ask for at most {MOST_POSTS} posts at a time.")
            if not (rows := posts.visible(session, who, ids)):
                raise NotFoundError("There is no such post, or it has expired.")
        return Posts(posts=[as_record(row, who.user_id) for row in rows])


def _refused(sent: Any, error: ValidationError) -> Post:
    text = sent.get("text") if isinstance(sent, dict) else None
    return Post(
        id=None,
        text=storable(text) if isinstance(text, str) else "",
        state=PostState.FAILED,
        error=f"This post cannot be used: {describe(error)}.",
    )
