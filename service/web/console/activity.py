"""Who posts how much by day, and who posted when he might not."""

from collections import Counter

from sqlalchemy import ColumnElement, false, func, select

from service.play.core.transaction import GameTransaction
from service.play.flow.public_speech import Silence, why_silent
from service.store.models import Message, Phase, Seat
from service.web.console.paging import newest
from service.web.console.routing import STARTED, blueprint, page, show

IN_PUBLIC = Message.thread_id.is_not(None) & ~Message.private


@page("/history/activity", when=STARTED)
def activity(tx: GameTransaction) -> str:
    days = [phase for phase in reversed(tx.game.phases) if phase.kind == "day"]
    forbidden = newest(tx.session, Message, *(_forbidden(tx, phase) for phase in tx.game.phases))
    return show(
        "activity",
        tx,
        days=[(day, tx.load(day.state).alive, posts_by_seat(tx, day)) for day in days],
        forbidden=[
            (post, _silenced(tx, post.phase)[post.seat])
            for post in forbidden.rows
            if post.phase and post.seat
        ],
        older=forbidden.older,
    )


@blueprint.app_template_global()
def posts_by_seat(tx: GameTransaction, phase: Phase) -> Counter[int | None]:
    counts = select(Message.seat_id, func.count()).where(Message.phase_id == phase.id, IN_PUBLIC)
    return Counter({row[0]: row[1] for row in tx.session.execute(counts.group_by(Message.seat_id))})


@blueprint.app_template_global()
def forbidden_posts_lately(tx: GameTransaction) -> int:
    """In this phase and the one before it."""
    counts = (select(func.count()).where(_forbidden(tx, phase)) for phase in tx.game.phases[-2:])
    return sum(tx.session.scalars(count).one() for count in counts)


def _forbidden(tx: GameTransaction, phase: Phase) -> ColumnElement[bool]:
    of_phase = (Message.phase_id == phase.id) & IN_PUBLIC
    if not (silenced := _silenced(tx, phase)):
        return false()
    # The first post of a player who has last words is those words.
    speakers = [seat.id for seat in silenced if seat.name in tx.load(phase.state).last_words]
    first_posts = select(func.min(Message.id)).where(of_phase, Message.seat_id.in_(speakers))
    last_words = tx.session.scalars(first_posts.group_by(Message.seat_id)).all() if speakers else []
    return of_phase & Message.seat_id.in_([seat.id for seat in silenced]) & Message.id.not_in(last_words)


def _silenced(tx: GameTransaction, phase: Phase) -> dict[Seat, Silence]:
    """A player whom the master removed during a phase may have posted before that, so it is left out."""
    earlier = tx.game.phases[: tx.game.phases.index(phase)]
    before = (earlier[-1].outcome or earlier[-1]).state if earlier else tx.game.deal
    removed = set(tx.load(before).alive) - set(tx.load(phase.state).alive)
    seats = (seat for seat in tx.game.seats if seat.name not in removed)
    return {seat: why for seat in seats if (why := why_silent(tx, seat, phase))}
