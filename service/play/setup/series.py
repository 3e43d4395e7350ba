"""A master's finished games, and how each person did in them."""

import secrets
from collections import Counter
from dataclasses import dataclass, field
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.failures import log_failure
from service.play.core.transaction import GameTransaction
from service.play.setup.create import clean_title
from service.store.models import Game, GameStatus, Seat, Series


@dataclass(frozen=True)
class Appearance:
    person: str
    side: str  # Its name, which is what the sides of different rulebooks share.
    won: bool
    hidden: bool  # He played under another name, and the master has not revealed it.


@dataclass(frozen=True)
class PlayedGame:
    title: str
    slug: str
    rules: str
    began: datetime
    seats: int
    result: str | None  # None: it was called off.
    appearances: list[Appearance]
    clones_hidden: bool


@dataclass
class PlayerRecord:
    name: str
    games: Counter[str] = field(default_factory=Counter)  # By side.
    wins: Counter[str] = field(default_factory=Counter)


def series_of(session: Session, master_id: int) -> Series | None:
    return session.scalar(select(Series).where(Series.master_id == master_id))


def describe_series(session: Session, master_id: int, title: str, public: bool) -> None:
    series = series_of(session, master_id) or Series(master_id=master_id, slug=secrets.token_hex(6))
    series.title, series.public = clean_title(title), public
    session.add(series)


def played_games(session: Session, master_id: int, now: datetime) -> list[PlayedGame]:
    """The latest first."""
    finished = select(Game).where(Game.master_id == master_id, Game.status == GameStatus.FINISHED)
    games = []
    for game in session.scalars(finished.order_by(Game.id.desc())):
        try:
            games.append(_played(GameTransaction(session, game, now)))
        except Exception as error:  # One game that cannot be loaded must not hide the rest.
            log_failure(f"the series' line of game {game.id}", error)
    return games


def player_records(games: list[PlayedGame], *, public: bool) -> list[PlayerRecord]:
    """In public a clone that is not revealed counts for nobody: even a total would give one away."""
    people: dict[str, PlayerRecord] = {}
    for game in games:
        for each in (each for each in game.appearances if not (public and each.hidden)):
            record = people.setdefault(each.person.casefold().replace("ё", "е"), PlayerRecord(each.person))
            record.games[each.side] += 1
            record.wins[each.side] += each.won
    return sorted(people.values(), key=lambda it: (-it.wins.total(), -it.games.total(), it.name.casefold()))


def person_in(tx: GameTransaction, seat: Seat) -> str:
    """A clone, and a substitute in any game, plays under a name that is not his own."""
    masked = tx.options.clones or tx.options.reveal_clones or seat.inherited_letters
    return seat.note if masked and seat.note else seat.name


def _played(tx: GameTransaction) -> PlayedGame:
    game, state, say = tx.game, tx.state, tx.narrator
    appearances = [
        Appearance(
            person=person_in(tx, seat),
            hidden=not tx.options.reveal_clones and (tx.options.clones or person_in(tx, seat) != seat.name),
            side=say.side(state.cards[seat.name].side),
            won=state.cards[seat.name].side == state.winner or seat.name in state.also_won,
        )
        for seat in game.seats
        if state.winner
    ]
    began = game.phases[0].starts_at if game.phases else game.created_at
    return PlayedGame(
        title=game.title,
        slug=game.slug,
        rules=say.title(),
        began=began.astimezone(tx.calendar.zone),
        seats=len(game.seats),
        result=say.winner(state.winner) if state.winner else None,
        appearances=appearances,
        clones_hidden=tx.options.clones and not tx.options.reveal_clones,
    )
