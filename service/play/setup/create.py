"""Creates a game and deals it. Nobody hears of it until the cards are sent."""

import secrets
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from sqlalchemy.orm import Session

from engine.rules import SetupError
from engine.state import Card
from service.play.core import codes
from service.play.core.calendar import Calendar
from service.play.core.errors import PlayError
from service.play.core.options import Options
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.setup.addresses import clean_address, keep_hosts_unseated
from service.play.setup.appointed import appointed, stored_deal
from service.rulebooks.ready import rules_for
from service.store.models import Contact, Game, GameStatus, Master, Purpose, Seat, Thread
from service.texts.cleaning import one_line
from service.texts.narrator import Narrator

MOST_SEATS = 50
LONGEST_NAME = 40
LONGEST_TITLE = 80


@dataclass(frozen=True)
class Player:
    name: str
    email: str | None = None
    aliases: tuple[str, ...] = ()
    note: str = ""
    card: Card | None = None  # Appointed rather than drawn.


@dataclass(frozen=True)
class Plan:
    title: str
    ruleset: str
    players: Sequence[Player]
    settings: Mapping[str, Any] = field(default_factory=dict)
    calendar: Calendar = field(default_factory=Calendar)
    options: Options = field(default_factory=Options)

    def narrator(self) -> Narrator:
        rules = rules_for(self.ruleset, self.settings)
        return Narrator(rules, self.options.role_names, self.options.role_descriptions)


def create_game(world: World, master_id: int, plan: Plan, seed: int | None = None) -> int:
    """Raises PlayError, or the engine's SetupError. A seed makes the deal repeatable, for tests and demos."""
    with world.db.write() as session:
        return add_game(session, session.get_one(Master, master_id), world.now(), plan, seed).id


def add_game(session: Session, master: Master, now: datetime, plan: Plan, seed: int | None = None) -> Game:
    game = Game(slug=secrets.token_hex(6), secret=secrets.token_hex(), created_at=now)
    _follow(game, plan, secrets.randbits(62) if seed is None else seed)
    game.master, game.all_threads = master, [Thread(purpose=Purpose.TALK, poll_at=now)]
    session.add(game)
    keep_hosts_unseated(session, master)
    GameTransaction(session, game, now, master.login).log("created")
    return game


def revise_draft(tx: GameTransaction, plan: Plan) -> None:
    """Deals anew. It keeps its threads and co-hosts, and a seat whose name stays keeps its forum account.

    Appointed cards stay too, if they all fit the new table.
    """
    _require_draft(tx)
    game, old = tx.game, {seat.name: seat for seat in tx.game.seats}
    kept = appointed(game) if plan.ruleset == game.ruleset else {}
    players = [replace(player, card=player.card or kept.get(player.name)) for player in plan.players]
    try:
        _follow(game, replace(plan, players=players), secrets.randbits(62))
    except SetupError:  # The form has no fields for these cards, so they must not block it.
        _follow(game, plan, secrets.randbits(62))
    tx.session.flush()  # The old seats are gone now, and their links are free.
    for seat in game.seats:
        if before := old.get(seat.name):
            seat.account_id, seat.account_name = before.account_id, before.account_name
            if (seat.email, seat.note) == (before.email, before.note):
                seat.link = before.link  # The page of his sign-up leads to it.
                seat.contacts += [_copy(each) for each in before.contacts if each.account_id and each.address]
    keep_hosts_unseated(tx.session, game.master)
    tx.log("revised")


def _copy(contact: Contact) -> Contact:
    return Contact(
        channel=contact.channel, account_id=contact.account_id, address=contact.address, name=contact.name
    )


def _follow(game: Game, plan: Plan, seed: int) -> None:
    title = clean_title(plan.title)
    seats = _seats(plan.players)
    rules = rules_for(plan.ruleset, plan.settings)
    fixed = {seat.name: player.card for seat, player in zip(seats, plan.players, strict=True) if player.card}
    game.deal = stored_deal(rules, [seat.name for seat in seats], seed, fixed)
    game.title, game.seed, game.seats = title, seed, seats
    game.ruleset, game.rules_settings = plan.ruleset, rules.settings()
    game.calendar, game.options = plan.calendar.model_dump(mode="json"), plan.options.model_dump(mode="json")


def redeal(tx: GameTransaction, fixed: Mapping[str, Card] | None = None) -> None:
    """Draws anew all but the appointed cards, which `fixed` replaces. Raises the engine's SetupError too."""
    _require_draft(tx)
    tx.game.seed = secrets.randbits(62)
    names = [seat.name for seat in tx.game.seats]
    kept = appointed(tx.game) if fixed is None else fixed
    tx.game.deal = stored_deal(tx.rules, names, tx.game.seed, kept)
    tx.log("redealt", by_hand=bool(fixed))


def clean_title(text: str) -> str:
    title = one_line(text)
    if not 0 < len(title) <= LONGEST_TITLE:
        raise PlayError("bad_title", most=LONGEST_TITLE)
    return title


def clean_name(text: str) -> str:
    name = one_line(text)
    if len(name) > LONGEST_NAME or not any(char.isalnum() for char in name):
        raise PlayError("bad_name", name=name[: 2 * LONGEST_NAME], most=LONGEST_NAME)
    return name


def check_distinct(seats: Sequence[Seat]) -> None:
    owners: dict[str, Seat] = {}
    for seat in seats:
        for name in (seat.name, *seat.aliases):
            if (other := owners.setdefault(name.lower().replace("ё", "е"), seat)) is not seat:
                raise PlayError("same_name", name=name, first=other.number, second=seat.number)
        if seat.email and (other := owners.setdefault(f"<{seat.email}>", seat)) is not seat:
            raise PlayError("same_email", email=seat.email, first=other.name, second=seat.name)


def _seats(players: Sequence[Player]) -> list[Seat]:
    if len(players) > MOST_SEATS:
        raise PlayError("too_many_seats", most=MOST_SEATS)
    seats = [
        Seat(
            number=number,
            name=clean_name(player.name),
            aliases=[clean_name(alias) for alias in player.aliases],
            email=clean_address(player.email),
            note=one_line(player.note),
            code=codes.new_code(),
            link=codes.new_link(),
        )
        for number, player in enumerate(players, start=1)
    ]
    check_distinct(seats)
    return seats


def _require_draft(tx: GameTransaction) -> None:
    if tx.game.status != GameStatus.DRAFT:
        raise PlayError("cards_are_out")
