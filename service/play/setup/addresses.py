"""Email addresses, and who may sit at which table."""

import re
from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.play.core.errors import PlayError
from service.store.models import Game, GameStatus, Master

ADDRESS = re.compile(
    r"[a-z0-9!#$%&'*+/=?^_`{|}~.-]{1,64}@(?:[^\W_](?:[\w-]{0,61}[^\W_])?\.)+[^\W_][\w-]{1,62}"
)


def clean_address(text: str | None) -> str | None:
    """Takes «Имя <address>» and `mailto:` too. None for a blank."""
    address = (text or "").strip().lower()
    if not address:
        return None
    if bracketed := re.search(r"<([^<>]+)>$", address):
        address = bracketed[1].strip()
    address = address.removeprefix("mailto:")
    if not ADDRESS.fullmatch(address):
        raise PlayError("bad_email", email=text)
    local, _, domain = address.rpartition("@")
    try:
        return f"{local}@{domain.encode('idna').decode()}"
    except UnicodeError:
        raise PlayError("bad_email", email=text) from None


def keep_hosts_unseated(session: Session, master: Master) -> None:
    """One mailbox serves all of a master's games, so none of their hosts may play in any of them."""
    session.flush()
    games = session.scalars(
        select(Game).where(Game.master_id == master.id, Game.status != GameStatus.FINISHED)
    ).all()
    hosts = _addresses(host for game in games for host in game.hosts)
    for game in games:
        for seat in game.seats:
            if seat.email in hosts:
                raise PlayError("host_is_seated", email=seat.email)


def keep_unseated_everywhere(session: Session, host: Master) -> None:
    """After his own address has changed."""
    helped = session.scalars(select(Game).where(Game.cohosts.contains(host)))
    for master in {host, *(game.master for game in helped)}:
        keep_hosts_unseated(session, master)


def _addresses(hosts: Iterable[Master]) -> set[str]:
    return {
        address
        for host in hosts
        for address in (host.email, host.mailbox and host.mailbox.address)
        if address
    }
