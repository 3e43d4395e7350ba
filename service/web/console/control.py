"""The game's time, and the acts that concern the whole game."""

from datetime import timedelta

from service.play.core.transaction import GameTransaction
from service.play.flow.phases import close_phase
from service.play.master import intervene, take_back, timekeeping
from service.web.console import fields
from service.web.console.routing import STARTED, Done, action, done, page, show

HERE = "/control"
EXTENSIONS = (timedelta(minutes=30), timedelta(hours=2), timedelta(days=1))


@page(HERE, when=STARTED)
def controls(tx: GameTransaction) -> str:
    start = max(tx.phase.deadline, tx.now.replace(second=0, microsecond=0))
    return show(
        "control",
        tx,
        # Each button names its deadline, so a second click does not extend twice.
        extensions=[(span, start + span) for span in EXTENSIONS],
        deadline_on_resume=timekeeping.deadline_on_resume(tx),
        last_settled=take_back.last_settled(tx),
    )


@action(f"{HERE}/pause", refused_on=controls, shown_first=True)
def pause(tx: GameTransaction) -> Done:
    timekeeping.pause(tx)
    return done("paused")


@action(f"{HERE}/resume", refused_on=controls, shown_first=True)
def resume(tx: GameTransaction) -> Done:
    timekeeping.resume(tx, fields.moment(tx, "deadline"))
    return done("resumed")


@action(f"{HERE}/extend", refused_on=controls, shown_first=True)
def extend(tx: GameTransaction) -> Done:
    fields.require_same_stage(tx)
    if not (deadline := fields.moment(tx, "deadline")):
        raise fields.refusal("bad_moment")
    timekeeping.extend(tx, deadline)
    return done("extended", when=tx.when(deadline))


@action(f"{HERE}/close", refused_on=controls, shown_first=True, then=close_phase)
def close_early(tx: GameTransaction) -> Done:
    fields.require_same_stage(tx)
    timekeeping.close_early(
        tx, excuse_silent=bool(fields.text("excuse")), keep_schedule=bool(fields.text("keep-schedule"))
    )
    return done("closed_early")


@action(f"{HERE}/take-back", refused_on=controls, shown_first=True)
def take_outcome_back(tx: GameTransaction) -> Done:
    fields.require_same_stage(tx)
    take_back.take_back(tx, fields.text("why"))
    return done("taken_back")


@action(f"{HERE}/intervene", refused_on=controls, shown_first=True)
def rule(tx: GameTransaction) -> Done:
    act = fields.act(tx)
    intervene.intervene(tx, act)
    return done("intervened", act=tx.narrator.act(act))


@action(f"{HERE}/end", refused_on=controls, shown_first=True)
def end(tx: GameTransaction) -> Done:
    intervene.end_game(tx)
    return done("ended")
