"""Sends the role cards, and opens the first phase."""

from engine.events import EVERYONE
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.flow.forecast import told_to
from service.play.flow.phases import add_phase, admit_waiting_orders, invitation
from service.play.outgoing import contacts, outbox
from service.play.setup.public_rules import rules_of, rules_posts
from service.play.setup.seating import hand_over_contacts
from service.store.models import GameStatus, LetterKind, Seat
from service.texts.render import phrase, render


def send_cards(tx: GameTransaction) -> None:
    if tx.game.status != GameStatus.DRAFT:
        raise PlayError("cards_are_out")
    hand_over_contacts(tx)
    tx.game.status = GameStatus.DEALT
    for seat in tx.game.seats:
        send_card(tx, seat, cause="deal")
    tx.log("cards_sent")


def send_card(tx: GameTransaction, seat: Seat, cause: str | None = None) -> None:
    text = render("mail/card.j2", **card_facts(tx, seat))
    contacts.keep_invited(tx, seat)
    outbox.write(tx, seat, LetterKind.CARD, text, cause=cause, topic=phrase("mail/topics", "card"))


def card_facts(tx: GameTransaction, seat: Seat) -> dict[str, object]:
    """All that a role card says, in a letter or on its page."""
    view = tx.view(seat)
    return {
        "title": tx.game.title,
        "name": seat.name,
        "card": tx.narrator.card(view),
        "examples": tx.narrator.examples(view),
        "free_letters": any(action.free_text for action in tx.rules.repertoire(view.card)),
        "seats": view.seats,
        "credit": tx.narrator.credit(),
    }


def start_game(tx: GameTransaction) -> None:
    if tx.game.status == GameStatus.DRAFT:
        send_cards(tx)
    if tx.game.status != GameStatus.DEALT:
        raise PlayError("already_started")
    tx.game.status = GameStatus.RUNNING
    state = tx.state
    deadline = tx.calendar.first_deadline(state.phase.kind, tx.now)
    add_phase(tx, state, tx.now.replace(microsecond=0), deadline)
    news = told_to(tx, [event.record() for event in tx.rules.opening(state)], EVERYONE)
    html = render(
        "forum/start.html",
        title=tx.game.title,
        seats=state.alive,
        news=news,
        credit=tx.narrator.credit(),
    )
    rules, *more_rules = rules_posts(rules_of(tx))
    outbox.post(tx, "start", html + rules, cause="start", opens_phase=True)
    for number, rules in enumerate(more_rules):
        outbox.post(tx, "rules", rules, cause=f"start/{number}")
    for seat in tx.game.seats:
        text = phrase("mail/replies", "started", news=news, invitation=invitation(tx, state, seat.name))
        outbox.write(tx, seat, LetterKind.OPENING, text, cause="start", opens_phase=True)
    for thread in tx.game.threads:
        thread.poll_at = tx.now
    admit_waiting_orders(tx)
    tx.log("started")
