"""All that one seat knows."""

from engine.rulebook.card_actions import CardIndex
from engine.rulebook.marks import SILENCE
from engine.rulebook.state import RulebookState, RulebookView


def view_of(index: CardIndex, state: RulebookState, seat: str) -> RulebookView:
    card = state.cards[seat]
    card_rules, partners, room, roommates, performers = index.seating(state.cards)[seat]
    records = state.records.get(seat, {})
    if card.side in state.team_records and card_rules.role.in_team:
        records = state.team_records[card.side] | records
    # By position: a view is built for every order that is judged, and keywords double its cost.
    view = RulebookView(
        seat, card, state.phase, state.seats, state.alive, partners, room, roommates, False, records
    )
    view.performers, view.hanged = performers, seat in state.hanged
    if seat in state.own_goals or seat in state.misses or seat in state.abstentions:
        view.own_goals, view.misses = state.own_goals.get(seat, 0), state.misses.get(seat, 0)
        view.abstentions = state.abstentions.get(seat, 0)
    if card_rules.charged:
        view.charges = card_rules.charges(records)
    if card_rules.role.knows:
        view.knows = tuple(
            (role, tuple(s for s in state.cards if state.dealt[s] == role)) for role in card_rules.role.knows
        )
    if card_rules.doses:
        view.last_dose = next(filter(None, map(view.last_target, card_rules.doses)), None)
    for it in state.lingering:
        if it.what == SILENCE and it.target == seat and it.round == state.phase.number:
            view.silenced = tuple(sorted({*view.silenced, it.value}))
            view.muted = "posts" in view.silenced and state.phase.kind == "day"
    return view
