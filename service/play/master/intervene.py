"""The master's acts that take effect at once, within a phase."""

from engine.events import EVERYONE, MASTER, Audience
from engine.orders import EXCUSE, Act, Order
from engine.rules import SetupError
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.flow.forecast import told_to
from service.play.flow.outcome import finish
from service.play.master.morning import overrule, would_change_outcome
from service.play.orders.excuses import excuse
from service.play.orders.ledger import Ledger, ledger
from service.play.orders.receipts import said, what_stands
from service.play.outgoing import outbox
from service.store.json_columns import dump_events, load_records
from service.store.models import GameStatus, LetterKind, Phase, StoredOrder
from service.texts.render import phrase, render


def intervene(tx: GameTransaction, act: Act) -> None:
    """Remove or revive a player, forgive a strike, and so on. Raises the engine's SetupError."""
    tx.require_running()
    if act.kind == EXCUSE:
        overrule(tx, act)  # Kept with the other excuses, where the count and the reminders see it.
        return
    try:
        outcome = tx.rules.intervene(tx.state, act)
    except SetupError as error:
        # Today's own goal or miss is counted only with the outcome, so that is where it is forgiven.
        if error.code == "nothing_to_take_back" and would_change_outcome(tx, act):
            overrule(tx, act)
            return
        raise
    if outcome.state == tx.state and all(event.audience == MASTER for event in outcome.events):
        raise PlayError("changes_nothing", out=None)
    phase, was_alive = tx.phase, tx.state.alive
    before = [(earlier, ledger(tx, earlier)) for earlier in tx.round]
    events = dump_events(outcome.events)
    phase.state, phase.interventions = tx.rules.dump(outcome.state), [*phase.interventions, *events]
    tx.log("intervened", act=tx.narrator.act(act))

    records = load_records(events)
    if news := told_to(tx, records, EVERYONE):
        outbox.post(tx, "notice", render("forum/notice.html", text="\n".join(news)))
    for seat in tx.game.seats:
        lines = told_to(tx, records, Audience("seat", seat.name))
        if (seat.name in was_alive) != (seat.name in tx.state.alive):
            lines.insert(0, phrase("mail/replies", "removed" if seat.name in was_alive else "revived"))
        if lines:
            outbox.write(tx, seat, LetterKind.NOTICE, "\n".join(lines))
    if tx.state.winner:
        finish(tx, tx.state)
        return
    for earlier, book in before:
        _release_voided(tx, earlier, book)
        for seat in tx.living:
            if seat.name not in was_alive:  # He was away for some of this round.
                excuse(tx, seat, ledger(tx, earlier).slots(seat))


def end_game(tx: GameTransaction) -> None:
    """With no winner. To name one, intervene with NAME_WINNER."""
    if tx.game.status not in (GameStatus.DEALT, GameStatus.RUNNING):
        raise PlayError("not_running")
    finish(tx, tx.state)
    tx.log("ended")


def _release_voided(tx: GameTransaction, phase: Phase, before: Ledger) -> None:
    """Whoever had named a player who is now gone is told, and is not punished for the empty slot."""
    rows, refused = before.rows, {before.row(index) for index in before.standing.refusals}
    _keep_refused(tx, phase, refused)
    after = ledger(tx, phase)
    for index in before.standing.last.values():
        row = rows[index]
        if not after.refusal(row):
            continue
        slot = tx.slot(Order.from_list(row.parts))
        owners = [seat for seat in tx.living if before.in_slot(seat, slot) is row]
        for older in rows:  # Or an order that he had replaced would stand again.
            if (
                tx.slot(Order.from_list(older.parts)) == slot
                and (older.seat in owners or older is row)
                and older not in refused
            ):
                older.void = bool(owners)
        tx.session.flush()
        for seat in owners:
            excuse(tx, seat, [slot])
            text = phrase("mail/replies", "order_voided", order=said(tx, row))
            outbox.write(tx, seat, LetterKind.NOTICE, f"{text}\n\n{what_stands(tx, seat)}")
    _keep_refused(tx, phase, refused)


def _keep_refused(tx: GameTransaction, phase: Phase, refused: set[StoredOrder]) -> None:
    """Their senders were told that they do not count, so none may come to life."""
    while come_to_life := list(filter(ledger(tx, phase).accepts, refused)):
        for row in come_to_life:
            row.void = True
        tx.session.flush()
