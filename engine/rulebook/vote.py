"""The ballots, the count and the hanging."""

from __future__ import annotations

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from typing import TYPE_CHECKING

from engine.events import MASTER
from engine.orders import BALLOT
from engine.rulebook.account import (
    BallotReweighed,
    BallotStolen,
    Counted,
    OwnGoal,
    Sentenced,
    Verdict,
    VoteLapsed,
)
from engine.rulebook.marks import COVERED, PICKS, SILENCE, STAND_INS, THEFT, WEIGHT
from engine.rulebook.state import HANGED, LastingEffect

if TYPE_CHECKING:
    from engine.rulebook.night import Night


@dataclass(slots=True)
class CastBallot:
    candidate: str | None  # None for an abstention.
    weight: int
    place: int  # In the sequence in which the votes came.

    def give_to(self, candidate: str) -> None:
        self.candidate = candidate


def cast_ballots(night: Night, votes: Mapping[str, str | None], excused: frozenset[tuple[str, str]]) -> None:
    """`votes` are by voter, in the sequence in which they came."""
    day, alive = night.book.day, night.state.alive
    places = {seat: place for place, seat in enumerate(votes)} if day.tie == "first" else {}
    last = len(votes)
    candidate: str | None
    for seat in alive:
        if seat not in votes:
            voteless = any(it.target == seat and it.value == "vote" for it in night.due(SILENCE))
            if day.missed_vote == "nothing" or voteless or (seat, BALLOT.key) in excused:
                continue
            night.lapses.append((seat, BALLOT.key))
            if day.missed_vote == "strike":
                continue
            night.account.append(OwnGoal(MASTER, seat, deliberate=False))
            candidate = seat
        elif (candidate := votes[seat]) == seat:
            if day.self_vote != "vote":
                night.account.append(OwnGoal(MASTER, seat, deliberate=True))
            if day.self_vote == "strike":
                night.lapses.append((seat, BALLOT.key))
        elif candidate is not None and candidate not in alive:
            night.account.append(VoteLapsed(MASTER, seat, candidate))
            continue
        night.ballots[seat] = CastBallot(
            candidate, night.seating[seat].card_rules.role.vote_weight, places.get(seat, last)
        )
    if night.lingering:
        night.account += [_account_for(night, change) for change in _reweighings(night)]


def leading(night: Night) -> list[str]:
    """Those with the most weight against them, in seat order."""
    return _leaders(night, _count(night, _weights(night)))


def hang(night: Night) -> None:
    weights = _weights(night)
    against: dict[str | None, list[tuple[str, int]]] = {}
    for voter, ballot in night.ballots.items():
        against.setdefault(ballot.candidate, []).append((voter, weights[voter]))
    totals = _count(night, weights)
    for candidate in sorted(against, key=lambda candidate: -totals[candidate]):
        night.account.append(Counted(MASTER, candidate, tuple(against[candidate])))
    verdict, seats = _verdict(night, weights)
    night.account.append(Sentenced(MASTER, verdict, tuple(seats)))
    if verdict not in ("no_ballots", "tie", "abstained", "no_majority"):
        for seat in seats:
            _carry_out(night, seat)


def _reweighings(night: Night) -> list[LastingEffect]:
    now, alive = night.state.phase.number, night.state.alive
    return [
        it for it in night.lingering if it.what in (WEIGHT, THEFT) and it.round == now and it.target in alive
    ]


def _is_transferred(night: Night, change: LastingEffect) -> bool:
    alone = sum(other.target == change.target for other in _reweighings(night)) == 1
    return change.what == THEFT and alone and change.author in night.ballots


def _account_for(night: Night, change: LastingEffect) -> BallotStolen | BallotReweighed:
    if change.value:
        return BallotReweighed(MASTER, change.target, change.author, change.value)
    return BallotStolen(MASTER, change.target, change.author, _is_transferred(night, change))


def _weights(night: Night) -> dict[str, int]:
    weights = {voter: ballot.weight for voter, ballot in night.ballots.items()}
    changes = _reweighings(night) if night.lingering else []
    for change in changes:
        if change.target in weights:
            weights[change.target] = min(it.value for it in changes if it.target == change.target)
    # Only a victim's own weight is taken, so a robbed thief keeps his loot.
    for change in changes:
        if _is_transferred(night, change):
            weights[change.author] += max(0, night.role(change.target).vote_weight - change.value)
    return weights


def _count(night: Night, weights: Mapping[str, int]) -> dict[str | None, int]:
    totals: dict[str | None, int] = {}
    for voter, ballot in night.ballots.items():
        totals[ballot.candidate] = totals.get(ballot.candidate, 0) + weights[voter]
    return totals


def _leaders(night: Night, totals: Mapping[str | None, int]) -> list[str]:
    standing = [seat for seat in night.state.alive if totals.get(seat) and seat not in night.left]
    most = max([totals[seat] for seat in standing], default=0)
    return [seat for seat in standing if totals[seat] == most]


def _verdict(night: Night, weights: Mapping[str, int]) -> tuple[Verdict, list[str]]:
    day, totals = night.book.day, _count(night, weights)
    if not (tied := _leaders(night, totals)):
        return "no_ballots", []
    if day.pass_ == "counts" and totals.get(None, 0) >= totals[tied[0]]:
        return "abstained", tied
    if day.majority:
        everyone = sum(weights.get(seat, night.role(seat).vote_weight) for seat in night.survivors())
        if 2 * totals[tied[0]] <= everyone:
            return "no_majority", tied
    return ("most_votes", tied) if len(tied) == 1 else _break_tie(night, tied, weights)


def _break_tie(night: Night, tied: list[str], weights: Mapping[str, int]) -> tuple[Verdict, list[str]]:
    picks = Counter({seat: len(night.marks[PICKS].get(seat, ())) for seat in tied})
    tied = [seat for seat in tied if picks[seat] == max(picks.values())]
    if len(tied) == 1:
        return "picked", tied
    if night.book.day.tie == "lot":
        return "lot", [night.lot().choice(sorted(tied))]  # From sorted names, so that seat order has no say.
    if night.book.day.tie == "first":
        reached = {
            seat: max(
                it.place for voter, it in night.ballots.items() if it.candidate == seat and weights[voter]
            )
            for seat in tied
        }
        first = [seat for seat in tied if reached[seat] == min(reached.values())]
        return ("first", first) if len(first) == 1 else ("tie", tied)
    return ("all" if night.book.day.tie == "all" else "tie"), tied


def _carry_out(night: Night, seat: str) -> None:
    role, used = night.role(seat), night.pardons_used.get(seat, 0)
    guards = [
        it.value for it in night.due(STAND_INS) if it.target == seat != it.value and night.is_in(it.value)
    ]
    if seat in night.marks[COVERED] or any(cover.target == seat for cover in night.due(COVERED)):
        night.account.append(Sentenced(MASTER, "covered", (seat,)))
    elif guards:
        night.account.append(Sentenced(MASTER, "stood_in", (seat, *dict.fromkeys(guards))))
        for guard in guards:
            night.at_step_end(night.leave, guard, HANGED)
    elif role.pardons == "always" or (isinstance(role.pardons, int) and used < role.pardons):
        night.pardons_used[seat] = used + 1
        night.account.append(Sentenced(MASTER, "pardoned", (seat,)))
        if "pardoned" in role.revealed:
            night.reveal(seat)
    else:
        night.at_step_end(night.leave, seat, HANGED)
