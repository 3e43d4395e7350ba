"""From a summed-up phase to its outcome: the next state, the winner, and what is told."""

from collections.abc import Mapping
from dataclasses import replace

from engine.draft import Move
from engine.events import EVERYONE, Event, only
from engine.orders import Act
from engine.rules import Resolution
from engine.spirits.events import Died, HpTold, NobodyDied, ProfessionAnnounced, ProfessionTaken, Sealed
from engine.spirits.phase_sum import DIED, SET_HP, PhaseSum
from engine.spirits.state import LEADER, WARRIOR, SpiritsState
from engine.state import DRAW, PhaseId


def end_phase(
    phase_sum: PhaseSum, moves: Mapping[str, Move], choices: Mapping[str, str]
) -> Resolution[SpiritsState]:
    """`moves` are the abilities used, and `choices` the second professions asked for, in seat order."""
    phase_sum.fell_leaders()
    state = _new_table(phase_sum)
    cards = dict(state.cards)
    choices = {seat: profession for seat, profession in choices.items() if seat in state.alive}
    public = _deaths(phase_sum) or [NobodyDied(EVERYONE)]
    public += phase_sum.removals_and_returns(with_sides=bool(phase_sum.house["reveal_dead_side"]))
    private = [*phase_sum.delivered_results(), *_seal_notices(phase_sum)]
    for seat, profession in choices.items():
        card = cards[seat]
        held = (*card.professions, profession)
        public.append(ProfessionAnnounced(EVERYONE, seat, held[0]))
        private.append(ProfessionTaken(only(seat), profession, feigned=card.role != WARRIOR))
        if card.role == WARRIOR:
            cards[seat] = replace(card, professions=held)
    private += [phase_sum.shifts[seat] for seat in state.alive if seat in phase_sum.shifts]
    private += [HpTold(only(seat), state.hp[seat]) for seat in state.alive if seat in state.hp]

    state = replace(state, cards=cards, announced=(*state.announced, *choices))
    if state.phase.kind == "night":
        seals = tuple(dict.fromkeys((*state.seals, *phase_sum.seals)))
        state = replace(state, phase=PhaseId("day", state.phase.number + 1), seals=seals)
    else:
        state = replace(
            state,
            phase=PhaseId("night", state.phase.number),
            seals=tuple(seal for seal in state.seals if seal.for_good),
            last_abilities={seat: move.action for seat, move in moves.items() if cards[seat].role == LEADER},
        )
    return Resolution(state, (*phase_sum.account, *public, *private))


def intervene(phase_sum: PhaseSum, act: Act) -> Resolution[SpiritsState]:
    phase_sum.overrule(act)
    phase_sum.fell_leaders()
    state = _new_table(phase_sum)
    events = [
        *phase_sum.account,
        *phase_sum.removals_and_returns(with_sides=bool(phase_sum.house["reveal_dead_side"])),
        *_deaths(phase_sum),
        *phase_sum.delivered_results(),
    ]
    if act.seat in state.alive and act.seat in state.hp and (act.kind == SET_HP.key or phase_sum.returned):
        events.append(HpTold(only(act.seat), state.hp[act.seat]))
    return Resolution(state, tuple(events))


def _new_table(phase_sum: PhaseSum) -> SpiritsState:
    alive = phase_sum.survivors()
    sides = {phase_sum.state.cards[seat].side for seat in alive}
    winner = phase_sum.named_winner
    if winner is None and phase_sum.house["victory"] == "last_side" and len(sides) < 2:
        winner = sides.pop() if sides else DRAW
    hp = {seat: points if seat in alive else 0 for seat, points in phase_sum.new_hp.items()}
    return replace(phase_sum.state, alive=alive, hp=hp, winner=winner)


def _deaths(phase_sum: PhaseSum) -> list[Event]:
    cards, revealed = phase_sum.state.cards, phase_sum.house["reveal_dead_side"]
    return [Died(EVERYONE, seat, cards[seat].side if revealed else None) for seat in phase_sum.left_by(DIED)]


def _seal_notices(phase_sum: PhaseSum) -> list[Event]:
    """Sorted and merged, so that a leader cannot count his sealers."""
    groups: dict[tuple[str, bool], list[str]] = {}
    for seal in sorted(set(phase_sum.seals)):
        if phase_sum.is_in(seal.leader):
            groups.setdefault((seal.leader, seal.for_good), []).append(seal.ability)
    return [Sealed(only(leader), tuple(keys), for_good) for (leader, for_good), keys in groups.items()]
