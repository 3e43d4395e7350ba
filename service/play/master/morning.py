"""The master shapes the coming outcome, and confirms it."""

import re

from sqlalchemy import update

from engine.orders import Act
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.forecast import forecast
from service.play.flow.outcome import publish
from service.play.intake.pages import checked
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


def overrule(tx: GameTransaction, act: Act) -> None:
    """Changes the coming outcome. Raises the engine's SetupError if the act makes no sense."""
    tx.require_running()
    tx.phase.acts = [*tx.phase.acts, *dump_acts([act])]
    if tx.settles(tx.phase):
        forecast(tx)
    else:
        tx.rules.resolve(tx.rules.advance(tx.state), [], [act])
    tx.log("overruled", act=tx.narrator.act(act))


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


def _folded(text: str) -> str:
    return text.lower().replace("ё", "е")


def _any_form(name: str) -> str:
    """Each word of the name, with any case ending."""
    stems = (
        re.sub(r"(?<=\w{3})(?:[аяыи][яй]|[аяьйоеыи])$", "", word)
        for word in re.findall(r"\w+", _folded(name))
    )
    return r"\W+".join(rf"\b{stem}{CASE_ENDING}\b" for stem in stems) or r"(?!)"
