"""Who holds which card after a phase: conversions, successions, and the changes that come by themselves."""

from typing import Literal

from engine.events import MASTER, Event, only
from engine.rulebook.account import RoleChanged
from engine.rulebook.events import AbilityLent, NewRole, TeamChanged
from engine.rulebook.marks import CONVERSIONS, LOANS
from engine.rulebook.night import Night
from engine.rulebook.state import HANGED, KILLED, Records
from engine.state import Card

Change = Literal["converted", "succeeded", "inherited", "became", "master"]


class RoleChanges:
    def __init__(self, night: Night, records: Records) -> None:
        self._night, self._roles, self._records = night, night.book.roles, records
        self.cards = night.state.cards
        self.held = night.state.held
        self._changed: set[str] = set()

    def give(self, seat: str, role: str, how: Change) -> None:
        """A new role brings its side, and a fresh record, armour and pardons."""
        night, card = self._night, self.cards[seat]
        if card.role == role:
            return
        night.account.append(RoleChanged(MASTER, seat, card.role, role, how))
        self.cards = {**self.cards, seat: Card(self._roles[role].side or card.side, role, lent=card.lent)}
        self.held += (role,) * (role not in self.held)
        self._changed.add(seat)
        self._records.pop(seat, None)
        night.armour_used.pop(seat, None)
        night.pardons_used.pop(seat, None)

    def settle(self, alive: tuple[str, ...]) -> None:
        night = self._night
        for seat, conversions in night.marks[CONVERSIONS].items():
            if len({attempt.effect.to for attempt in conversions}) > 1:
                for attempt in conversions:
                    night.failed(attempt, "disputed")
            elif seat in alive:
                self.give(seat, conversions[0].effect.to, "converted")
        if night.book.changes_roles:
            self._succeed(alive)
            self._inherit(alive)
            self._become(alive)
            self._succeed(alive)

    def lend(self, alive: tuple[str, ...]) -> list[Event]:
        """A loan lasts until the next morning."""
        night = self._night
        if not night.book.lends:
            return []
        loans = {seat: list(keys) for seat, keys in night.marks[LOANS].items() if seat in alive}
        for seat, cause in night.left.items():
            if (bequest := night.role(seat).bequeaths) and cause in (HANGED, KILLED):
                heirs = [
                    heir for heir in night.index.team(self.cards, self.cards[seat].side) if heir in alive
                ]
                for heir in heirs[:1]:
                    loans.setdefault(heir, []).append(bequest)
        for seat, card in self.cards.items():
            if card.lent or seat in loans:
                lent = tuple(sorted({*(card.lent if night.by_day else ()), *loans.get(seat, ())}))
                self.cards = {**self.cards, seat: Card(card.side, card.role, lent=lent)}
        return [AbilityLent(only(seat), key) for seat, keys in loans.items() for key in sorted(set(keys))]

    def notices(self, alive: tuple[str, ...]) -> list[Event]:
        if not self._changed:
            return []
        index, before = self._night.index, self._night.state.cards
        notices: list[Event] = []
        for seat in alive:
            card, partners = self.cards[seat], index.partners(self.cards, seat)
            if seat in self._changed and card.role:
                notices.append(NewRole(only(seat), card.role, card.side, partners))
            elif partners != (old := index.partners(before, seat)):
                joined = tuple(name for name in partners if name not in old)
                notices.append(
                    TeamChanged(only(seat), joined, tuple(name for name in old if name not in partners))
                )
        return notices

    def _succeed(self, alive: tuple[str, ...]) -> None:
        while True:
            ever = {*self._night.state.dealt.values(), *self.held}
            vacant = ever - {self.cards[seat].role for seat in alive}
            heirs: dict[str, str] = {}
            for seat in alive:
                if (role := self._night.index.role(self.cards[seat]).succeeds) and role in vacant:
                    heirs.setdefault(role, seat)
            if not heirs:
                return
            for role, seat in heirs.items():
                self.give(seat, role, "succeeded")

    def _inherit(self, alive: tuple[str, ...]) -> None:
        """He takes the role as its holder left it, with the charges and armour that remain."""
        night, index = self._night, self._night.index
        for gone in (seat for seat in self.cards if seat in night.left and night.role(seat).abilities):
            card = self.cards[gone]
            heirs = [
                s for s in alive if self.cards[s].side == card.side and index.role(self.cards[s]).inherits
            ]
            if heirs and card.role:
                self.give(heirs[0], card.role, "inherited")
                self._records[heirs[0]] = dict(self._records.get(gone, {}))
                night.armour_used[heirs[0]] = night.armour_used.get(gone, 0)

    def _become(self, alive: tuple[str, ...]) -> None:
        night = self._night
        next_night = night.state.phase.number + (not night.by_day)
        held = {self.cards[seat].role for seat in alive}
        for seat in alive:
            if becomes := night.index.role(self.cards[seat]).becomes:
                # As late as may be: at that night's dusk, or in the morning before it if there is no dusk.
                in_time = becomes.night and next_night >= becomes.night + (not night.counts_votes)
                if in_time or (becomes.when_gone and held.isdisjoint(becomes.when_gone)):
                    self.give(seat, night.lot("becomes", seat).choice(becomes.role), "became")
