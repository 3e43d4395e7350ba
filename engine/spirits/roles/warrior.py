"""A mark by day. By night he uses a profession, and those are data: see professions.py."""

from engine.draft import Move
from engine.spirits.phase_sum import PhaseSum
from engine.spirits.role import MARK, SpiritRole
from engine.spirits.state import DARK, LIGHT, WARRIOR


class Warrior(SpiritRole):
    key = WARRIOR
    hp = 100
    actions = (MARK,)


class DarkWarrior(Warrior):
    side = DARK

    def act(self, phase_sum: PhaseSum, move: Move) -> None:
        phase_sum.damage(move, move.target, 10)


class LightWarrior(Warrior):
    side = LIGHT

    def act(self, phase_sum: PhaseSum, move: Move) -> None:
        phase_sum.heal(move, move.target, 10)
