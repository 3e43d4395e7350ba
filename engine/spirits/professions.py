"""A warrior's night ability, as the master defines it in the game file."""

from collections.abc import Collection
from dataclasses import asdict, dataclass
from typing import Any

from engine.draft import Move
from engine.events import MASTER
from engine.orders import OWN, TARGET, Action, Order, Refusal
from engine.rules import SetupError, Trait
from engine.settings import Path, choice, mapping, sequence, text, whole_number
from engine.spirits.events import ResultWanted
from engine.spirits.phase_sum import PhaseSum
from engine.spirits.roles.leader import LEADER_ABILITIES
from engine.spirits.starter import STARTER
from engine.spirits.state import Seal, SpiritsView

ABILITIES = tuple(ability for of_side in LEADER_ABILITIES.values() for ability in of_side)
TERMS = ("day", "game")
AMOUNT = Trait("amount")
PASSIVE = (Trait("extra_hp"), Trait("armour"))
EFFECTS = {
    "damage": (AMOUNT, *PASSIVE),
    "heal": (AMOUNT, *PASSIVE),
    "shield": (AMOUNT, *PASSIVE),
    "inspect_hp": PASSIVE,
    "seal": (Trait("ability", (None, *ABILITIES)), Trait("lasts", TERMS), *PASSIVE),
    "manual": PASSIVE,
}


@dataclass(frozen=True, slots=True)
class Profession:
    name: str
    effect: str
    amount: int
    ability: str | None  # The one that a seal takes; None for all.
    lasts: str
    extra_hp: int
    armour: int
    words: tuple[str, ...]
    description: str | None

    def action(self, key: str) -> Action:
        return Action(key, OWN, ("night",), (TARGET,), effect=self.effect, words=(self.name, *self.words))

    def as_written(self) -> dict[str, Any]:
        facts = asdict(self) | {"words": list(self.words)}
        return {key: facts[key] for key in _keys(self.effect)}

    def refusal(self, view: SpiritsView, order: Order) -> Refusal | None:
        if self.effect == "seal" and view.leaders.get(order.args[0]) in (None, view.card.side):
            return Refusal("seal_needs_enemy_leader")
        return None

    def act(self, phase_sum: PhaseSum, move: Move) -> None:
        target = move.target
        if self.effect == "damage":
            phase_sum.damage(move, target, self.amount)
        elif self.effect == "heal":
            phase_sum.heal(move, target, self.amount)
        elif self.effect == "shield":
            phase_sum.shields[target] = phase_sum.shields.get(target, 0) + self.amount
        elif self.effect == "inspect_hp":
            phase_sum.tell(move, "hp", phase_sum.hp(target))
        elif self.effect == "seal":
            phase_sum.seals += [
                Seal(target, ability, self.lasts == "game")
                for ability in LEADER_ABILITIES[phase_sum.state.cards[target].side]
                if self.ability in (None, ability)
            ]
        else:
            phase_sum.account.append(ResultWanted(MASTER, move.actor, move.action, target))


def read_professions(written: Any, reserved: Collection[str]) -> dict[str, Profession]:
    """`reserved` are the built-in actions: a profession's key is the key of its order too."""
    entries = STARTER if written is None else mapping(written, ("professions",))
    if not entries:
        raise SetupError("no_professions", ("professions",))
    professions: dict[str, Profession] = {}
    meanings: dict[str, str] = {}
    for written_key, entry in entries.items():
        key = text(written_key, ("professions", str(written_key)))
        path = ("professions", key)
        if key in reserved:
            raise SetupError("reserved_profession", path)
        profession = professions[key] = _read(key, entry, path)
        for word in (profession.name, *profession.words):
            if (other := meanings.setdefault(word.casefold(), key)) != key:
                raise SetupError("shared_word", path, word=word, other=other)
    return professions


def _keys(effect: str) -> tuple[str, ...]:
    return ("name", "effect", *(trait.key for trait in EFFECTS[effect]), "words", "description")


def _read(key: str, written: Any, path: Path) -> Profession:
    effect = choice(mapping(written, path).get("effect"), (*path, "effect"), EFFECTS)
    entry = mapping(written, path, _keys(effect))
    given = {name: value for name, value in entry.items() if value is not None}
    if "name" not in given and STARTER.get(key, {}).get("effect") == effect:
        # A starter profession with other figures still answers to its usual names.
        given = {"name": STARTER[key]["name"], "words": STARTER[key]["words"]} | given
    words = given.get("words")
    words = words.split(",") if isinstance(words, str) else sequence(words, (*path, "words"))
    needs_amount = AMOUNT in EFFECTS[effect]
    return Profession(
        name=text(given.get("name", key), (*path, "name")),
        effect=effect,
        amount=whole_number(given.get("amount"), (*path, "amount")) if needs_amount else 0,
        ability=choice(given["ability"], (*path, "ability"), ABILITIES) if "ability" in given else None,
        lasts=choice(given.get("lasts", "day"), (*path, "lasts"), TERMS),
        extra_hp=whole_number(given.get("extra_hp", 0), (*path, "extra_hp")),
        armour=whole_number(given.get("armour", 0), (*path, "armour")),
        words=tuple(text(word, (*path, "words", index)) for index, word in enumerate(words)),
        description=text(given["description"], (*path, "description")) if "description" in given else None,
    )
