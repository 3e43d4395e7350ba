"""Breaks a tie. The true count is secret, so he sends his preferences every night."""

from engine.century.night import Night
from engine.century.role import Role, night_action
from engine.orders import Param


class Executioner(Role):
    key = "executioner"
    actions = (night_action("execute", Param("target", many=True)),)
    mandatory = True

    def act(self, night: Night) -> None:
        for move in night.made("execute"):
            tied = night.leading()
            pick = next((name for name in move.args if name in tied), None)
            if len(tied) < 2:
                night.failed(move, "no_tie")
            elif pick is None:
                night.failed(move, "not_in_tie")
            elif night.reaches(move, pick):
                night.worked(move._replace(args=(pick,)))
                night.picks.append(pick)
