"""What a master must know at once: shown in his console, and sent to him once."""

import logging
import secrets
from datetime import datetime, timedelta
from typing import Any, Literal

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.play.outgoing.outbox import REPLY, SPARE, URGENT
from service.store.models import Account, Alarm, Channel, Delivery, Game, Letter, LetterKind, Master
from service.texts.render import phrase

log = logging.getLogger(__name__)

Concern = Game | Master  # A game, or a master's accounts.

PROMPT_ALERTS = 10  # A day, for one host and concern. Later ones are gathered.
GATHERING = timedelta(hours=2)


def account_topic(account: Account, trouble: Literal["fetch", "send", "limit", "withheld"]) -> str:
    if account.channel == Channel.MAIL:  # A master has one mailbox.
        return {"fetch": "imap", "send": "smtp"}.get(trouble, trouble)
    return f"{trouble}-{account.id}"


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
        for letter in _alerts(session, concern, alarm.raised_at):
            if letter.status == Delivery.PENDING:
                letter.text = letter.text.replace(alarm.text, "").strip()
                letter.status = Delivery.PENDING if letter.text else Delivery.DROPPED


def open_alarms(session: Session, concern: Concern) -> list[Alarm]:
    """A game's alarms come with those of its master's accounts."""
    master_id, game_id = _ids(concern)
    alarms = select(Alarm).where(Alarm.master_id == master_id, Alarm.cleared_at.is_(None)).order_by(Alarm.id)
    return [alarm for alarm in session.scalars(alarms) if alarm.game_id in (None, game_id)]


def alert(session: Session, now: datetime, concern: Concern, text: str, *, routine: bool = False) -> None:
    """A letter to the master and his co-hosts. A routine one never takes the place of a game's letter."""
    today, priority = _alerts(session, concern, now), SPARE if routine else URGENT
    for account, address in _addresses_of_hosts(concern):
        to_him = [each for each in today if (each.account_id, each.to) == (account.id, address)]
        like = [each for each in to_him if (each.priority == SPARE) == routine]
        gathered = len(like) >= PROMPT_ALERTS
        if like and like[-1].status == Delivery.PENDING and like[-1].send_at > now:
            like[-1].text = text if routine else f"{like[-1].text.replace(text, '')}\n\n{text}".strip()
            continue
        session.add(
            Letter(
                token=secrets.token_hex(12),
                account_id=account.id,
                game_id=_ids(concern)[1],
                to=address,
                kind=LetterKind.ALERT,
                priority=max(priority, REPLY) if gathered else priority,
                topic=phrase("mail/topics", "alert"),
                text=text,
                created_at=now,
                send_at=max(now, like[-1].send_at + GATHERING) if gathered else now,
            )
        )


def _addresses_of_hosts(concern: Concern) -> list[tuple[Account, str]]:
    """Every one that they have, since the trouble may be with any of these channels."""
    owner, hosts = (concern.master, concern.hosts) if isinstance(concern, Game) else (concern, [concern])
    emails = {host.email or (host.mailbox.address if host.mailbox else None) for host in hosts}
    chats = [
        (contact.account, contact.address)
        for host in hosts
        for contact in host.contacts
        if contact.account and contact.account.active and contact.address
    ]
    return [*((owner.mailbox, email) for email in sorted(filter(None, emails)) if owner.mailbox), *chats]


def _alerts(session: Session, concern: Concern, until: datetime) -> list[Letter]:
    """The letters to its hosts from a day before that moment on, the oldest first."""
    letters = select(Letter).where(
        Letter.seat_id.is_(None),
        Letter.created_at > until - timedelta(days=1),
        Letter.kind == LetterKind.ALERT,
        Letter.account_id.in_([account.id for account, _ in _addresses_of_hosts(concern)]),
        Letter.game_id == _ids(concern)[1],
        Letter.status != Delivery.DROPPED,
    )
    return list(session.scalars(letters.order_by(Letter.id)))


def _ids(concern: Concern) -> tuple[int, int | None]:
    return (concern.master_id, concern.id) if isinstance(concern, Game) else (concern.id, None)


def _find(session: Session, concern: Concern, topic: str) -> Alarm | None:
    mine = (alarm for alarm in open_alarms(session, concern) if alarm.game_id == _ids(concern)[1])
    return next((alarm for alarm in mine if alarm.topic == topic), None)
