"""The stored form of the facts that every state has. Later releases must still open it."""

from collections.abc import Mapping
from typing import Any

from engine.rules import SetupError
from engine.state import Card, PhaseId, State

FORMAT = 2


def dump_common(state: State) -> dict[str, Any]:
    return {
        "format": FORMAT,
        "phase": [state.phase.kind, state.phase.number],
        # A list, because a database may not keep the order of an object's keys.
        "cards": [
            {
                "seat": seat,
                "side": card.side,
                "role": card.role,
                "professions": list(card.professions),
                "lent": list(card.lent),
            }
            for seat, card in state.cards.items()
        ],
        "alive": list(state.alive),
        "winner": state.winner,
        "also_won": list(state.also_won),
        "last_words": list(state.last_words),
    }


def load_common(stored: Mapping[str, Any]) -> dict[str, Any]:
    """The keyword arguments of State."""
    if stored["format"] > FORMAT:
        raise SetupError("newer_format")
    return {
        "phase": PhaseId(*stored["phase"]),
        "cards": {
            card["seat"]: Card(card["side"], card["role"], tuple(card["professions"]), tuple(card["lent"]))
            for card in stored["cards"]
        },
        "alive": tuple(stored["alive"]),
        "winner": stored["winner"],
        "also_won": tuple(stored["also_won"]),
        "last_words": tuple(stored["last_words"]),
    }
