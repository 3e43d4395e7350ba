"""A game that was restored from a backup lives some of its life again, but says nothing twice."""

import hashlib
import re
from datetime import datetime
from typing import Any

from sqlalchemy import select

from parsers.markup import read_markup
from service.play.core import codes
from service.play.core.transaction import GameTransaction
from service.store.models import Channel, Delivery, Letter, Message, Phase, Post


def record(words: str, sent_at: datetime, told_deadline: datetime | None) -> dict[str, Any]:
    """An entry of `Game.sent_before`, which is keyed by token."""
    return {
        "words": _digest(words),
        "at": sent_at.isoformat(),
        "told": told_deadline and told_deadline.isoformat(),
    }


def skip_if_sent(tx: GameTransaction, row: Letter | Post, phase: Phase | None) -> None:
    """Marks the row as sent if the same words have already gone out for the same cause."""
    if tx.game.sent_before is None:
        return
    words = _digest(row.text if isinstance(row, Letter) else row.html)
    while earlier := tx.game.sent_before.get(row.token) or _found_in_thread(tx, row):
        if earlier["words"] == words:
            row.status, row.sent_at = Delivery.SENT, datetime.fromisoformat(earlier["at"])
            if row.opens_phase and phase and earlier["told"]:
                # If the deadline is another this time, the start of the clock announces it.
                phase.told_deadline = phase.told_deadline or datetime.fromisoformat(earlier["told"])
            return
        # It came out differently. Under the old Message-ID or mark it would be taken for a duplicate.
        row.token = codes.token(tx.game.secret, f"{row.token}/{words}")


def _found_in_thread(tx: GameTransaction, row: Letter | Post) -> dict[str, Any] | None:
    """Even if the old data is lost, the forum remembers what we posted."""
    if isinstance(row, Letter):
        return None
    marked = select(Message).where(
        Message.game_id == tx.game.id,
        Message.channel == Channel.THREAD,
        Message.text.contains(codes.mark(row.token)),
    )
    seen = tx.session.scalar(marked.order_by(Message.id).limit(1))
    if seen is None:
        return None
    same = _bare(read_markup(row.html, "html").text) in _bare(seen.text)
    # The deadline that it gave is not known. Its own time is surely not the new one.
    return record(row.html if same else "", seen.stamp, told_deadline=seen.stamp)


def _bare(text: str) -> str:
    """A forum changes spacing and punctuation, and may shorten links."""
    return "".join(re.findall(r"\w+", re.sub(r"https?://\S+", "", text)))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode("utf-8", "replace")).hexdigest()[:16]
