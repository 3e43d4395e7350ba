"""The first target's ballot goes to the second, with its whole weight."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from engine.orders import SECOND, TARGET
from engine.rulebook.effect import Effect

if TYPE_CHECKING:
    from engine.rulebook.attempts import EffectAttempt
    from engine.rulebook.night import Night


@dataclass(frozen=True, kw_only=True)
class MoveBallot(Effect):
    key = "move_ballot"
    targets = (TARGET, SECOND)
    same_targets = "ballot_to_its_owner"
    needs_living_target = True

    @classmethod
    def run(cls, night: Night, attempts: Sequence[EffectAttempt[Any]]) -> None:
        moves = night.reaching(attempts)
        for move in moves:
            if move.target not in night.ballots:
                night.failed(move, "no_ballot")
            elif not night.is_in(move.second):
                night.failed(move, "target_out")
            elif any(other.target == move.target and other.second != move.second for other in moves):
                night.failed(move, "disputed")
            else:
                night.worked(move)
                night.at_step_end(night.ballots[move.target].give_to, move.second)
