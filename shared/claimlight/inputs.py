"""What users hand in, through a route or in a file. Keys that are not named here are ignored."""

from typing import Annotated, Self

from pydantic import (
    AfterValidator,
    BaseModel,
    BeforeValidator,
    Field,
    StrictInt,
    ValidationError,
    model_validator,
)

from claimlight.records import Passage
from claimlight.text import MAX_CLAIM_LENGTH, storable, web_link, wording

MAX_PASSAGE_LENGTH = 1_000_000


def _clean(value: object) -> object:
    return storable(value) if isinstance(value, str) else value


def _clean_label(value: object) -> object:
    """A year or an id may be written as a number, and a blank cell means nothing."""
    if isinstance(value, int) and not isinstance(value, bool):
        return str(value)
    return _clean(value.strip() or None) if isinstance(value, str) else value


def _has_words(text: str) -> str:
    if not wording(text):
        raise ValueError("has no words")
    return text


def _link(url: str | None) -> str | None:
    if url is not None and not web_link(url):
        raise ValueError("must start with http:// or https://")
    return url


Text = Annotated[str, BeforeValidator(_clean)]
Words = Annotated[Text, AfterValidator(_has_words)]
Label = Annotated[Annotated[str, Field(max_length=2000)] | None, BeforeValidator(_clean_label)]
Name = Annotated[Annotated[str, Field(max_length=500)] | None, BeforeValidator(_clean_label)]
Link = Annotated[Label, AfterValidator(_link)]
ClaimText = Annotated[
    str, Field(max_length=MAX_CLAIM_LENGTH), BeforeValidator(_clean), AfterValidator(_has_words)
]


class NewPost(BaseModel):
    text: Text
    url: Link = None
    platform: Label = Field(None, description='"demo" marks a post of the fictional demo feed.')
    author: Label = None
    posted_at: Label = None


class NewPassage(BaseModel):
    text: Annotated[str, Field(max_length=MAX_PASSAGE_LENGTH), BeforeValidator(_clean)]
    title: Label = None
    url: Label = None
    publisher: Label = None
    date: Label = None

    def passage(self, source: str | None = None) -> Passage:
        return Passage(**self.model_dump() | {"url": web_link(self.url)}, source=source)


class NewDocument(BaseModel):
    id: Name = None
    text: Words
    title: Label = None
    url: Link = None
    publisher: Label = None
    date: Label = None
    rating: Label = Field(None, description="Makes this a fact-check of the claim in `text`.")


class ClaimWithEvidence(BaseModel):
    claim: ClaimText
    evidence: list[NewPassage]


class Edit(BaseModel):
    """A person's changes to a check."""

    claim: ClaimText | None = Field(None, description="New wording; evidence is searched afresh.")
    strike: list[Annotated[StrictInt, Field(ge=0)]] = Field(
        [], max_length=100, description="Indices of the passages to leave out."
    )
    add: list[NewPassage] = Field([], max_length=10)

    @model_validator(mode="after")
    def _changes_something(self) -> Self:
        if not (self.claim or self.strike or self.add):
            raise ValueError("give a new claim, passages to strike or passages to add")
        if not all(wording(passage.text) for passage in self.add):
            raise ValueError("a passage to add has no words")
        return self


def describe(error: ValidationError) -> str:
    """The first thing wrong with an input, in one line that does not repeat the input."""
    first = error.errors(include_input=False)[0]
    message = first["msg"].removeprefix("Value error, ")
    if first["type"] == "model_type":
        message = "must be a JSON object"
    place = ".".join(str(step) for step in first["loc"])
    return f"{place}: {message}" if place else message
