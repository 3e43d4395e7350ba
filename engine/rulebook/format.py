"""A rulebook, key by key. An effect's own keys are declared in its file under `effects/`."""
# ruff: noqa: RUF009  (`declare` returns a dataclass field.)

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from engine.orders import PhaseKind
from engine.rulebook.effect import KINDS_OF_KILL, Effect
from engine.rulebook.keys import (
    A_ROLE,
    A_SIDE,
    AN_ABILITY,
    NAME,
    PARAGRAPHS,
    WORDS,
    AnswersValue,
    ChoiceValue,
    Count,
    CountValue,
    EffectValue,
    EntriesValue,
    GroupValue,
    ListValue,
    ReferenceValue,
    StepsValue,
    TextValue,
    declare,
    list_of,
    number,
    one_of,
)

MOST_SIDES = 30
MOST_ROLES = 200
MOST_ABILITIES = 300
MOST_EXTRA_EFFECTS = 10

_SO_MANY_OR_ALWAYS = ChoiceValue(("always",), least=0)


@dataclass(frozen=True, kw_only=True)
class Side:
    key: str
    name: str = declare(NAME, "")
    member: str | None = declare(NAME, None)  # What one of its players is called.
    wins: str = one_of("last", "parity", "never")
    knows_team: bool = one_of(False, True)
    abilities: tuple[str, ...] = list_of(AN_ABILITY)
    words: tuple[str, ...] = declare(WORDS, (), rare=True)
    must_act: bool = one_of(False, True, rare=True)  # With no team order, every member gets a miss.
    performer_keeps_order: bool = one_of(True, False, rare=True)
    # How many of the players whose role has no side are dealt to this one.
    count: Count | None = declare(CountValue(), None, rare=True)


@dataclass(frozen=True, kw_only=True)
class Becoming:
    """A change of role that comes by itself, as soon as either condition is met."""

    role: tuple[str, ...] = declare(ListValue(A_ROLE))  # Of several, one by lot.
    night: int | None = number(None, 1)  # He has the new role when this night falls.
    when_gone: tuple[str, ...] = list_of(A_ROLE)  # No living player holds any of these.


@dataclass(frozen=True, kw_only=True)
class Role:
    key: str
    name: str = declare(NAME, "")
    side: str | None = declare(A_SIDE, None)  # With none, its holder is dealt a side apart.
    count: Count = declare(CountValue(), 0)
    abilities: tuple[str, ...] = list_of(AN_ABILITY)
    description: str | None = declare(PARAGRAPHS, None, rare=True)
    vote_weight: int = number(1, rare=True)
    looks_like: str | None = declare(A_ROLE, None, rare=True)
    succeeds: str | None = declare(A_ROLE, None, rare=True)
    knows: tuple[str, ...] = list_of(A_ROLE, rare=True)
    in_team: bool = one_of(True, False, rare=True)  # If not, he only wins with his side.
    room: bool = one_of(False, True, rare=True)  # Its holders know each other and share a room.
    armour: int | str | None = declare(_SO_MANY_OR_ALWAYS, None, rare=True)
    armour_against: tuple[str, ...] = list_of(KINDS_OF_KILL, rare=True)  # Empty: every kind.
    armour_blockable: bool = one_of(False, True, rare=True)  # While he is blocked it is spent in vain.
    immune: tuple[str, ...] = list_of(KINDS_OF_KILL, rare=True)
    luck: int = number(0, 0, 100, rare=True)  # His chance to survive a kill, in percent.
    pardons: int | str | None = declare(_SO_MANY_OR_ALWAYS, None, rare=True)
    revealed: tuple[str, ...] = list_of(ChoiceValue(("start", "pardoned", "attacked")), rare=True)
    takes_killer: bool = one_of(False, True, rare=True)
    bequeaths: str | None = declare(AN_ABILITY, None, rare=True)  # On his death, to a teammate for a night.
    inherits: bool = one_of(False, True, rare=True)  # Takes over from the first of his side to leave.
    becomes: Becoming | None = declare(GroupValue(Becoming), None, rare=True)
    goal: str | None = declare(ChoiceValue(("hanged", "killed", "survives")), None, rare=True)
    steals_win: bool = one_of(False, True, rare=True)  # If he lives to the end, his side wins instead.


@dataclass(frozen=True, kw_only=True)
class Ability:
    key: str
    name: str = declare(NAME, "")
    do: Effect = declare(EffectValue())
    self_: bool | str = one_of(True, False, "once")
    repeat: str = one_of("any", "not_running", "never")
    charges: int | None = number(None)
    words: tuple[str, ...] = declare(WORDS, ())
    also: tuple[Effect, ...] = declare(ListValue(EffectValue(), MOST_EXTRA_EFFECTS), (), rare=True)
    when: str = one_of("night", "hanged", "day", rare=True)
    nights: str = one_of("all", "odd", "even", rare=True)
    from_night: int = number(1, 1, rare=True)
    until_night: int | None = number(None, 1, rare=True)
    mandatory: bool = one_of(False, True, rare=True)
    extra: bool = one_of(False, True, rare=True)  # It is given besides the holder's usual order.
    public: bool = one_of(False, True, rare=True)  # Everyone learns who used it, and on whom.
    unseen: bool = one_of(False, True, rare=True)  # No `learn` about visits sees it.
    by: str = declare(ReferenceValue("roles", ("team", "named")), "team", rare=True)
    dead: bool = one_of(False, True, rare=True, shown_if=("do", "learn"))
    description: str | None = declare(PARAGRAPHS, None, rare=True)
    answers: Mapping[str, str] | None = declare(AnswersValue(), None, rare=True)

    @cached_property
    def effects(self) -> tuple[Effect, ...]:
        return (self.do, *self.also)

    @cached_property
    def phase(self) -> PhaseKind:
        return "day" if self.when == "day" else "night"

    def has(self, effect: str) -> bool:
        return any(it.key == effect for it in self.effects)


@dataclass(frozen=True, kw_only=True)
class DayRules:
    first: bool = one_of(True, False)
    pass_: str = one_of("counts", "neutral", "forbidden")
    tie: str = one_of("nobody", "all", "lot", "first")
    missed_vote: str = one_of("nothing", "strike", "own_goal")
    reveal: str = one_of("side", "role", "nothing")
    last_words: str = one_of("nobody", "hanged", "killed", "all")
    vote_changes: int | str = one_of("unlimited", least=0)
    reveal_cause: bool = one_of(False, True, rare=True)  # The kind of a kill is announced.
    majority: bool = one_of(False, True, rare=True)  # A sentence needs over half of the living's weight.
    passes: int | str = one_of("unlimited", least=0, rare=True)  # Abstentions a player a game.
    pass_from: int = number(1, 1, rare=True)  # The first day on which one may abstain.
    self_vote: str = one_of("vote", "own_goal", "strike", rare=True)
    hanging: str = one_of("dusk", "night", rare=True)  # With "night" it is the step `hanging`.
    deadline_inclusive: bool = one_of(True, False, rare=True)
    edited_vote: str = one_of("review", "void", rare=True)


@dataclass(frozen=True, kw_only=True)
class NightRules:
    order: tuple[tuple[str, ...], ...] | None = declare(StepsValue(), None)
    victims_act: bool = one_of(True, False)
    tell_blocked: bool = one_of(False, True, rare=True)
    team_decides: str = one_of("last", "majority", "all", rare=True)
    by_master: bool = one_of(False, True, rare=True)  # No morning goes out until he has seen it.


@dataclass(frozen=True, kw_only=True)
class EndRules:
    judged: str = one_of("rules", "master")
    parity: str = one_of("plain", "no_killers")  # With "no_killers", not while a rival can kill.
    last_two: str = one_of("play", "draw")  # Two rivals left alone.
    stalemate: int | str = one_of("never", least=1)  # A draw after so many rounds in which nobody left.


@dataclass(frozen=True, kw_only=True)
class RolePool:
    """Roles that are drawn by lot, each from so many copies."""

    roles: tuple[str, ...] = declare(ListValue(A_ROLE))
    draw: Count = declare(CountValue(), 1)
    copies: int = number(1, 1)
    side: str | None = declare(A_SIDE, None)  # For those of its roles that have none.


@dataclass(frozen=True, kw_only=True)
class Rulebook:
    name: str = declare(NAME, "")
    description: str | None = declare(PARAGRAPHS, None)
    credit: str | None = declare(TextValue(300), None, rare=True)
    sides: Mapping[str, Side] = declare(EntriesValue(Side, MOST_SIDES, ("draw",)))
    roles: Mapping[str, Role] = declare(EntriesValue(Role, MOST_ROLES, ("self", "named", "team", "everyone")))
    abilities: Mapping[str, Ability] = declare(
        EntriesValue(Ability, MOST_ABILITIES, ("vote", "unvote", "abstain", "pass", "no_shot")), None
    )
    pools: tuple[RolePool, ...] = declare(ListValue(GroupValue(RolePool), 20), (), rare=True)
    day: DayRules = declare(GroupValue(DayRules), DayRules())
    night: NightRules = declare(GroupValue(NightRules), NightRules())
    end: EndRules = declare(GroupValue(EndRules), EndRules())
    removal_after: int | str = one_of(2, "never", least=1)

    @cached_property
    def team_abilities(self) -> frozenset[str]:
        return frozenset(key for side in self.sides.values() for key in side.abilities)

    @cached_property
    def changes_roles(self) -> bool:
        """By itself, as opposed to through an ability."""
        return any(role.succeeds or role.inherits or role.becomes for role in self.roles.values())

    @cached_property
    def lends(self) -> bool:
        return self.has("lend") or any(role.bequeaths for role in self.roles.values())

    def has(self, effect: str) -> bool:
        return any(ability.has(effect) for ability in self.abilities.values())
