"""Masters' accounts."""

import re
import secrets
from functools import cache

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session
from werkzeug.security import check_password_hash, generate_password_hash

from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.setup.addresses import clean_address, keep_unseated_everywhere
from service.store.models import Game, Master

SHORTEST_PASSWORD = 8
FIRST_LOGIN = "master"


def new_password() -> str:
    return "-".join(
        "".join(secrets.choice("abcdefghjkmnpqrstuvwxyz23456789") for _ in range(4)) for _ in range(4)
    )


def add_master(session: Session, login: str, password: str, email: str | None = None) -> Master:
    """The first master of an installation is its admin."""
    login = login.strip().lower()
    if not re.fullmatch(r"[\w.@-]{2,40}", login):
        raise PlayError("bad_login")
    if session.scalar(select(Master).where(Master.login == login)):
        raise PlayError("login_taken", login=login)
    master = Master(
        login=login, email=clean_address(email), admin=not session.scalar(select(Master.id).limit(1))
    )
    set_password(master, password)
    session.add(master)
    session.flush()
    return master


def find_master(session: Session, login: str) -> Master:
    if master := session.scalar(select(Master).where(Master.login == login.strip().lower())):
        return master
    raise PlayError("unknown_master", login=login)


def set_password(master: Master, password: str) -> None:
    password = password.strip()  # Spaces come along when it is pasted.
    if len(password) < SHORTEST_PASSWORD:
        raise PlayError("short_password", least=SHORTEST_PASSWORD)
    master.password_hash = generate_password_hash(password)


def set_email(session: Session, master: Master, email: str | None) -> None:
    master.email = clean_address(email)
    keep_unseated_everywhere(session, master)


def authenticate(session: Session, login: str, password: str) -> Master | None:
    master = session.scalar(select(Master).where(Master.login == login.strip().lower()))
    # An unknown login takes as long as a wrong password.
    matches = check_password_hash(master.password_hash if master else _any_hash(), password.strip())
    return master if matches else None


def hosted_by(master: Master) -> ColumnElement[bool]:
    return (Game.master_id == master.id) | Game.cohosts.any(Master.id == master.id)


def games_of(session: Session, master: Master) -> list[Game]:
    return list(session.scalars(select(Game).where(hosted_by(master)).order_by(Game.id.desc())))


def add_cohost(tx: GameTransaction, login: str) -> None:
    cohost = find_master(tx.session, login)
    if cohost not in tx.game.hosts:
        tx.game.cohosts.append(cohost)
        keep_unseated_everywhere(tx.session, cohost)
        tx.log("cohost_added", login=cohost.login)


def remove_cohost(tx: GameTransaction, login: str) -> None:
    tx.game.cohosts = [cohost for cohost in tx.game.cohosts if cohost.login != login]
    tx.log("cohost_removed", login=login)


@cache
def _any_hash() -> str:
    return generate_password_hash(secrets.token_hex())
