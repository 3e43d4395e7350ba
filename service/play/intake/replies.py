"""What a player is told of a message of his."""

from collections.abc import Sequence
from typing import Any

from service.play.core.transaction import GameTransaction
from service.play.orders.receipts import what_stands
from service.play.outgoing import outbox
from service.private_channel import Button
from service.store.models import LetterKind, Message, Reason, Status
from service.texts.render import phrase

EXCERPT = 300


def tell(
    tx: GameTransaction, message: Message, kind: LetterKind, text: str, buttons: Sequence[Button] = ()
) -> None:
    if message.seat:
        if not message.proof and kind != LetterKind.WHICH_GAME:
            kind = LetterKind.UNVERIFIED  # A forger uses up only this kind's allowance.
        outbox.reply(tx, message, kind, text, stands=what_stands(tx, message.seat), buttons=buttons)


def hold(tx: GameTransaction, message: Message, reason: Reason, kind: LetterKind, **facts: Any) -> None:
    """Passes it to the master, and tells the player so. The reply is the block named after the reason."""
    message.mark(Status.HELD, reason)
    tell(tx, message, kind, phrase("mail/replies", reason, excerpt=excerpt(message), **facts))


def excerpt(message: Message) -> str:
    text = " ".join(message.text.split())
    return text if len(text) <= EXCERPT else text[:EXCERPT] + "…"
