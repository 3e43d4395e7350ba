"""Moves a ballot of the day just ended, with its whole weight."""

from engine.century.night import Night
from engine.century.role import Role, night_action
from engine.century.state import CenturyView
from engine.orders import Order, Param, Refusal


class Hypnotist(Role):
    key = "hypnotist"
    actions = (night_action("hypnotize", Param("target"), Param("second")),)
    charges = 2

    def refusal(self, view: CenturyView, order: Order) -> Refusal | None:
        voter, candidate = order.args
        if voter == candidate:
            return Refusal("ballot_to_its_owner", (voter,))
        return super().refusal(view, order)

    def act(self, night: Night) -> None:
        moves = [move for move in night.made("hypnotize") if night.reaches(move, move.target)]
        for move in moves:
            voter, candidate = move.args
            if voter not in night.ballots:
                night.failed(move, "no_ballot")
            elif not night.is_in(candidate):
                night.failed(move, "target_out")
            elif any(other.target == voter and other.args != move.args for other in moves):
                night.failed(move, "disputed")
            else:
                night.worked(move)
                night.ballots[voter].candidate = candidate
