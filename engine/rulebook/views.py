"""All that one seat knows."""

from engine.rulebook.kits import Kits
from engine.rulebook.marks import SILENCE
from engine.rulebook.state import RulebookState, RulebookView


def view_of(kits: Kits, state: RulebookState, seat: str) -> RulebookView:
    cards = state.cards
    card = cards[seat]
    kit = kits.of(card)
    records = state.records.get(seat, {})
    if card.side in state.team_records and kit.role.in_team:
        records = state.team_records[card.side] | records
    view = RulebookView(
        seat=seat,
        card=card,
        phase=state.phase,
        seats=tuple(cards),
        alive=state.alive,
        records=records,
        charges=kit.charges(records) if kit.charged else {},
        own_goals=state.own_goals.get(seat, 0),
        misses=state.misses.get(seat, 0),
        abstentions=state.abstentions.get(seat, 0),
        hanged=seat in state.hanged,
    )
    if kit.side.knows_team or kit.names_performers:
        team = kits.team_of(cards, seat)
        view.performers = team if kit.names_performers else ()
        if kit.side.knows_team and len(team) > 1:
            view.partners = view.roommates = tuple([other for other in team if other != seat])
            view.room = card.side
    if kit.role.room and not view.room:
        view.roommates = tuple(other for other in cards if other != seat and cards[other].role == card.role)
        view.roommates = tuple(other for other in view.roommates if not kits.partners(cards, other))
        view.room = f"role:{card.role}" if view.roommates else None
    if kit.role.knows:
        view.knows = tuple(
            (role, tuple(s for s in cards if state.dealt[s] == role)) for role in kit.role.knows
        )
    if kit.doses:
        view.last_dose = next(filter(None, map(view.last_target, kit.doses)), None)
    for it in state.lingering:
        if it.what == SILENCE and it.target == seat and it.round == state.phase.number:
            view.silenced = tuple(sorted({*view.silenced, it.value}))
            view.muted = "posts" in view.silenced and state.phase.kind == "day"
    return view
