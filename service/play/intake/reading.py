"""Puts a message's words to the parser. Readings are remembered, so they can be made before the lock."""

from dataclasses import replace
from datetime import datetime
from functools import lru_cache

from engine.orders import Order, PhaseKind
from parsers.document import Document
from parsers.reader import Reader
from parsers.reading import Context, Reading
from service.play.core.transaction import GameTransaction
from service.play.orders.after_restore import kind_of_lost_phase
from service.store.json_columns import dump_reading
from service.store.models import Message, Seat

REMEMBERED = 256


def read_ahead(tx: GameTransaction, seat: Seat, document: Document, stamp: datetime | None = None) -> None:
    """Call it outside the lock. If the game moves on meanwhile, the text is simply read again."""
    private_reading(tx, seat, document, stamp or tx.now)


def reading_for_host(tx: GameTransaction, seat: Seat, document: Document, stamp: datetime) -> Reading:
    """Of what he wrote to the host, which some rules take unread."""
    return as_it_is(tx, seat, document, stamp) or private_reading(tx, seat, document, stamp)


def private_reading(tx: GameTransaction, seat: Seat, document: Document, stamp: datetime) -> Reading:
    kind = _kind_at(tx, stamp)
    reading = _read(tx.reader, document, private_context(tx, seat, kind))
    if reading.status != "none" and not reading.explicit and _is_dusk(tx, stamp):
        # Words that name no action are the night's from the day's deadline on, if he has a move then.
        nightly = _read(tx.reader, document, private_context(tx, seat, "night"))
        if any("night" in tx.rules.actions[action].phases for action in nightly.about):
            return nightly
    return reading


def as_it_is(tx: GameTransaction, seat: Seat, document: Document, stamp: datetime) -> Reading | None:
    """Where the rules take a letter unread, its whole text is the order."""
    kind = "night" if _is_dusk(tx, stamp) else _kind_at(tx, stamp)
    return tx.reader.as_it_is(document, private_context(tx, seat, kind))


def public_reading(tx: GameTransaction, author: str, document: Document) -> Reading:
    """The thread takes day orders only, so a vote posted at night reads as a vote, and is late."""
    any_card = next(iter(tx.state.cards.values()))
    if colour := tx.options.vote_colour:
        marked = document.marked_by(colour)
        document = _where_also_bold(marked, document) if tx.options.bold_votes else marked
    return _read(tx.reader, document, Context(author, any_card, "day", private=False))


def without_others_abilities(tx: GameTransaction, seat: Seat, reading: Reading) -> Reading:
    """Under a closed line-up, a refusal or a question would show him that somebody has that ability.

    His post is still read as anyone's would be, so what the public count makes of it shows no role.
    """
    if tx.options.open_lineup:
        return reading
    slots = {action.slot for action in tx.rules.repertoire(tx.state.cards[seat.name])}
    hidden = {key for key, action in tx.rules.actions.items() if action.slot not in slots}
    if hidden.isdisjoint(reading.about):
        return reading
    if hidden.issuperset(reading.about):
        return Reading("none", text=reading.text)

    def own(orders: tuple[Order, ...]) -> tuple[Order, ...]:
        return tuple(order for order in orders if order.action not in hidden)

    return replace(
        reading,
        orders=own(reading.orders),
        about=tuple(action for action in reading.about if action not in hidden),
        doubts=tuple(doubt for doubt in reading.doubts if doubt.action not in hidden),
        candidates=tuple(dict.fromkeys(filter(None, map(own, reading.candidates)))),
        sketches=tuple(dict.fromkeys(filter(None, map(own, reading.sketches)))),
    )


def private_context(tx: GameTransaction, seat: Seat, kind: PhaseKind) -> Context:
    card = tx.state.cards[seat.name]
    return Context(seat.name, card, kind, private=True, open_lineup=tx.options.open_lineup)


def store_reading(message: Message, document: Document, reading: Reading) -> None:
    message.text = reading.text or document.text or document.doubtful
    message.reading = dump_reading(reading)


def _where_also_bold(marked: Document, original: Document) -> Document:
    bold = {index for start, end in original.bold for index in range(start, end)}
    return replace(marked, bold=tuple(span for span in marked.bold if not bold.isdisjoint(range(*span))))


def _kind_at(tx: GameTransaction, stamp: datetime) -> PhaseKind:
    phase = tx.phase_at(stamp) or next(iter(tx.game.phases), tx.state.phase)
    return kind_of_lost_phase(tx, stamp) or phase.kind


def _is_dusk(tx: GameTransaction, stamp: datetime) -> bool:
    phase = tx.phase_at(stamp)
    past_the_day = phase and phase.kind == "day" and not tx.on_time(stamp, phase)
    return bool(past_the_day) and kind_of_lost_phase(tx, stamp) is None


@lru_cache(maxsize=REMEMBERED)
def _read(reader: Reader, document: Document, context: Context) -> Reading:
    return reader.read(document, context)
