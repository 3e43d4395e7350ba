"""The master's first page: his games, and what concerns his mailbox."""

from dataclasses import dataclass

from flask import redirect, render_template
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from service.play.core.transaction import GameTransaction
from service.play.intake.mailbox import mail_source
from service.play.outgoing.alarms import open_alarms
from service.play.setup.masters import games_of
from service.store.models import Master, Message, Reason, Status
from service.web.console import fields
from service.web.console.alarms import dismiss_alarm
from service.web.console.paging import Page, newest
from service.web.console.routing import blueprint
from service.web.console.situation import Situation, count_held, situation
from service.web.context import current_master, current_world

SET_ASIDE = (Reason.STRANGER, Reason.BOUNCE, Reason.AUTO_REPLY)


@dataclass(frozen=True)
class Summary:
    tx: GameTransaction
    situation: Situation
    held: int
    alarms: int


@blueprint.get("/")
def games() -> str:
    world = current_world()
    with world.db.read() as session:
        master, now = session.get_one(Master, current_master().id), world.now()
        return render_template(
            "web/console/home.html",
            master=master,
            games=[_summary(GameTransaction(session, game, now)) for game in games_of(session, master)],
            alarms=open_alarms(session, master),
            set_aside=_set_aside(session, master),
            now=now,
        )


@blueprint.post("/alarms/dismiss")
def dismiss_mailbox_alarm() -> ResponseReturnValue:
    world, master_id = current_world(), current_master().id
    with world.db.write() as session:
        dismiss_alarm(session, world.now(), session.get_one(Master, master_id), fields.number("alarm"))
    return redirect("/")


def _summary(tx: GameTransaction) -> Summary:
    alarms = [alarm for alarm in open_alarms(tx.session, tx.game) if alarm.game_id]
    return Summary(tx, situation(tx), count_held(tx), len(alarms))


def _set_aside(session: Session, master: Master) -> Page[Message]:
    """From his own mailbox only: its strangers are no business of his co-hosts."""
    if not master.mailbox:
        return Page([], None)
    ignored = (Message.source == mail_source(master.mailbox.id)) & (Message.status == Status.IGNORED)
    return newest(session, Message, ignored & Message.reason.in_(SET_ASIDE))
