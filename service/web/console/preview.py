"""The coming outcome, before anyone else sees it. It never refreshes itself: he confirms what he read."""

from engine.orders import DECIDE
from service.play.core.transaction import GameTransaction
from service.play.flow.forecast import Forecast, forecast
from service.play.flow.post_text import as_text
from service.play.master import morning
from service.web.console import fields
from service.web.console.game_status import count_held
from service.web.console.routing import STARTED, Done, action, done, page, show
from service.web.context import Attempt

HERE = "/preview"


@page(HERE, when=STARTED)
def outcome(tx: GameTransaction) -> str:
    ahead = _ahead(tx)
    return show(
        "preview",
        tx,
        ahead=ahead,
        held_count=count_held(tx),
        acts=[(phase, at, act) for phase, at, act in morning.pending_acts(tx) if act.kind != DECIDE],
        decided={act.about: act.value for _, _, act in morning.pending_acts(tx) if act.kind == DECIDE},
        post_text=ahead and as_text(ahead.drafted_post),
        roles_named=morning.roles_named_in(tx, tx.phase.story),
    )


@action(f"{HERE}/confirm", refused_on=outcome)
def confirm(tx: GameTransaction) -> Done:
    morning.confirm(tx, fields.text("fingerprint"))
    return done("confirmed")


@action(f"{HERE}/publish", refused_on=outcome)
def publish(tx: GameTransaction) -> Done:
    fields.require_same_stage(tx)
    morning.publish_now(tx, fields.text("fingerprint"))
    return done("published")


@action(f"{HERE}/story", refused_on=outcome)
def story(tx: GameTransaction) -> Done:
    fields.require_same_stage(tx)
    morning.set_story(tx, fields.text("story"))
    return done("story_set", then=HERE)


@action(f"{HERE}/overrule", refused_on=outcome)
def overrule(tx: GameTransaction) -> Done:
    fields.require_same_stage(tx)
    return done("overruled", then=HERE, matters=morning.overrule(tx, fields.act(tx)))


@action(f"{HERE}/decide", refused_on=outcome)
def decide(tx: GameTransaction) -> Done:
    fields.require_same_stage(tx)
    morning.decide(tx, fields.text("question"), fields.text("result"))
    return done("decided", then=HERE)


@action(f"{HERE}/post", refused_on=outcome)
def edit_post(tx: GameTransaction) -> Done:
    fields.require_same_stage(tx)
    morning.set_post(tx, fields.text("post"), fields.text("basis"))
    return done("post_edited", then=HERE, own=bool(tx.phase.own_post))


@action(f"{HERE}/withdraw", refused_on=outcome)
def withdraw(tx: GameTransaction) -> Done:
    # The list may have shifted since he saw it, so the act must read as it did then.
    seen = (fields.number("phase"), fields.number("index"), fields.text("words").split())
    pending = [(phase.id, at, tx.narrator.act(act).split()) for phase, at, act in morning.pending_acts(tx)]
    if seen not in pending:
        raise fields.refusal("moved_on")
    morning.withdraw_act(tx, *seen[:2])
    return done("act_withdrawn", then=HERE)


def _ahead(tx: GameTransaction) -> Forecast | None:
    """If one of his acts has stopped making sense, the page must still let him withdraw it."""
    if tx.running and tx.settles(tx.phase):
        with Attempt():
            return forecast(tx)
    return None
