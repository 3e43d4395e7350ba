"""The master shapes the coming outcome, and confirms it."""

import re

from sqlalchemy import update

from engine.events import MASTER
from engine.orders import DECIDE, Act
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.forecast import forecast, round_orders, seed_of
from service.play.flow.outcome import publish
from service.play.flow.post_text import as_text
from service.play.intake.pages import checked
from service.play.orders.held import blockers
from service.store.json_columns import dump_acts, load_acts
from service.store.models import Message, Phase, PhaseStatus, Status

CASE_ENDING = r"(?:ь?(?:[аеиоуыюя][авеийюямх]?[иу]?|[ео]го)?|й)"


def set_story(tx: GameTransaction, story: str) -> None:
    tx.require_running()
    tx.phase.story = checked(story) if story.strip() else ""
    tx.log("story_set", phase=phase_title(tx.phase))


def roles_named_in(tx: GameTransaction, story: str) -> list[str]:
    """The morning must not name a special role, so he is warned of each that his story seems to."""
    names = [tx.narrator.role(role) for role in tx.rules.roles]
    return [name for name in dict.fromkeys(names) if re.search(_any_form(name), _folded(story))]


def set_post(tx: GameTransaction, text: str, basis: str) -> None:
    """His text for the public post, written over the draft that `basis` names. An empty one restores it."""
    ahead = forecast(tx)
    own = checked(text) if text.strip() else None
    if own and basis != ahead.post_basis:
        raise PlayError("changed_since")
    unchanged = own and own.split() == as_text(ahead.drafted_post).split()
    tx.phase.own_post, tx.phase.own_post_basis = (own, basis) if own and not unchanged else (None, None)
    tx.log("post_edited", phase=phase_title(tx.phase), own=bool(tx.phase.own_post))


def overrule(tx: GameTransaction, act: Act) -> bool:
    """Changes the coming outcome. Returns whether it does as things stand, since orders may yet come.

    Raises the engine's SetupError if the act makes no sense.
    """
    tx.require_running()
    matters, repeated = would_change_outcome(tx, act), act in _acts(tx)
    out = act.seat is not None and act.seat not in tx.state.alive
    if not matters and (out or repeated or not _may_yet_change(tx)):
        raise PlayError("changes_nothing", out=out and act.seat)
    tx.phase.acts = [*tx.phase.acts, *dump_acts([act])]
    tx.log("overruled", act=tx.narrator.act(act))
    return matters


def would_change_outcome(tx: GameTransaction, act: Act) -> bool:
    return _result(tx, [*_acts(tx), act]) != _result(tx, _acts(tx))


def decide(tx: GameTransaction, question: str, result: str) -> None:
    """Settles an order that the rules leave to him. Its performer is told `result`, if there is one."""
    asked = next((it for it in forecast(tx).decisions.values() if it.question == question), None)
    if asked is None:
        raise PlayError("changed_since")
    text = checked(result) if result.strip() else None
    others = [stored for stored in tx.phase.acts if stored.get("about") != question]
    tx.phase.acts = [*others, *dump_acts([Act(DECIDE, asked.actor, text, question)])]
    tx.log("decided", name=asked.actor, text=text)


def pending_acts(tx: GameTransaction) -> list[tuple[Phase, int, Act]]:
    return [(phase, index, act) for phase in tx.round for index, act in enumerate(load_acts(phase.acts))]


def withdraw_act(tx: GameTransaction, phase_id: int, index: int) -> None:
    for phase, at, act in pending_acts(tx):
        if (phase.id, at) == (phase_id, index):
            phase.acts = [*phase.acts[:index], *phase.acts[index + 1 :]]
            tx.log("act_withdrawn", act=tx.narrator.act(act))
            return


def confirm(tx: GameTransaction, fingerprint: str) -> None:
    """`fingerprint` is of the forecast that he saw. It goes out when due, if it is still the same."""
    ahead = forecast(tx)
    if tx.phase.status != PhaseStatus.CLOSED:
        raise PlayError("still_open")
    if ahead.blockers:
        raise PlayError("unsure_remain", count=len(ahead.blockers))
    if ahead.undecided:
        raise PlayError("undecided_remain", count=len(ahead.undecided))
    if ahead.post_is_stale:
        raise PlayError("post_is_stale")
    if ahead.fingerprint != fingerprint:
        raise PlayError("changed_since")
    tx.phase.confirmed = fingerprint
    clear = (Message.game_id == tx.game.id, Message.status == Status.CLEAR)
    tx.session.execute(update(Message).where(*clear).values(status=Status.CONFIRMED))
    tx.log("confirmed", phase=phase_title(tx.phase))


def publish_now(tx: GameTransaction, fingerprint: str) -> None:
    """Ahead of its time. Only a closed phase can be confirmed, so its last fetch is behind it."""
    ahead = forecast(tx)
    if tx.game.paused_at:
        raise PlayError("paused")
    if tx.phase.status != PhaseStatus.CLOSED:
        raise PlayError("still_open")
    if not tx.phase.confirmed == ahead.fingerprint == fingerprint:
        raise PlayError("changed_since")
    publish(tx, ahead)


def _acts(tx: GameTransaction) -> list[Act]:
    return [act for _, _, act in pending_acts(tx)]


def _result(tx: GameTransaction, acts: list[Act]) -> object:
    """All of the coming outcome but the master's own account, which lists every act."""
    state = tx.state if tx.settles(tx.phase) else tx.rules.advance(tx.state)
    outcome = tx.rules.resolve(state, round_orders(tx), acts, seed_of(tx))
    return outcome.state, [event for event in outcome.events if event.audience != MASTER]


def _may_yet_change(tx: GameTransaction) -> bool:
    return tx.phase.status == PhaseStatus.OPEN or bool(blockers(tx))


def _folded(text: str) -> str:
    return text.lower().replace("ё", "е")


def _any_form(name: str) -> str:
    """Each word of the name, with any case ending."""
    stems = (
        re.sub(r"(?<=\w{3})(?:[аяыи][яй]|[аяьйоеыи])$", "", word)
        for word in re.findall(r"\w+", _folded(name))
    )
    return r"\W+".join(rf"\b{stem}{CASE_ENDING}\b" for stem in stems) or r"(?!)"
