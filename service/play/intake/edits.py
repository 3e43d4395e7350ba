"""A message that was changed, or whose time is known only to the minute, never counts silently."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select

from parsers.document import Document
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.core.world import World
from service.play.intake.count_or_hold import judge
from service.play.intake.reading import read_ahead, reading_for_host, store_reading
from service.play.intake.replies import hold
from service.play.orders.held import is_live
from service.play.orders.receipts import telling_partners
from service.play.orders.timing import actions_of, is_late, timing
from service.store.json_columns import dump_reading, load_reading
from service.store.models import LetterKind, Message, Phase, PostVersion, Reason, Seat, Status


def judge_if_time_is_sure(tx: GameTransaction, message: Message) -> None:
    """A first version goes to the master if it may be younger than its stamp, and so late."""
    edited_at = message.versions[-1].edited_at if message.posted_at and message.versions else None
    if not (message.to_the_minute or edited_at) or is_late(tx, message):
        judge(tx, message)
        return
    phases = list(filter(None, (timing(tx, message, action)[1] for action in actions_of(message))))
    if any(_in_deadline_minute(tx, message, phase) for phase in phases):
        hold(tx, message, Reason.DEADLINE_MINUTE, LetterKind.RECEIPT)
    elif edited_at and not all(tx.on_time(edited_at, phase) for phase in phases):
        _hold_changed(tx, message, Reason.EDITED, may_void=False)
    else:
        judge(tx, message)


def _in_deadline_minute(tx: GameTransaction, message: Message, phase: Phase) -> bool:
    shown = message.posted_at
    if message.to_the_minute and shown and shown <= phase.deadline < shown + timedelta(minutes=1):
        return not tx.on_time(message.seen_at, phase)
    return False


def read_edited_message(world: World, edit_id: int, first_key: str, document: Document) -> bool:
    """A private message has come again with other words. False if the first was no player's."""
    with world.db.read() as session:
        source = session.get_one(Message, edit_id).source
        first = session.scalars(
            select(Message).where(Message.source == source, Message.key == first_key)
        ).one()
    if not first.game_id or not first.seat_id:
        return False
    with world.look(first.game_id) as tx:
        read_ahead(tx, tx.session.get_one(Seat, first.seat_id), document, first.stamp)
    with world.change(first.game_id) as tx:
        edit, message = tx.session.get_one(Message, edit_id), tx.session.get_one(Message, first.id)
        seat = tx.session.get_one(Seat, first.seat_id)
        edit.text = document.text
        edit.mark(Status.IGNORED, Reason.EDITED)
        if not message.versions:
            message.versions.append(
                PostVersion(body="", markup="plain", seen_at=message.seen_at, unread=False)
            )
        message.versions[0].text = message.versions[0].text or message.text
        version = PostVersion(body="", text=document.text, markup="plain", seen_at=edit.seen_at, unread=False)
        message.versions.append(version)
        read_change(tx, message, version, document, reading_for_host(tx, seat, document, message.stamp))
    return True


def read_change(
    tx: GameTransaction, message: Message, version: PostVersion, document: Document, new: Reading
) -> None:
    assert message.seat is not None
    before = message.versions[message.versions.index(version) - 1]
    old = load_reading(message.reading)
    same = (before.text, old.orders, old.bold) == (document.text, new.orders, new.bold)
    if (same and version.body is not None) or not tx.running or not tx.may_move(message.seat):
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
