"""Small tables and the case books, for the tests of the rules and their words."""

from collections.abc import Iterable, Sequence
from pathlib import Path

import yaml

from engine.events import Audience, Event
from engine.orders import EXCUSE, Act, Order, Sent
from engine.rules import AnyRules, Resolution
from engine.standing import standing
from service.rulebooks.ready import rules_for
from service.texts.narrator import Narrator

BOOKS = [
    Path(__file__).parents[1] / "cases" / f"{key}.yaml"
    for key in ("century", "spirits", "rulebooks", "beyond_core")
]
CASES = [case for book in BOOKS for case in yaml.load(book.read_bytes(), yaml.CSafeLoader)]


class Table:
    """A game in progress. Orders are written as "Sender action Name…"."""

    def __init__(self, key: str, players: dict[str, str], **scenario) -> None:
        """Each player is given as "side role profession", with as many of these as he has."""
        self.rules = rules_for(key, scenario)
        keys = ("side", "role", "profession")
        cards = {seat: dict(zip(keys, card.split(), strict=False)) for seat, card in players.items()}
        self.state = self.rules.stage({**scenario, "players": cards})
        self.events: tuple[Event, ...] = ()

    def view(self, seat: str):
        return self.rules.view(self.state, seat)

    def refusals(self, *orders: str) -> list[str]:
        return [why.code for why in standing(self.rules, self.state, _sent(orders)).refusals.values()]

    def nightfall(self) -> "Table":
        self.state = self.rules.advance(self.state)
        return self

    def play(self, *orders: str, votes: dict[str, str] | None = None, acts: Sequence[Act] = ()) -> dict:
        """Settle a round, and sum it up as a scenario would. With no `votes` there is no vote."""
        if "vote" in self.rules.actions and votes is None:
            acts = [*acts, Act(EXCUSE, value="vote")]
        ballots = _sent(f"{voter} vote {candidate}" for voter, candidate in (votes or {}).items())
        if self.state.phase.kind not in self.rules.settling:
            self.nightfall()
        stand = standing(self.rules, self.state, _sent(orders)).orders
        return self._take(self.rules.resolve(self.state, ballots + stand, acts))

    def intervene(self, kind: str, seat: str | None = None, value: str | None = None) -> dict:
        return self._take(self.rules.intervene(self.state, Act(kind, seat, value)))

    def told(self, audience: Audience) -> list[str]:
        return told(self.rules, self.events, audience)

    def _take(self, outcome: Resolution) -> dict:
        self.state, self.events = outcome.state, outcome.events
        return self.rules.summary(outcome)


def told(rules: AnyRules, events: Iterable[Event], audience: Audience) -> list[str]:
    return Narrator(rules).events([event.record() for event in events if event.audience == audience])


def _sent(orders: Iterable[str]) -> list[Sent]:
    return [Sent(sender, Order.from_list(parts)) for sender, *parts in map(str.split, orders)]
