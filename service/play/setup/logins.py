"""Ends a master's or a player's login on the server, so that a copy of his cookie ends with it."""

from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.store.models import EndedLogin


def end_login(session: Session, token: str, now: datetime) -> None:
    if not has_ended(session, token):
        session.add(EndedLogin(token=token, ended_at=now))


def has_ended(session: Session, token: str) -> bool:
    return session.scalar(select(EndedLogin.id).where(EndedLogin.token == token)) is not None
