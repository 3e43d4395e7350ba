"""Reads a post, and each later version of it. Nothing here is ever answered in public."""

from dataclasses import replace
from datetime import timedelta

from parsers.document import Document
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.flow.tally import answer_request
from service.play.intake.awaited_accounts import claim_awaited_account
from service.play.intake.judge import judge
from service.play.intake.private import read_private, seat_message
from service.play.intake.reading import private_reading, public_reading, store_reading
from service.play.intake.replies import hold
from service.play.intake.room import read_team_talk
from service.play.orders.held import is_live
from service.play.orders.receipts import telling_partners
from service.play.orders.timing import is_late
from service.play.outgoing.own_posts import recognise
from service.store.json_columns import dump_reading, load_reading
from service.store.models import LetterKind, Message, PostVersion, Proof, Purpose, Reason, Seat, Status


def read_post_ahead(tx: GameTransaction, message: Message, document: Document) -> None:
    """Outside the lock, so that the parser's work is already done under it."""
    assert message.thread is not None
    seat = _author(tx, message)
    if not tx.running or (not seat and message.author_id in message.thread.host_accounts):
        return
    public = public_reading(tx, seat.name if seat else message.author, document)
    if seat and (message.private or public.status == "none"):
        private_reading(tx, seat, document, message.stamp)


def read_version(tx: GameTransaction, version: PostVersion, document: Document) -> None:
    message = version.message
    version.text, version.unread = document.text, False
    if version is message.versions[0]:
        read_post(tx, message, document)
    elif message.seat:
        _read_change(tx, message, version, document)


def read_post(tx: GameTransaction, message: Message, document: Document) -> None:
    assert message.thread is not None
    message.text, message.phase = document.text, tx.phase_at(message.stamp)
    seat = _author(tx, message)
    if not seat and (
        recognise(tx, message, document.text) or message.author_id in message.thread.host_accounts
    ):
        message.mark(Status.IGNORED, Reason.HOST)
        return
    if seat:
        message.proof = Proof.ACCOUNT
        seat_message(tx, message, seat)
    if not tx.running or not tx.phase_at(message.stamp):
        message.mark(Status.IGNORED, Reason.TALK)
    elif seat and message.thread.purpose == Purpose.SEAT:
        read_private(tx, message, document)
    else:
        reading = _read(tx, message, document)
        store_reading(message, document, reading)
        _decide(tx, message, document, reading)
        if seat and tx.plays(seat) and not message.private and message.lost_phase is None:
            answer_request(tx, document.text)  # However it was read, or the answer would show his role.


def _author(tx: GameTransaction, message: Message) -> Seat | None:
    assert message.thread is not None
    for seat in tx.game.seats:
        if message.author_id and message.author_id == (
            seat.account_id if message.thread.url else str(seat.id)
        ):
            return seat
    return claim_awaited_account(tx, message)


def _read(tx: GameTransaction, message: Message, document: Document) -> Reading:
    if message.seat and message.thread and message.thread.purpose == Purpose.TEAM:
        return read_team_talk(tx, message, document)
    if message.private and message.seat:
        return private_reading(tx, message.seat, document, message.stamp)
    return public_reading(tx, message.seat.name if message.seat else message.author, document)


def _decide(tx: GameTransaction, message: Message, document: Document, reading: Reading) -> None:
    seat = message.seat
    if message.lost_phase is not None and reading.status != "none":
        message.mark(Status.HELD, Reason.AFTER_RESTORE)
    elif not seat or not tx.plays(seat):
        if reading.status == "none":
            message.mark(Status.IGNORED, Reason.TALK)
        else:
            message.mark(Status.HELD, Reason.NOT_PLAYING if seat else Reason.NO_SEAT)
    elif not message.private and _holds_secret_order(tx, message, document, reading):
        message.mark(Status.HELD, Reason.PUBLIC_ORDER)
    elif reading.status == "none":
        message.mark(Status.IGNORED, Reason.TALK)
    elif is_late(tx, message):
        judge(tx, message)
    elif _in_deadline_minute(tx, message):
        hold(tx, message, Reason.DEADLINE_MINUTE, LetterKind.RECEIPT)
    elif _edited_after_deadline(tx, message):
        _hold_changed(tx, message, Reason.EDITED, may_void=False)
    else:
        judge(tx, message)


def _holds_secret_order(tx: GameTransaction, message: Message, document: Document, public: Reading) -> bool:
    """Only the master learns of this second reading, so it may use the author's role."""
    if public.status != "none" or not message.seat:
        return False
    secret = private_reading(tx, message.seat, document, message.stamp)
    actions = [tx.rules.actions[order.action] for order in secret.orders]
    if secret.status != "clear" or not secret.explicit or all(a.in_thread or a.withdraws for a in actions):
        return False
    store_reading(message, document, secret)
    return True


def _in_deadline_minute(tx: GameTransaction, message: Message) -> bool:
    if not (message.to_the_minute and message.phase and message.posted_at):
        return False
    if message.posted_at <= message.phase.deadline < message.posted_at + timedelta(minutes=1):
        return not tx.on_time(message.seen_at, message.phase)
    return False


def _edited_after_deadline(tx: GameTransaction, message: Message) -> bool:
    """We first saw it already edited, so its vote may be younger than its stamp."""
    edited_at = message.versions[-1].edited_at
    return bool(edited_at and message.phase and not tx.on_time(edited_at, message.phase))


def _read_change(tx: GameTransaction, message: Message, version: PostVersion, document: Document) -> None:
    assert message.seat is not None
    before = message.versions[message.versions.index(version) - 1]
    old, new = load_reading(message.reading), _read(tx, message, document)
    same = (before.text, old.orders, old.bold) == (document.text, new.orders, new.bold)
    if (same and version.body is not None) or not tx.running or not tx.plays(message.seat):
        return
    if old.status == new.status == "none":
        message.text = document.text or message.text
        return
    appended = version.body is not None and document.text.startswith(before.text)
    if old.status == "none":
        # The order is no older than our first sight of it.
        seen_in = tx.phase_at(version.seen_at)
        crossed = (
            message.phase in tx.round and message.phase and not tx.on_time(version.seen_at, message.phase)
        )
        if not crossed or seen_in is None:
            message.stamp, message.phase = version.seen_at, seen_in
        store_reading(message, document, new)
        if appended and not crossed:
            judge(tx, message)
        else:
            _hold_changed(tx, message, Reason.EDITED, may_void=False)
        return
    candidates = tuple(
        dict.fromkeys(filter(None, (old.orders, *old.candidates, new.orders, *new.candidates)))
    )
    about = tuple(dict.fromkeys((*old.about, *new.about)))
    shown = new if version.body is not None else old
    message.reading = dump_reading(replace(shown, status="unsure", candidates=candidates, about=about))
    message.text = shown.text or document.text
    reason = Reason.DELETED if version.body is None else Reason.EDITED
    _hold_changed(tx, message, reason, may_void=not appended)


def _hold_changed(tx: GameTransaction, message: Message, reason: Reason, *, may_void: bool) -> None:
    if not is_live(tx, message):
        message.mark(Status.HELD, reason)  # Only for the master's eyes: its outcome is out.
        return
    if may_void and tx.rules.edited_vote == "void":
        with telling_partners(tx):
            message.orders = []
            tx.session.flush()
        reason = Reason.VOIDED
    hold(tx, message, reason, LetterKind.RECEIPT)
