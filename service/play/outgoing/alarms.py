"""What a master must know at once: shown in his console, and mailed once."""

import logging
import secrets
from datetime import datetime
from typing import Any

from sqlalchemy import select, update
from sqlalchemy.orm import Session

from service.play.outgoing.outbox import URGENT
from service.store.models import Alarm, Delivery, Game, Letter, LetterKind, Master
from service.texts.render import phrase

log = logging.getLogger(__name__)

Concern = Game | Master  # A game, or a master's mailbox.


def raise_alarm(
    session: Session, now: datetime, concern: Concern, topic: str, code: str, **facts: Any
) -> None:
    """While an alarm on this topic is up, only its text is refreshed."""
    text = phrase("alarms", code, **facts)
    if alarm := _find(session, concern, topic):
        alarm.text = text
        return
    master_id, game_id = _ids(concern)
    log.warning("master %d, game %s: alarm %s", master_id, game_id, topic)
    session.add(Alarm(master_id=master_id, game_id=game_id, topic=topic, text=text, raised_at=now))
    alert(session, now, concern, text)


def clear_alarm(session: Session, now: datetime, concern: Concern, topic: str) -> None:
    if alarm := _find(session, concern, topic):
        log.info("master %d, game %s: alarm %s is over", alarm.master_id, alarm.game_id, topic)
        alarm.cleared_at = now
        # A letter about a trouble that is over would only frighten him.
        unsent = (Letter.status == Delivery.PENDING, Letter.kind == LetterKind.ALERT)
        raised = (Letter.created_at == alarm.raised_at, Letter.text == alarm.text)
        session.execute(update(Letter).where(*unsent, *raised).values(status=Delivery.DROPPED))


def open_alarms(session: Session, concern: Concern) -> list[Alarm]:
    """A game's alarms come with those of its mailbox."""
    master_id, game_id = _ids(concern)
    alarms = select(Alarm).where(Alarm.master_id == master_id, Alarm.cleared_at.is_(None)).order_by(Alarm.id)
    return [alarm for alarm in session.scalars(alarms) if alarm.game_id in (None, game_id)]


def alert(session: Session, now: datetime, concern: Concern, text: str) -> None:
    """A letter to the master and his co-hosts."""
    owner, hosts = (concern.master, concern.hosts) if isinstance(concern, Game) else (concern, [concern])
    if not owner.mailbox:
        return
    addresses = {host.email or (host.mailbox.address if host.mailbox else None) for host in hosts}
    session.add_all(
        Letter(
            token=secrets.token_hex(12),
            mailbox_id=owner.mailbox.id,
            game_id=_ids(concern)[1],
            to=address,
            kind=LetterKind.ALERT,
            priority=URGENT,
            topic=phrase("mail/topics", "alert"),
            text=text,
            created_at=now,
            send_at=now,
        )
        for address in sorted(filter(None, addresses))
    )


def _ids(concern: Concern) -> tuple[int, int | None]:
    return (concern.master_id, concern.id) if isinstance(concern, Game) else (concern.id, None)


def _find(session: Session, concern: Concern, topic: str) -> Alarm | None:
    mine = (alarm for alarm in open_alarms(session, concern) if alarm.game_id == _ids(concern)[1])
    return next((alarm for alarm in mine if alarm.topic == topic), None)
