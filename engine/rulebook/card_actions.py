"""The actions that a rulebook gives, and which of them go with each card."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple

from engine.orders import ABSTAIN, OWN, PERFORMER, RECIPIENT, SECOND, UNVOTE, VOTE, Action, Param, Slot
from engine.rulebook.effect import Effect
from engine.rulebook.effects.kill import Kill
from engine.rulebook.effects.learn import Learn
from engine.rulebook.format import Ability, Role, Rulebook, Side
from engine.rulebook.state import UNUSED, AbilityRecord
from engine.state import Card

PASS = Action("pass", OWN, ("night",), withdraws=True)
NO_SHOT = "no_shot"
TEAM = "team"
NO_ROLE = Role(key="")


@dataclass(frozen=True, slots=True)
class OrderShape:
    """An ability as an order: which of its names stands for what."""

    ability: Ability
    action: Action
    of_team: bool
    names_performer: bool
    names_recipient: bool
    may_name_self: bool | str
    may_tell_self: bool
    raises_dead: bool
    two_targets: bool
    targets: slice  # Of an order's arguments.


@dataclass(frozen=True, slots=True)
class CardRules:
    """What the rulebook gives the holder of one card."""

    role: Role
    side: Side
    actions: Mapping[str, Action]
    mandatory: tuple[OrderShape, ...]  # With his team's abilities, if it must act.
    charged: tuple[Ability, ...]
    doses: tuple[str, ...]  # His abilities with a delayed kill.
    names_performers: bool
    can_kill: bool
    acts_when_hanged: bool

    def charges(self, records: Mapping[str, AbilityRecord]) -> dict[str, int]:
        """How many are left, by ability."""
        return {it.key: (it.charges or 0) - records.get(it.key, UNUSED).made for it in self.charged}


class SeatRules(NamedTuple):
    """The rules of a card, and whom they make known to its holder at this table."""

    card_rules: CardRules
    partners: tuple[str, ...]
    room: str | None
    roommates: tuple[str, ...]
    performers: tuple[str, ...]


class CardIndex:
    """A rulebook's actions, roles and teams, looked up by card."""

    def __init__(self, book: Rulebook) -> None:
        self._book = book
        self._held = {key for role in book.roles.values() for key in role.abilities}
        self._outside_teams = {role.key for role in book.roles.values() if not role.in_team}
        self._by_card: dict[tuple[str, str | None, tuple[str, ...]], CardRules] = {}
        self._seating: tuple[Mapping[str, Card], dict[str, SeatRules]] = ({}, {})
        self.shapes = {key: self._shape(ability) for key, ability in book.abilities.items()}
        self._withdrawals = {OWN.key: PASS} | {
            shape.action.slot.key: _withdrawal(shape) for shape in self.shapes.values()
        }
        own = [shape.action for shape in self.shapes.values() if not shape.of_team]
        team_actions = [shape.action for shape in self.shapes.values() if shape.of_team]
        actions = (
            VOTE,
            ABSTAIN,
            UNVOTE,
            *own,
            self._withdrawals[OWN.key],
            *team_actions,
            *self._withdrawals.values(),
        )
        self.actions = {action.key: action for action in actions}

    def of(self, card: Card) -> CardRules:
        holder = (card.side, card.role, card.lent)
        if (card_rules := self._by_card.get(holder)) is None:
            card_rules = self._by_card[holder] = self._card_rules(card)
        return card_rules

    def seating(self, cards: Mapping[str, Card]) -> Mapping[str, SeatRules]:
        """Cards seldom change, so the last answer is kept."""
        known, seating = self._seating
        if known is not cards:
            seating = {seat: self._seated(cards, seat) for seat in cards}
            self._seating = cards, seating
        return seating

    def role(self, card: Card) -> Role:
        return self._book.roles[card.role] if card.role else NO_ROLE

    def team(self, cards: Mapping[str, Card], side: str) -> tuple[str, ...]:
        """In seat order, the dead too."""
        apart = self._outside_teams
        return tuple([seat for seat, card in cards.items() if card.side == side and card.role not in apart])

    def team_of(self, cards: Mapping[str, Card], seat: str) -> tuple[str, ...]:
        return self.team(cards, cards[seat].side) if self.role(cards[seat]).in_team else (seat,)

    def partners(self, cards: Mapping[str, Card], seat: str) -> tuple[str, ...]:
        if not self._book.sides[cards[seat].side].knows_team:
            return ()
        return tuple([other for other in self.team_of(cards, seat) if other != seat])

    def _seated(self, cards: Mapping[str, Card], seat: str) -> SeatRules:
        """A seat has one room at most, and his team's comes first."""
        card, partners = cards[seat], self.partners(cards, seat)
        card_rules, room, roommates = self.of(card), card.side, partners
        if card_rules.role.room and not partners:
            alike = (other for other in cards if other != seat and cards[other].role == card.role)
            room, roommates = f"role:{card.role}", tuple(it for it in alike if not self.partners(cards, it))
        performers = self.team_of(cards, seat) if card_rules.names_performers else ()
        return SeatRules(card_rules, partners, room if roommates else None, roommates, performers)

    def _shape(self, ability: Ability) -> OrderShape:
        book, of_team = self._book, ability.key in self._book.team_abilities
        learn = next((effect for effect in ability.effects if isinstance(effect, Learn)), None)
        names_performer = of_team and ability.by == "named"
        names_recipient = learn is not None and "named" in learn.tell
        params = (*[PERFORMER] * names_performer, *_targets(ability), *[RECIPIENT] * names_recipient)
        sides = [side for side in book.sides.values() if ability.key in side.abilities]
        action = Action(
            ability.key,
            self._slot(ability, of_team, collects=any(param.text for param in params)),
            (ability.phase,),
            params,
            in_thread=ability.public and ability.phase == "day",
            words=(ability.name, *ability.words),
            effects=tuple(_label(ability, effect) for effect in ability.effects),
            holders=tuple(role.name for role in book.roles.values() if ability.key in role.abilities),
            team=tuple(
                dict.fromkeys(w for side in sides for w in (side.name, side.member, *side.words) if w)
            ),
        )
        may_name_self = of_team or (ability.self_ if not ability.has("bodyguard") else False)
        may_tell_self = learn is None or learn.to_self
        return OrderShape(
            ability,
            action,
            of_team,
            names_performer,
            names_recipient,
            may_name_self,
            may_tell_self,
            ability.has("revive"),
            SECOND in params,
            slice(0) if action.free_text else slice(int(names_performer), -1 if names_recipient else None),
        )

    def _slot(self, ability: Ability, of_team: bool, collects: bool) -> Slot:
        # An ability that is only ever lent must not cost the borrower his own order.
        apart = ability.extra or ability.phase == "day" or not (of_team or ability.key in self._held)
        # Letters pile up, so they cannot share a slot with orders that replace each other.
        apart |= collects and any(it.do.params != ability.do.params for it in self._book.abilities.values())
        key = (TEAM if of_team else OWN.key) + (f":{ability.key}" if apart else "")
        shared = of_team and self._book.night.team_decides == "last"
        return OWN if key == OWN.key and not collects else Slot(key, shared=shared, collects=collects)

    def _card_rules(self, card: Card) -> CardRules:
        role, side = self.role(card), self._book.sides[card.side]
        own = [self.shapes[key] for key in dict.fromkeys((*role.abilities, *card.lent))]
        team = [self.shapes[key] for key in side.abilities if role.in_team]
        mandatory = [
            shape for shape in own if shape.ability.mandatory and shape.ability.key in role.abilities
        ]
        if side.must_act:
            mandatory += [shape for shape in team if shape.action.slot.key == TEAM]
        bound = {shape.action.slot.key for shape in mandatory}
        actions = [VOTE, ABSTAIN, UNVOTE]
        for shapes, slots in ((own, [OWN.key]), (team, [])):
            actions += [shape.action for shape in shapes]
            slots += [shape.action.slot.key for shape in shapes]
            actions += [self._withdrawals[slot] for slot in slots if slot not in bound]
        abilities = [shape.ability for shape in (*own, *team)]
        kills = [(it.key, effect) for it in abilities for effect in it.effects if isinstance(effect, Kill)]
        return CardRules(
            role,
            side,
            actions={action.key: action for action in actions},
            mandatory=tuple(mandatory),
            charged=tuple(ability for ability in abilities if ability.charges is not None),
            doses=tuple(key for key, kill in kills if kill.delay),
            names_performers=any(shape.names_performer for shape in team),
            can_kill=any(kill.aim == "target" for _, kill in kills)
            or any(it.has("ignite") for it in abilities),
            acts_when_hanged=any(shape.ability.when == "hanged" for shape in own),
        )


def _targets(ability: Ability) -> tuple[Param, ...]:
    only_on_self = all(effect.aim == "self" and effect.only_if is None for effect in ability.effects)
    return () if only_on_self else ability.do.params


def _label(ability: Ability, effect: Effect) -> str:
    variant = "hanged" if isinstance(effect, Kill) and ability.when == "hanged" else effect.variant
    return f"{effect.key} {variant}" if variant else effect.key


def _withdrawal(shape: OrderShape) -> Action:
    """`pass` or `no_shot`, and for an ability with a slot of its own, "pass:" and its key."""
    action = shape.action
    _, colon, ability = action.slot.key.partition(":")
    key = (NO_SHOT if shape.of_team else PASS.key) + colon + ability
    team = action.team if ability else ()
    return Action(key, action.slot, action.phases, withdraws=True, in_thread=action.in_thread, team=team)
