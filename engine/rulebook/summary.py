"""An outcome as the plain data of one entry in a scenario's answer."""

from typing import Any

from engine.events import EVERYONE, Removed
from engine.rulebook.account import RoleChanged
from engine.rulebook.events import Hanged, Killed, LearnResult
from engine.rulebook.state import RulebookState
from engine.rules import Resolution


def summary(outcome: Resolution[RulebookState]) -> dict[str, Any]:
    state, events = outcome.state, outcome.events
    hanged = [event.seat for event in events if isinstance(event, Hanged)]
    first_roles = {event.seat: event.before for event in reversed(events) if isinstance(event, RoleChanged)}
    return {
        "hanged": hanged if len(hanged) > 1 else next(iter(hanged), None),
        "killed": [event.seat for event in events if isinstance(event, Killed)],
        "removed": [event.seat for event in events if isinstance(event, Removed)],
        "results": [
            [
                reader,
                event.what,
                *event.reached,
                list(event.answer) if isinstance(event.answer, tuple) else event.answer,
            ]
            for event in events
            if isinstance(event, LearnResult)
            for reader in (state.alive if event.audience == EVERYONE else (event.audience.name,))
        ],
        "became": [
            [seat, card.role]
            for seat, card in state.cards.items()
            if first_roles.get(seat, card.role) != card.role
        ],
        "also_won": list(state.also_won),
    }
