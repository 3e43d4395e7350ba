"""The votes as they were posted. Nothing here depends on a role."""

import re
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from engine.orders import Order, Slot
from service.play.core.transaction import GameTransaction, phase_title
from service.play.orders.excuses import is_excused
from service.play.orders.held import doubtful_voters
from service.play.orders.ledger import ledger
from service.play.outgoing import outbox
from service.store.models import Message, Phase, PhaseStatus, Purpose, Reason
from service.texts.render import render

INTERIM = "interim_votes"
BETWEEN_COUNTS = timedelta(minutes=15)
REQUEST = re.compile(
    r"^[^\w\n]*+(?:ночник[^\w\n]++)?(?:подсч[её]т(?: голосов)?|сч[её]т|голоса|расклад)[^\w\n]*+$"
    r"|\bночник\W[^.!?\n]{0,40}\b(?:сч[её]т|подсч[её]т|голоса|расклад)\b",
    re.IGNORECASE | re.MULTILINE,
)


@dataclass(frozen=True)
class Ballot:
    voter: str
    status: Literal["cast", "abstained", "unsure", "missing", "excused"]
    candidate: str | None = None
    url: str | None = None  # Of its post. A vote sent in private has none.


@dataclass(frozen=True)
class Tally:
    title: str
    final: bool
    ballots: list[Ballot]  # In seat order.
    own_goals: bool  # A missing vote, once the count is final, goes against the player himself.

    def having(self, status: str) -> list[Ballot]:
        return [ballot for ballot in self.ballots if ballot.status == status]

    @property
    def by_candidate(self) -> list[tuple[str, list[Ballot]]]:
        """The most voted first. A missing vote is listed apart, but as an own goal it breaks a tie."""
        groups = {
            ballot.voter: [b for b in self.ballots if b.candidate == ballot.voter] for ballot in self.ballots
        }
        own_goals = {ballot.voter for ballot in self.having("missing") if self.final and self.own_goals}
        voted = ((name, votes) for name, votes in groups.items() if votes)
        return sorted(voted, key=lambda group: (-len(group[1]), group[0] not in own_goals))

    @property
    def abstainers_lead(self) -> bool:
        abstained = len(self.having("abstained"))
        return abstained > 0 and all(abstained >= len(votes) for _, votes in self.by_candidate)


def ballot_slot(tx: GameTransaction, phase: Phase) -> Slot | None:
    actions = tx.rules.actions.values()
    return next(
        (action.slot for action in actions if action.slot.ballot and phase.kind in action.phases), None
    )


def tally(tx: GameTransaction, phase: Phase) -> Tally | None:
    """None for a phase with no vote."""
    if not (slot := ballot_slot(tx, phase)):
        return None
    book = ledger(tx, phase)
    in_doubt = doubtful_voters(tx, phase)
    following = tx.game.phases[tx.game.phases.index(phase) :][: 1 if tx.settles(phase) else 2]
    ballots = []
    for seat in tx.game.seats:
        if seat.name not in book.state.alive:
            continue
        row = book.in_slot(seat, slot)
        order = row and Order.from_list(row.parts)
        # A vote stands while its author is asked about another, unless it is itself the one in doubt.
        questioned = row and seat in in_doubt and row.message.reason in (Reason.EDITED, Reason.DELETED)
        if row and order and book.has_moved(seat, slot) and not questioned:
            candidate, url = next(iter(order.args), None), _public_url(tx, row.message)
            ballots.append(Ballot(seat.name, "cast" if candidate else "abstained", candidate, url))
        elif seat in in_doubt:
            ballots.append(Ballot(seat.name, "unsure"))
        else:
            ballots.append(Ballot(seat.name, "excused" if is_excused(following, seat, slot) else "missing"))
    return Tally(
        phase_title(phase), phase.status != PhaseStatus.OPEN, ballots, tx.rules.missed_vote == "own_goal"
    )


def post_tally(tx: GameTransaction, phase: Phase, cause: str | None = None) -> None:
    if count := tally(tx, phase):
        outbox.drop_posts(tx, INTERIM)
        html = render("forum/votes.html", tally=count)
        outbox.post(tx, "votes" if count.final else INTERIM, html, cause=cause, purpose=Purpose.VOTES)
        tx.game.tally_at = tx.now


def answer_request(tx: GameTransaction, text: str) -> None:
    last = tx.game.tally_at
    if (
        REQUEST.search(text)
        and tx.phase.status == PhaseStatus.OPEN
        and not (last and tx.now - last < BETWEEN_COUNTS)
    ):
        post_tally(tx, tx.phase)


def _public_url(tx: GameTransaction, message: Message) -> str | None:
    if message.private or not message.url:
        return None
    url = tx.url + message.url if message.url.startswith("/") else message.url
    return url if url.startswith(("https://", "http://")) else None
