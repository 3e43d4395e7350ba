"""Reads a post, and each later version of it. Nothing here is ever answered in public."""

from parsers.document import Document
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.flow.tally import answer_request
from service.play.intake.awaited_accounts import claim_awaited_account
from service.play.intake.edits import judge_if_time_is_sure, read_change
from service.play.intake.private import read_private, seat_message
from service.play.intake.reading import (
    private_reading,
    public_reading,
    reading_for_host,
    store_reading,
    without_others_abilities,
)
from service.play.intake.room import read_team_talk
from service.play.intake.talk_answers import take_answer_in_team_talk, take_answer_in_thread
from service.play.outgoing.own_posts import recognise
from service.store.models import Message, PostVersion, Proof, Purpose, Reason, Seat, Status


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
        read_change(tx, message, version, document, _read(tx, message, document))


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
        return reading_for_host(tx, message.seat, document, message.stamp)
    reading = public_reading(tx, message.seat.name if message.seat else message.author, document)
    return without_others_abilities(tx, message.seat, reading) if message.seat else reading


def _decide(tx: GameTransaction, message: Message, document: Document, reading: Reading) -> None:
    seat = message.seat
    if message.lost_phase is not None and reading.status != "none":
        message.mark(Status.HELD, Reason.AFTER_RESTORE)
    elif not seat or not tx.plays(seat):
        if reading.status == "none":
            message.mark(Status.IGNORED, Reason.TALK)
        else:
            message.mark(Status.HELD, Reason.NOT_PLAYING if seat else Reason.NO_SEAT)
    elif _take_answer(tx, message, document):
        pass
    elif not message.private and _holds_secret_order(tx, message, document, reading):
        message.mark(Status.HELD, Reason.PUBLIC_ORDER)
    elif reading.status == "none":
        message.mark(Status.IGNORED, Reason.TALK)
    else:
        judge_if_time_is_sure(tx, message)


def _take_answer(tx: GameTransaction, post: Message, document: Document) -> bool:
    take = take_answer_in_team_talk if post.private else take_answer_in_thread
    return take(tx, post, document)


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
