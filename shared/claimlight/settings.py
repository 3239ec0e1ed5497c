"""Every setting, read once from CLAIMLIGHT_* environment variables and handed down."""

from pathlib import Path
from typing import Annotated, Any, Literal

from platformdirs import user_data_path
from pydantic import Field, ValidationError, field_validator
from pydantic_settings import BaseSettings, NoDecode, SettingsConfigDict

from claimlight.errors import InputError

SourceName = Literal["library", "wikipedia"]


class Settings(BaseSettings):
    model_config = SettingsConfigDict(env_prefix="CLAIMLIGHT_", env_ignore_empty=True, frozen=True)

    home: Path = Field(default_factory=lambda: user_data_path("claimlight", appauthor=False))
    database_url: str | None = None
    redis_url: str | None = Field(None, pattern=r"^(rediss?|redis\+socket|sentinel)://")

    host: str = "127.0.0.1"
    port: int = Field(8750, ge=0, le=65535)
    public_url: str | None = Field(None, pattern=r"^https?://[^/\s]+/?$")
    extension_origins: Annotated[tuple[str, ...], NoDecode] = ()

    sources: Annotated[tuple[SourceName, ...], NoDecode] = Field(
        ("library", "wikipedia"), min_length=1
    )
    contact: str | None = Field(None, pattern=r"^[ -~]+$")
    wikipedia_url: str = Field("https://en.wikipedia.org", pattern=r"^https?://")
    source_timeout: float = Field(8, gt=0)

    embedding_model: str = "sentence-transformers/all-MiniLM-L6-v2"
    rerank_model: str = "cross-encoder/ms-marco-MiniLM-L6-v2"
    nli_model: str = "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli"
    weights: Path | None = None
    device: str = "auto"
    precision: Literal["auto", "float32", "bfloat16"] = "auto"

    flag_threshold: float | None = Field(None, ge=0, le=1)
    verdict_threshold: float | None = Field(None, gt=0.5, le=1)
    span_method: Literal["entropy", "attention"] = "entropy"

    backlog: int = Field(200, ge=0)
    cache_hours: float = Field(24, ge=0)
    retention_days: float = Field(7, gt=0)

    @field_validator("sources", "extension_origins", mode="before")
    @classmethod
    def _split(cls, value: object) -> object:
        if isinstance(value, str):
            return tuple(item.strip() for item in value.split(",") if item.strip())
        return value

    @field_validator("home", "weights")
    @classmethod
    def _absolute(cls, value: Path | None) -> Path | None:
        return value and value.expanduser().absolute()


def variable(setting: str) -> str:
    """The environment variable behind a setting."""
    return f"CLAIMLIGHT_{setting.upper()}"


def load_settings(**overrides: Any) -> Settings:
    """Settings from the environment; an override of None is no override."""
    try:
        return Settings(**{name: value for name, value in overrides.items() if value is not None})
    except ValidationError as error:
        first = error.errors()[0]
        raise InputError(f"{variable(str(first['loc'][0]))}: {first['msg']}.") from error
