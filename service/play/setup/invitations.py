"""One-time links by which the owner of an installation lets other masters in."""

from datetime import datetime, timedelta

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.play.core import codes
from service.play.core.errors import PlayError
from service.play.setup.masters import add_master
from service.store.models import Invitation, Master
from service.texts.cleaning import one_line

LIFE = timedelta(days=7)
LONGEST_NOTE = 80


def invite_master(session: Session, now: datetime, note: str) -> None:
    session.add(Invitation(token=codes.new_link(), note=one_line(note)[:LONGEST_NOTE], expires_at=now + LIFE))


def open_invitations(session: Session, now: datetime) -> list[Invitation]:
    return list(
        session.scalars(select(Invitation).where(Invitation.expires_at > now).order_by(Invitation.id))
    )


def find_invitation(session: Session, now: datetime, token: str, *, lock: bool = False) -> Invitation | None:
    found = select(Invitation).where(Invitation.token == token, Invitation.expires_at > now)
    return session.scalar(found.with_for_update() if lock else found)


def accept_invitation(
    session: Session, now: datetime, token: str, login: str, password: str, email: str | None
) -> Master:
    if not (invitation := find_invitation(session, now, token, lock=True)):
        raise PlayError("invitation_is_over")
    session.delete(invitation)
    return add_master(session, login, password, email)
