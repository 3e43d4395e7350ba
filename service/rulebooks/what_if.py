"""One made-up round of a rulebook, at a table where every role has a holder."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import count

from engine.orders import EXCUSE, VOTE, Act, Order, Refusal, Sent
from engine.rules import AnyRules, SetupError
from engine.standing import standing
from engine.state import Card, PhaseId, State
from service.texts.narrator import Narrator
from service.texts.render import render


@dataclass(frozen=True)
class ToldPhase:
    kind: str
    refused: list[str]
    steps: list[str]
    news: list[str]
    results: list[tuple[str, str]]  # Who is told what in private.
    winner: str | None


def sample_table(rules: AnyRules, seats: int) -> State:
    """A deal to so many players, and one more player for each role that it leaves out."""
    try:
        cards: list[Card] = list(rules.deal([str(seat) for seat in range(seats)], 0).cards.values())
    except SetupError:
        cards = []
    for card in rules.cards:
        if card.role and all(card.role != held.role for held in cards):
            cards.append(card)
    cards.sort(key=lambda card: (rules.sides.index(card.side), rules.roles.index(card.role or "")))
    first_names = render("rules/sample_names.j2").split()
    names = (f"{name} {turn}" if turn > 1 else name for turn in count(1) for name in first_names)
    players = {name: {"side": card.side, "role": card.role} for card, name in zip(cards, names, strict=False)}
    state: State = rules.stage({"players": players})
    return state


def what_if(
    narrator: Narrator, table: State, orders: Sequence[Sent], condemned: str | None, number: int, seed: int
) -> list[ToldPhase]:
    """Everyone votes against `condemned`, if there is one. Nobody is punished for staying idle."""
    rules, told = narrator.rules, []
    excuses = [Act(EXCUSE, value=slot) for kind in rules.acts if kind.key == EXCUSE for slot in kind.choices]
    by_day = [
        Sent(seat, Order(VOTE.key, (condemned,))) for seat in table.alive if condemned and seat != condemned
    ]
    by_day += [sent for sent in orders if "day" in rules.actions[sent.order.action].phases]
    state, waiting, refused = replace(table, phase=PhaseId("day", number)), list[Sent](), list[str]()
    for sent in (by_day, [it for it in orders if it not in by_day]):
        stand, kind = standing(rules, state, sent), state.phase.kind
        waiting += stand.orders
        refused += [_refused(narrator, sent[place], why) for place, why in stand.refusals.items()]
        if kind == "day" and not (sent and kind in rules.settling):
            state = rules.advance(state)
            continue
        outcome = rules.resolve(state, waiting, excuses, seed)
        records = [event.record() for event in outcome.events if event.kind != "overruled"]
        lines = list(zip((it.audience for it in records), narrator.events(records), strict=True))
        state, waiting = outcome.state, []
        told.append(
            ToldPhase(
                kind,
                refused,
                steps=[line for audience, line in lines if audience.scope == "master"],
                news=[line for audience, line in lines if audience.scope == "everyone"],
                results=[(audience.name, line) for audience, line in lines if audience.name],
                winner=state.winner and narrator.winner(state.winner),
            )
        )
        refused = []
        if state.winner:
            break
    return told


def _refused(narrator: Narrator, sent: Sent, why: Refusal) -> str:
    return f"{sent.sender} — {narrator.order(sent.order)}. {narrator.refusal(why)}"
