"""Lays out one day's votes: voters on the left, and a line from each to his candidate on the right."""

from dataclasses import dataclass

from service.play.flow.tally import Tally

ROW = 26


@dataclass(frozen=True)
class Node:
    name: str
    y: int
    votes: int = 0
    abstained: bool = False


@dataclass(frozen=True)
class VoteDiagram:
    title: str
    height: int
    voters: list[Node]
    candidates: list[Node]
    lines: list[tuple[Node, Node]]


def vote_diagram(tally: Tally) -> VoteDiagram:
    """Voters are grouped by their candidate, so that no two lines cross. Those with no vote come last."""
    voters: list[Node] = []
    candidates, lines = [], []
    for name, ballots in tally.by_candidate:
        group = [Node(ballot.voter, _y(row)) for row, ballot in enumerate(ballots, start=len(voters))]
        candidate = Node(name, (group[0].y + group[-1].y) // 2, len(group))
        voters += group
        candidates.append(candidate)
        lines += [(voter, candidate) for voter in group]
    silent = [ballot for ballot in tally.ballots if not ballot.candidate]
    voters += [
        Node(ballot.voter, _y(row), abstained=ballot.status == "abstained")
        for row, ballot in enumerate(silent, start=len(voters))
    ]
    return VoteDiagram(tally.title, len(voters) * ROW, voters, candidates, lines)


def _y(row: int) -> int:
    return row * ROW + ROW // 2
