"""Turning a one-time secret into a lasting one."""

from sqlalchemy.orm import Session

from claimlight.storage import tokens
from claimlight.storage.tokens import Purpose


def exchange(session: Session, secret: str, given: Purpose, wanted: Purpose) -> str | None:
    who = tokens.spend(session, secret, given)
    return tokens.issue(session, who, wanted) if who else None
