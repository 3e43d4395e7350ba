"""The master's first page: his games, and what concerns his mailbox."""

from datetime import datetime

from flask import redirect, render_template
from flask.typing import ResponseReturnValue
from markupsafe import Markup
from sqlalchemy import select
from sqlalchemy.orm import Session

from service.failures import log_failure
from service.play.core.transaction import GameTransaction
from service.play.outgoing.alarms import open_alarms
from service.play.setup.masters import hosted_by
from service.store.models import Game, GameStatus, Master, Message, Reason, Signup, Status
from service.web.console import fields
from service.web.console.alarms import dismiss_alarm
from service.web.console.game_status import count_held, situation
from service.web.console.paging import ListPage, newest
from service.web.console.routing import blueprint
from service.web.context import current_master, current_world

SET_ASIDE = (Reason.STRANGER, Reason.BOUNCE, Reason.AUTO_REPLY)


@blueprint.get("/")
def games() -> str:
    world = current_world()
    with world.db.read() as session:
        master, now = session.get_one(Master, current_master().id), world.now()
        undealt = select(Signup).where(Signup.master_id == master.id, Signup.game_id.is_(None))
        return render_template(
            "web/console/home.html",
            master=master,
            signups=session.scalars(undealt.order_by(Signup.id.desc())).all(),
            games=[_summary(session, master, game_id, now) for game_id in _game_ids(session, master)],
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


def _game_ids(session: Session, master: Master) -> list[int]:
    """Ids alone, since a game's own row may be what cannot be loaded. Finished games come last."""
    his = select(Game.id).where(hosted_by(master))
    return list(session.scalars(his.order_by(Game.status == GameStatus.FINISHED, Game.id.desc())))


def _summary(session: Session, master: Master, game_id: int, now: datetime) -> Markup:
    """Rendered here, so that a game which fails at any step spoils only its own card."""
    try:
        tx = GameTransaction(session, session.get_one(Game, game_id), now)
        alarms = [alarm for alarm in open_alarms(session, tx.game) if alarm.game_id]
        facts = {"situation": situation(tx), "held": count_held(tx), "alarms": len(alarms)}
        return Markup(render_template("web/console/home_game.html", tx=tx, master=master, **facts))
    except Exception as error:
        log_failure(f"the summary of game {game_id}", error)
        title = session.scalar(select(Game.title).where(Game.id == game_id))
        return Markup(render_template("web/console/home_broken_game.html", game_id=game_id, title=title))


def _set_aside(session: Session, master: Master) -> ListPage[Message]:
    """From his own mailbox only: its strangers are no business of his co-hosts."""
    if not master.mailbox:
        return ListPage([], None)
    ignored = (Message.source == master.mailbox.source_name) & (Message.status == Status.IGNORED)
    return newest(session, Message, ignored & Message.reason.in_(SET_ASIDE))
