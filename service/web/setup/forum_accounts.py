"""The accounts seen in a game's outside threads, and whose each seems to be."""

from collections.abc import Iterable
from dataclasses import dataclass

from sqlalchemy import select

from parsers.names import Roster
from parsers.tokens import tokenize
from service.play.core.transaction import GameTransaction
from service.store.models import Message

HOST, NOBODY = "host", ""


@dataclass
class ForumAccount:
    id: str
    name: str
    owner: str  # A seat's number, HOST or NOBODY.
    guessed: bool = False  # By its name; nothing counts until the master has saved it.


def forum_accounts(tx: GameTransaction, just_seen: Iterable[tuple[str, str]]) -> list[ForumAccount]:
    """`just_seen` are the id and name of authors whose posts the worker may not have stored yet."""
    threads = [thread for thread in tx.game.threads if thread.url]
    stored = select(Message.author_id, Message.author).where(Message.thread_id.in_(t.id for t in threads))
    owners = {account: HOST for thread in threads for account in thread.host_accounts}
    owners |= {seat.account_id: str(seat.number) for seat in tx.game.seats if seat.account_id}
    names = {account: f"№ {account}" for account in owners}
    names |= {
        seat.account_id: seat.account_name for seat in tx.game.seats if seat.account_id and seat.account_name
    }
    names |= {key: name for key, name in (*tx.session.execute(stored.distinct()), *just_seen) if key}
    accounts = [ForumAccount(key, name, owners.get(key, NOBODY)) for key, name in names.items()]
    _guess_owners(tx, accounts, {(thread.login or "").casefold() for thread in threads})
    return sorted(accounts, key=lambda account: account.name.casefold())


def _guess_owners(tx: GameTransaction, accounts: list[ForumAccount], logins: set[str]) -> None:
    """A seat without an account gets the one whose name is nearest, unless two are equally near."""
    seats = tx.game.seats
    roster = Roster([seat.name for seat in seats], {seat.name: seat.aliases for seat in seats})
    claims: dict[str, list[tuple[int, ForumAccount]]] = {}
    for account in (account for account in accounts if account.owner == NOBODY):
        if account.name.casefold() in logins:
            account.owner, account.guessed = HOST, True
        elif (
            (tokens := tokenize(account.name)) and (match := roster.find(tokens, 0)) and len(match.seats) == 1
        ):
            distance = 2 * match.likeness + (match.length < len(tokens))
            claims.setdefault(next(iter(match.seats)), []).append((distance, account))
    for seat in seats:
        claimed = claims.get(seat.name, [])
        nearest = [account for distance, account in claimed if distance == min(d for d, _ in claimed)]
        if len(nearest) == 1 and not seat.account_id:
            nearest[0].owner, nearest[0].guessed = str(seat.number), True
