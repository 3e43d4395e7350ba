"""Email addresses, and who may sit at which table."""

import re
from collections.abc import Iterable

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.letters.addresses import normal_address
from service.play.core.errors import PlayError
from service.store.models import Game, GameStatus, Master


def clean_address(text: str | None) -> str | None:
    """Takes «Имя <address>» and `mailto:` too. None for a blank."""
    written = (text or "").strip()
    if not written:
        return None
    if bracketed := re.search(r"<([^<>]+)>$", written):
        written = bracketed[1].strip()
    if address := normal_address(written.lower().removeprefix("mailto:")):
        return address
    raise PlayError("bad_email", email=text)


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
