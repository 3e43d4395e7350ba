"""Lays out one day's votes: voters on the left, and a thread from each to his candidate on the right."""

from dataclasses import dataclass

from service.play.flow.tally import Tally

ROW = 26


@dataclass(frozen=True)
class Knot:
    name: str
    y: int
    votes: int = 0
    abstained: bool = False


@dataclass(frozen=True)
class Picture:
    title: str
    height: int
    voters: list[Knot]
    candidates: list[Knot]
    threads: list[tuple[Knot, Knot]]


def picture(tally: Tally) -> Picture:
    """Voters are grouped by their candidate, so that no two threads cross. Those with no vote come last."""
    voters: list[Knot] = []
    candidates, threads = [], []
    for name, ballots in tally.by_candidate:
        group = [Knot(ballot.voter, _y(row)) for row, ballot in enumerate(ballots, start=len(voters))]
        candidate = Knot(name, (group[0].y + group[-1].y) // 2, len(group))
        voters += group
        candidates.append(candidate)
        threads += [(voter, candidate) for voter in group]
    silent = [ballot for ballot in tally.ballots if not ballot.candidate]
    voters += [
        Knot(ballot.voter, _y(row), abstained=ballot.status == "abstained")
        for row, ballot in enumerate(silent, start=len(voters))
    ]
    return Picture(tally.title, len(voters) * ROW, voters, candidates, threads)


def _y(row: int) -> int:
    return row * ROW + ROW // 2
