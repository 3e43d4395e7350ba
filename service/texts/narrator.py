"""Puts a ruleset's codes into Russian. docs/extending.md lists the blocks that it looks for."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from functools import cached_property, lru_cache, partial
from itertools import groupby
from typing import Any

from engine.events import Record
from engine.orders import NAME_WINNER, Act, Action, Order, Refusal
from engine.rules import AnyRules, Setting, SetupError
from engine.state import DRAW, Card, View
from service.texts.line_up import public_line_up
from service.texts.phrasebook import phrasebook
from service.texts.render import phrase
from service.texts.stand_ins import DeclinedName, stand_ins

PLACES = ("target", "second", "performer", "recipient")  # Of the names in an order.
_SAME_VERBS = {"bodyguard": "protect", "antidote": "protect", "trap": "protect", "move_ballot": "redirect"}


class Narrator:
    """`renames` and `descriptions` are the master's own wording, by role key."""

    def __init__(
        self,
        rules: AnyRules,
        renames: Mapping[str, str] | None = None,
        descriptions: Mapping[str, str] | None = None,
    ) -> None:
        self.rules = rules
        self.renames = _filled(renames)
        self._descriptions = _filled(descriptions)
        self._words = phrasebook(rules.key, rules.book is not None)

    @cached_property
    def _context(self) -> dict[str, Any]:
        settings = _settings(self.rules)
        return {"say": self, "book": self.rules.book, "settings": settings, "house": settings["house_rules"]}

    def phrase(self, code: str, /, **facts: Any) -> str:
        """Any block of the ruleset's templates. They know this object as `say`."""
        return self._words.say(code, **self._context | facts)

    def has_words(self, code: str) -> bool:
        return code in self._words

    def optional(self, code: str, /, **facts: Any) -> str:
        return self.phrase(code, **facts) if self.has_words(code) else ""

    def title(self) -> str:
        return self.phrase("title")

    def credit(self) -> str:
        return self.phrase("credit")

    def summary(self) -> str:
        """One line, for a list of games to choose from."""
        return self.phrase("summary")

    def rules_text(self, seats: int | None = None, open_lineup: bool = True) -> str:
        """The rules for everyone to read. A heading starts with «# », and an item of a list with «- ».

        Blank lines part headings, paragraphs and lists. `seats` is None while the table's size is unknown.
        """
        book = self.rules.book
        dealt = self._sample_deal(seats) if seats and open_lineup else []
        text = self.phrase(
            "rules_text",
            seats=seats,
            open_lineup=open_lineup,
            sides=Counter(card.side for card in dealt),
            line_up=book and public_line_up(book, seats),
        )
        runs = groupby(_lines(text), key=lambda line: line.startswith("- "))
        return "\n\n".join(("\n" if listed else "\n\n").join(lines) for listed, lines in runs)

    def side(self, key: str) -> str:
        return self._of_key("side", key)

    def member(self, side: str) -> str:
        """What one player of the side is called."""
        return self._of_key("member", side)

    def role(self, key: str | None) -> str:
        return self.phrase("no_role") if key is None else self.renames.get(key) or self._of_key("role", key)

    def role_description(self, key: str) -> str:
        return self._descriptions.get(key) or self._of_key("about", key)

    def own_description(self, key: str) -> str:
        """What the master has written of a rulebook's role, in this game's settings or in the rulebook."""
        book = self.rules.book
        return self._descriptions.get(key) or (book and book.roles[key].description) or ""

    def named(self, seat: str, side: str | None, role: str | None = None) -> str:
        """A player, with as much of his card as an event makes known."""
        if role is not None:
            return f"{seat} — {self.phrase('who', side=side, role=role)}"
        return seat if side is None else f"{seat} — {self.member(side)}"

    def profession(self, key: str) -> str:
        return self.rules.actions[key].words[0]

    def identity(self, card: Card) -> str:
        return self.phrase("identity", card=card)

    def card(self, view: View) -> str:
        """Paragraphs, with a blank line between them."""
        return "\n\n".join(_lines(self.phrase("card", view=view)))

    def status(self, view: View) -> list[str]:
        if view.seat not in view.alive and not self.rules.allowed(view):
            return []
        return _lines(self._of_key("status", view.card.role, view=view), self.phrase("status", view=view))

    def examples(self, view: View, actions: Sequence[Action] | None = None) -> list[str]:
        """Each names a stranger, so none is a valid order. Actions that name nobody are left to the card."""
        names = stand_ins(view.seats)
        chosen = self.rules.repertoire(view.card) if actions is None else actions
        return [example for action in chosen for example in self.examples_of(view, action, names)]

    def examples_of(self, view: View, action: Action, names: Sequence[DeclinedName]) -> list[str]:
        """`names` has one for each of PLACES."""
        # By day «стреляю в…» and its like are votes.
        unrivalled = "day" not in action.phases and not self.is_rivalled(view, action)
        people = dict(zip("abcd", names, strict=False))
        return _lines(self._of_action("example", action, view=view, unrivalled=unrivalled, **people))

    def is_rivalled(self, view: View, action: Action) -> bool:
        """Would its effect's verb fit another ability on the same card?"""
        others = (other for other in self.rules.repertoire(view.card) if other.key != action.key)
        return any(_verbs(action) & _verbs(other) for other in others)

    def action(self, key: str) -> str:
        action = self.rules.actions.get(key)
        return self._of_action("action", action) if action else key

    def param(self, action: str | Action, key: str) -> str:
        known = self.rules.actions[action] if isinstance(action, str) else action
        return self._of_action(f"param_{key}", known) or self.phrase(f"param_{key}")

    def slot(self, key: str) -> str:
        return self._of_key("slot", key) if ":" in key else self.phrase(f"slot_{key}")

    def order(self, order: Order) -> str:
        return self.order_of(order.action, order.args)

    def order_of(self, key: str, args: Sequence[str]) -> str:
        """Copes with any order, since a refused or half-read one has to be shown too."""
        action = self.rules.actions.get(key)
        if (
            action
            and len(args) == len(action.params)
            and (own := self._of_action("order", action, args=args))
        ):
            return own
        return self.phrase("order", name=self.action(key), args=args)

    def refusal(self, refusal: Refusal) -> str:
        return self.phrase(f"refusal_{refusal.code}", names=refusal.names)

    def events(self, records: Sequence[Record]) -> list[str]:
        """A line for each record."""
        return [self.phrase(f"event_{record.kind}", **record.facts) for record in records]

    def winner(self, side_or_draw: str) -> str:
        return self.phrase("winner_draw") if side_or_draw == DRAW else self._of_key("winner", side_or_draw)

    def house_rule(self, key: str) -> tuple[str, str]:
        title, explanation = _lines(self.phrase(f"house_{key}"))
        return title, explanation

    def house_rule_choice(self, key: str, value: Setting) -> str:
        written = str(value).lower()
        if written.isdecimal():
            return self.phrase(f"choice_{key}_number", number=int(written))
        return self.phrase(f"choice_{key}_{written}")

    def act_kind(self, key: str) -> str:
        return self.phrase(f"act_{key}")

    def act_choice(self, kind: str, value: str) -> str:
        return self.phrase(f"act_choice_{kind}", value=value)

    def act(self, act: Act) -> str:
        return self.act_of(act.kind, act.seat, act.value)

    def act_of(self, kind: str, seat: str | None, value: str | None) -> str:
        if value and any(value in known.choices for known in self.rules.acts if known.key == kind):
            value = self.act_choice(kind, value)
        return self.phrase("act", name=self.act_kind(kind), seat=seat, value=value)

    def in_names(self, error: SetupError) -> SetupError:
        """The same error with Russian names in place of the keys of sides, roles and professions."""
        facts, rules = dict(error.facts), self.rules
        vocabularies: tuple[tuple[Collection[str], Callable[[str], str]], ...] = (
            (rules.sides, self.side),
            (rules.roles, self.role),
            (rules.professions, self.profession),
            ((*rules.sides, DRAW), partial(self.act_choice, NAME_WINNER)),
        )
        for keys, name in vocabularies:
            if facts.get("choices") and set(facts["choices"]) <= set(keys):
                facts["choices"] = [name(key) for key in facts["choices"]]
                break
        if facts.get("role") in rules.roles:
            facts["role"] = f"«{self.role(facts['role'])}»"
        if facts.get("other") in rules.professions:
            facts["other"] = f"«{self.profession(facts['other'])}»"
        return SetupError(error.code, error.path, **facts)

    def _sample_deal(self, seats: int) -> list[Card]:
        """Not the game's own deal, so it can tell nothing of that. Empty if the rules cannot seat so many."""
        try:
            return list(self.rules.deal([str(seat) for seat in range(seats)], 0).cards.values())
        except SetupError:
            return []

    def _of_key(self, prefix: str, key: str | None, **facts: Any) -> str:
        """The game's own block for this key, or else the one that words any rulebook's."""
        if self._words.has_own(code := f"{prefix}_{key}"):
            return self.phrase(code, **facts)
        return self.optional(f"any_{prefix}", key=key, **facts)

    def _of_action(self, prefix: str, action: Action, **facts: Any) -> str:
        """A profession has no blocks of its own, and takes its effect's."""
        if self.rules.book and (ability := self.rules.book.abilities.get(action.key)):
            return self._of_key(prefix, action.key, action=action, ability=ability, **facts)
        if action.withdraws and ":" in action.key:
            return self.optional(f"{prefix}_withdrawal", action=action, **facts)
        if action.effect:
            return self.optional(f"{prefix}_effect_{action.effect}", action=action, **facts) or self.optional(
                f"{prefix}_effect", action=action, **facts
            )
        return self.optional(f"{prefix}_{action.key}", **facts)


def setup_error(error: SetupError) -> str:
    """Names the key path, if there is one, and the cause."""
    cause = phrase("rules/setup_errors", error.code, **error.facts)
    return phrase("rules/setup_errors", "message", path=error.path, cause=cause)


@lru_cache(maxsize=64)
def _settings(rules: AnyRules) -> Mapping[str, Any]:
    """They spell out the whole rulebook, and every transaction has a narrator of its own."""
    return rules.settings()


def _verbs(action: Action) -> set[str]:
    """Effects that players call by the same verbs count as one."""
    effects = (label.partition(" ")[0] for label in (*action.effects, action.effect) if label)
    return {_SAME_VERBS.get(effect, effect) for effect in effects}


def _filled(wording: Mapping[str, str] | None) -> dict[str, str]:
    return {key: text.strip() for key, text in (wording or {}).items() if text.strip()}


def _lines(*texts: str) -> list[str]:
    return [line.strip() for text in texts for line in text.split("\n") if line.strip()]
