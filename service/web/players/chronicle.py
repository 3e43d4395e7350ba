"""A finished game with nothing hidden: the cards, and every round as its stored outcome tells it."""

from dataclasses import dataclass

from engine.events import EVERYONE, MASTER
from engine.rulebook.events import ChargesLeft
from engine.state import Card
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.forecast import told_to
from service.play.flow.tally import tally
from service.store.json_columns import load_records
from service.store.models import GameStatus, Phase
from service.web.players.vote_diagram import VoteDiagram, vote_diagram


@dataclass(frozen=True)
class ChronicleRound:
    titles: list[str]
    story: str
    news: list[str]
    account: list[str]
    results: list[tuple[str, str]]  # Who was told what in private.
    diagrams: list[VoteDiagram]


@dataclass(frozen=True)
class Chronicle:
    winner: str | None
    also_won: tuple[str, ...]
    cards: dict[str, Card]
    dealt: dict[str, Card]  # The first cards of those whose role has changed since.
    people: dict[str, str]  # Who was behind each clone, if the master chose to tell.
    rounds: list[ChronicleRound]


def chronicle(tx: GameTransaction) -> Chronicle:
    if tx.game.status != GameStatus.FINISHED:
        raise ValueError("the game still has secrets")
    state, rounds, phases = tx.state, [], []
    for phase in tx.game.phases:
        phases.append(phase)
        if phase.outcome or phase is tx.phase:
            rounds.append(_round(tx, phases))
            phases = []
    people = {seat.name: seat.note for seat in tx.game.seats if seat.note and tx.options.reveal_clones}
    opening = tx.load(tx.game.phases[0].state).cards if tx.game.phases else {}
    dealt = {seat: card for seat, card in opening.items() if card.role != state.cards[seat].role}
    told = [one for one in rounds if one.news or one.account]
    return Chronicle(state.winner, state.also_won, state.cards, dealt, people, told)


def _round(tx: GameTransaction, phases: list[Phase]) -> ChronicleRound:
    """The last one has no outcome if the master ended the game in the middle of it."""
    outcome = phases[-1].outcome
    stored = [event for phase in phases for event in phase.interventions] + (
        outcome.events if outcome else []
    )
    records = load_records(stored)
    private = [it for it in records if it.audience.scope == "seat" and it.kind != ChargesLeft.kind]
    return ChronicleRound(
        titles=[phase_title(phase) for phase in phases],
        story=phases[-1].story if outcome else "",
        news=told_to(tx, records, EVERYONE),
        account=told_to(tx, records, MASTER),
        results=[(record.audience.name or "", tx.narrator.events([record])[0]) for record in private],
        diagrams=[vote_diagram(count) for phase in phases if outcome and (count := tally(tx, phase))],
    )
