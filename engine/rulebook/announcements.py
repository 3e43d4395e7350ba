"""What the public learns of a phase. Names stand in seat order, which says nothing of how they fell."""

from engine.draft import REMOVED
from engine.events import EVERYONE, Event, Removed, Returned
from engine.rulebook.events import Hanged, Imprisoned, Killed, NobodyHanged, NobodyKilled
from engine.rulebook.night import Night
from engine.rulebook.state import HANGED, IMPRISONED, KILLED

_MOST_TELLING_LAST = ("nothing", "side", "role")


def departures(night: Night) -> list[Event]:
    hanged: list[Event] = [Hanged(EVERYONE, seat, *_shown(night, seat)) for seat in night.left_by(HANGED)]
    killed: list[Event] = [_killed(night, seat) for seat in night.left_by(KILLED)]
    if night.counts_votes and not hanged:
        hanged.append(NobodyHanged(EVERYONE))
    if not night.by_day and not killed:
        killed.append(NobodyKilled(EVERYONE))
    imprisoned = [Imprisoned(EVERYONE, seat) for seat in night.left_by(IMPRISONED)]
    # What is done by day comes before the hanging.
    gone = [*killed, *imprisoned, *hanged] if night.by_day else [*hanged, *killed, *imprisoned]
    return [*gone, *removals_and_returns(night)]


def removals_and_returns(night: Night) -> list[Event]:
    events: list[Event] = [
        Removed(EVERYONE, seat, *_shown(night, seat), seat in night.removed_for_votes)
        for seat in night.left_by(REMOVED)
    ]
    if night.returned:
        events += [Returned(EVERYONE, seat) for seat in night.state.cards if seat in night.returned]
    return events


def news(night: Night) -> list[Event]:
    """Sorted by what they say: in the sequence of their steps they would hint at who did what."""
    return sorted(night.news, key=_facts)


def _facts(event: Event) -> str:
    return repr(event.record())


def _shown(night: Night, seat: str, reveal: str | None = None) -> tuple[str | None, str | None]:
    card, reveal = night.state.cards[seat], reveal or night.book.day.reveal
    return (None if reveal == "nothing" else card.side), (card.role if reveal == "role" else None)


def _killed(night: Night, seat: str) -> Killed:
    day, hits = night.book.day, night.deaths.get(seat, ())
    if not (day.reveal_cause or any(hit.reveal or hit.signed for hit in hits)):
        return Killed(EVERYONE, seat, *_shown(night, seat), (), (), night.by_day)
    reveal = max([hit.reveal or day.reveal for hit in hits], key=_MOST_TELLING_LAST.index, default=None)
    causes = tuple(sorted({hit.kind for hit in hits})) if day.reveal_cause else ()
    signed = tuple(sorted({hit.action for hit in hits if hit.signed}))
    return Killed(EVERYONE, seat, *_shown(night, seat, reveal), causes, signed, night.by_day)
