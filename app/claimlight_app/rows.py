"""Reads the rows that commands take: JSON Lines, or one JSON array."""

import codecs
import json
import logging
import re
import sys
from dataclasses import dataclass
from pathlib import Path
from typing import Generic, TypeVar

from charset_normalizer import from_bytes
from pydantic import BaseModel, ValidationError

from claimlight.errors import InputError
from claimlight.inputs import describe
from claimlight.text import storable

log = logging.getLogger(__name__)

Shape = TypeVar("Shape", bound=BaseModel)

_STANDARD_INPUT = Path("-")


@dataclass(frozen=True)
class Row(Generic[Shape]):
    """A record, or else what is wrong with it. A row with no id goes by its number."""

    id: str | int | float
    place: str
    record: Shape | None = None
    error: str | None = None


def read_text(path: Path) -> str:
    try:
        content = sys.stdin.buffer.read() if path == _STANDARD_INPUT else path.read_bytes()
    except OSError as error:
        raise InputError(f"Could not read {path}: {error.strerror}.") from error
    wide = content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    if not wide and b"\x00\x00" in content[:4096]:
        raise InputError(f"{path} is not a text file.")
    # UTF-16 with no mark shows itself by its zero bytes.
    encoding = json.detect_encoding(content)
    try:
        return content.decode(encoding)
    except UnicodeDecodeError as error:
        # One damaged byte must not turn every accent of a UTF-8 file into something else.
        lenient = content.decode(encoding, "ignore")
        if wide or not lenient.isascii() or not from_bytes(content, cp_isolation=["cp1252"]):
            line = content.count(b"\n", 0, error.start) + 1
            raise InputError(f"{path}, line {line}, is not UTF-8. Save it as UTF-8.") from error
    log.warning("%s is not UTF-8; reading it as Windows-1252.", path)
    return content.decode("cp1252", "replace")


def read_rows(path: Path, shape: type[Shape]) -> list[Row[Shape]]:
    """Every row, in order. A bad row comes back with its error, and costs the others nothing."""
    text = read_text(path)
    if not text.strip():
        raise InputError(f"{path} is empty.")
    whole = _parsed(text)
    if isinstance(whole, list | dict):
        items = whole if isinstance(whole, list) else [whole]
        return [_row(item, n, f"{path}, item {n}", shape) for n, item in enumerate(items, 1)]
    # Not splitlines(): a post may hold U+2028, which JSON allows inside a string.
    lines = enumerate(re.split(r"\r\n?|\n", text), 1)
    values = {n: _parsed(line.lstrip("\ufeff")) for n, line in lines if line.strip()}
    if not any(isinstance(value, dict) for value in values.values()):
        raise InputError(f"{path} is not JSON Lines: each line must be one JSON object ({whole}).")
    return [_row(value, n, f"{path}, line {n}", shape) for n, value in values.items()]


def _parsed(text: str) -> object:
    try:
        return json.loads(text, parse_constant=lambda _: None)
    except (ValueError, RecursionError) as error:
        return error


def _row(value: object, number: int, place: str, shape: type[Shape]) -> Row[Shape]:
    given = value.get("id") if isinstance(value, dict) else None
    name = given if isinstance(given, int | float) else str(number)
    name = storable(given) if isinstance(given, str) else name
    if isinstance(value, Exception):
        return Row(name, place, error=f"not JSON: {getattr(value, 'msg', 'too large or too deep')}")
    try:
        return Row(name, place, shape.model_validate(value))
    except ValidationError as error:
        return Row(name, place, error=describe(error))
