"""A phase in progress. Abilities only write into it, so all of them happen at once."""

from collections.abc import Mapping, Sequence

from engine.draft import Move, OutcomeDraft
from engine.events import MASTER, only
from engine.orders import REVIVE, Act, ActKind
from engine.rules import Setting
from engine.spirits.events import HpChanged, HpShifted, LeaderFell, Learned
from engine.spirits.state import LEADER, LEADER_HP, WARRIOR, Seal, SpiritsState

DIED = "died"
SET_HP = ActKind("set_hp", value="number")


class PhaseSum(OutcomeDraft[SpiritsState]):
    def __init__(self, state: SpiritsState, house: Mapping[str, Setting], full_hp: Mapping[str, int]) -> None:
        super().__init__(state)
        self.house = house
        self.full_hp = full_hp  # The figure of each non-leader's role.
        self.new_hp = dict(state.hp)
        self.shields: dict[str, int] = {}
        self.seals: list[Seal] = []
        self.shifts: dict[str, HpShifted] = {}  # Dropped where the master's ruling replaces the sum.
        self._changes: dict[str, list[tuple[int, str, str]]] = {}
        self._revived: set[str] = set()

    def hp(self, seat: str) -> int:
        """As it stood when the phase started."""
        return self.state.hp.get(seat, LEADER_HP)

    def living(self, *sides: str) -> list[str]:
        return [seat for seat in self.state.alive if self.state.cards[seat].side in sides]

    def damage(self, move: Move, seat: str, amount: int) -> None:
        self.heal(move, seat, -amount)

    def heal(self, move: Move, seat: str, amount: int) -> None:
        if amount:
            self._changes.setdefault(seat, []).append((amount, move.action, move.actor))

    def tell(self, move: Move, question: str, answer: bool | int) -> None:
        self.results.append(Learned(only(move.actor), question, move.target, answer))

    def sum_up(self, seat: str, armour: int) -> None:
        changes = self._changes.get(seat, ())
        damage = -sum(amount for amount, _, _ in changes if amount < 0)
        shielded = min(damage, self.shields.get(seat, 0))
        armoured = min(damage - shielded, armour)
        hp = self.hp(seat) + sum(amount for amount, _, _ in changes) + shielded + armoured
        capped = max(0, hp - self.full_hp[seat]) if self.house["hp_cap"] == "initial" else 0
        self.account.append(
            HpChanged(MASTER, seat, self.hp(seat), tuple(changes), shielded, armoured, capped, hp - capped)
        )
        self.new_hp[seat] = hp - capped
        if changes or capped:
            healing = sum(amount for amount, _, _ in changes if amount > 0)
            self.shifts[seat] = HpShifted(only(seat), damage, healing, shielded + armoured, capped)
        if hp <= 0:
            self.leave(seat, DIED)

    def overrule(self, act: Act) -> None:
        super().overrule(act)
        seat = act.seat or ""
        if act.kind == REVIVE:
            self._revived.add(seat)
            if seat in self.new_hp and self.new_hp[seat] <= 0:
                self.new_hp[seat] = self.hp(seat) or self.full_hp[seat]
                self.shifts.pop(seat, None)
        elif act.kind == SET_HP.key:
            self.shifts.pop(seat, None)
            self.new_hp[seat] = int(act.value or 0)
            if self.new_hp[seat] == 0:
                self.leave(seat, DIED)
            elif self.left.get(seat) == DIED:
                del self.left[seat]

    def fell_leaders(self) -> None:
        """A leader leaves with his side's last warrior, unless the master keeps him in."""
        cards = self.state.cards
        bereft = self._warriors_sides(list(self.left)) - self._warriors_sides(self.survivors())
        for seat in self.survivors():
            if cards[seat].role == LEADER and cards[seat].side in bereft and seat not in self._revived:
                self.leave(seat, DIED)
                self.account.append(LeaderFell(MASTER, seat))

    def _warriors_sides(self, seats: Sequence[str]) -> set[str]:
        return {self.state.cards[seat].side for seat in seats if self.state.cards[seat].role == WARRIOR}
