"""Users and their secrets. Only a secret's hash is stored."""

import secrets
from dataclasses import dataclass
from datetime import timedelta
from enum import StrEnum

from sqlalchemy import ColumnElement, delete, or_, select
from sqlalchemy.orm import Session

from claimlight.errors import InputError
from claimlight.storage.database import insert_new
from claimlight.storage.tables import TokenRow, UserRow, now
from claimlight.text import digest, storable

_LONGEST_NAME = 100


class Role(StrEnum):
    MEMBER = "member"
    RESEARCHER = "researcher"
    MODERATOR = "moderator"
    ADMIN = "admin"

    def includes(self, other: "Role") -> bool:
        return self in (other, Role.ADMIN) or other is Role.MEMBER


class Purpose(StrEnum):
    API = "api"
    SIGN_IN = "sign_in"
    SESSION = "session"
    PAIRING = "pairing"


LIFETIMES = {
    Purpose.SIGN_IN: timedelta(days=1),
    Purpose.SESSION: timedelta(days=30),
    Purpose.PAIRING: timedelta(hours=1),
}


@dataclass(frozen=True)
class Identity:
    user_id: str
    name: str
    role: Role


def identity(session: Session, name: str, role: Role) -> Identity:
    """The user of that name, who is created if need be."""
    name = storable(name).strip()
    if not 0 < len(name) <= _LONGEST_NAME:
        raise InputError(f"A name needs between 1 and {_LONGEST_NAME} characters.")
    insert_new(session, UserRow, name=name)
    return Identity(session.scalars(select(UserRow.id).filter_by(name=name)).one(), name, role)


def issue(session: Session, who: Identity, purpose: Purpose) -> str:
    # 256 random bits cannot be guessed, so a fast hash is enough.
    secret = f"cl_{secrets.token_urlsafe(32)}"
    lifetime = LIFETIMES.get(purpose)
    session.add(
        TokenRow(
            user_id=who.user_id,
            role=who.role,
            digest=digest(secret),
            purpose=purpose,
            expires_at=now() + lifetime if lifetime else None,
        )
    )
    return secret


def holder(session: Session, secret: str, purpose: Purpose) -> Identity | None:
    row = session.scalar(select(TokenRow).where(_valid(secret, purpose)))
    return Identity(row.user_id, row.user.name, Role(row.role)) if row else None


def spend(session: Session, secret: str, purpose: Purpose) -> Identity | None:
    """Like `holder`, for a secret that works once."""
    who = holder(session, secret, purpose)
    spent = session.scalar(delete(TokenRow).where(_valid(secret, purpose)).returning(TokenRow.id))
    return who if spent else None


def api_tokens(session: Session) -> list[TokenRow]:
    query = select(TokenRow).filter_by(purpose=Purpose.API).order_by(TokenRow.created_at)
    return list(session.scalars(query))


def revoke(session: Session, token_id: str) -> bool:
    """Its user is signed out too: a session begun with the token could pair for another."""
    query = delete(TokenRow).filter_by(id=storable(token_id)).returning(TokenRow.user_id)
    if (user_id := session.scalar(query)) is None:
        return False
    derived = TokenRow.purpose.in_([Purpose.SESSION, Purpose.PAIRING])
    session.execute(delete(TokenRow).filter_by(user_id=user_id).where(derived))
    return True


def _valid(secret: str, purpose: Purpose) -> ColumnElement[bool]:
    unexpired = or_(TokenRow.expires_at.is_(None), TokenRow.expires_at > now())
    return (TokenRow.digest == digest(secret)) & (TokenRow.purpose == purpose) & unexpired
