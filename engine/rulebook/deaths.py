"""What stands between a kill and a death, and whom a death takes along."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Literal, NamedTuple

from engine.events import MASTER
from engine.rulebook.account import ArmourHit, Fell, Survived
from engine.rulebook.marks import BLOCKED, BODYGUARDS, FOLLOWERS, HEALED, LINK, SHELTERED, TRAPS
from engine.rulebook.state import HANGED, KILLED

if TYPE_CHECKING:
    from engine.rulebook.night import Night

GRIEF = "grief"
How = Literal["kill", "delayed", "bodyguard", "trap", "taken_along", "grief"]


class Hit(NamedTuple):
    target: str
    action: str
    killer: str | None = None
    kind: str = "plain"
    reveal: str | None = None
    signed: bool = False


def strike(night: Night, hits: Sequence[Hit]) -> None:
    """The kills of one step."""
    taken: set[tuple[str, str]] = set()  # A bodyguard takes one kill for a client, however many there are.
    for hit in hits:
        client = hit.target
        guards = [seat for seat in night.marks[BODYGUARDS].get(client, ()) if night.is_in(seat)]
        if client in night.marks[HEALED]:
            _survive(night, hit, "protected")
        elif guards:
            _survive(night, hit, "bodyguard")
            for guard in guards:
                if (client, guard) not in taken:
                    taken.add((client, guard))
                    _pass_on(night, hit._replace(target=guard), "bodyguard")
        else:
            _wound(night, hit, "kill")
        for trap in night.marks[TRAPS].get(client, ()):
            sides = trap.effect.against
            if hit.killer and (not sides or night.state.cards[hit.killer].side in sides):
                _pass_on(night, Hit(hit.killer, trap.action), "trap")


def land_dose(night: Night, hit: Hit) -> None:
    """A delayed kill is no order and no visit, and passes bodyguards and armour."""
    if not night.is_in(hit.target):
        return
    if hit.target in night.marks[HEALED]:
        _survive(night, hit, "protected")
    elif hit.kind in night.role(hit.target).immune:
        _survive(night, hit, "immune")
    else:
        _die(night, hit, "delayed")


def grieve(night: Night, gone: Sequence[str]) -> None:
    """Lovers and followers of the dead die too, and theirs in turn. Nothing protects from it."""
    links, followers = night.due(LINK), night.marks[FOLLOWERS]
    dead = [seat for seat in gone if night.left.get(seat) in (HANGED, KILLED)] if links or followers else []
    for seat in dead:
        bereft = [
            (it.value if it.target == seat else it.target, it.action)
            for it in links
            if seat in (it.target, it.value)
        ]
        bereft += [(attempt.free[0], attempt.action) for attempt in followers.get(seat, ())]
        for other, action in bereft:
            if night.is_in(other):
                night.deaths[other] = [Hit(other, action, kind=GRIEF)]
                night.account.append(Fell(MASTER, other, action, "grief"))
                night.leave(other, KILLED)
                dead.append(other)


def _pass_on(night: Night, hit: Hit, how: How) -> None:
    """No bodyguard takes it, and either protection stops it."""
    if hit.target in night.marks[HEALED] or hit.target in night.marks[SHELTERED]:
        _survive(night, hit, "protected")
    elif night.is_in(hit.target):
        _wound(night, hit, how)


def _wound(night: Night, hit: Hit, how: How) -> None:
    seat, role = hit.target, night.role(hit.target)
    if hit.kind in role.immune:
        _survive(night, hit, "immune")
    elif (
        role.luck
        and night.lot(night.state.phase.kind, seat, hit.action, hit.killer).randrange(100) < role.luck
    ):
        _survive(night, hit, "luck")
    elif seat in night.deaths or not _armour_holds(night, hit):
        _die(night, hit, how)
        return
    if "attacked" in role.revealed:
        night.reveal(seat)


def _armour_holds(night: Night, hit: Hit) -> bool:
    seat, role = hit.target, night.role(hit.target)
    used = night.armour_used.get(seat, 0)
    if not role.armour or (role.armour_against and hit.kind not in role.armour_against):
        return False
    if isinstance(role.armour, int):
        if used >= role.armour:
            return False
        night.armour_used[seat] = used + 1
    held = not (role.armour_blockable and seat in night.marks[BLOCKED])
    night.account.append(ArmourHit(MASTER, seat, held))
    return held


def _survive(night: Night, hit: Hit, how: Literal["protected", "bodyguard", "immune", "luck"]) -> None:
    night.account.append(Survived(MASTER, hit.target, hit.action, how))


def _die(night: Night, hit: Hit, how: How) -> None:
    seat = hit.target
    if seat not in night.deaths:
        night.account.append(Fell(MASTER, seat, hit.action, how))
        night.at_step_end(night.leave, seat, KILLED)
    night.deaths.setdefault(seat, []).append(hit)
    if hit.killer and night.role(seat).takes_killer and night.is_in(hit.killer):
        _die(night, Hit(hit.killer, hit.action, kind="revenge"), "taken_along")
