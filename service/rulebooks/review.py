"""Everything that is worth telling a master about a rulebook that can be played."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median_low

from engine.rulebook.format import Rulebook
from engine.rulebook.keys import REST
from engine.rulebook.warnings import warnings
from engine.rules import AnyRules, SetupError
from service.rulebooks.random_games import random_game
from service.rulebooks.read_back import misread_examples
from service.texts.narrator import Narrator

GAMES = 300
# One seat's move in one phase. It bounds the work, since a game that cannot end is also the longest.
MOST_MOVES = 40_000
FEWEST_GAMES = 10
USUAL_TABLE = 11
TABLES = range(3, 51)
OFTEN_ENDLESS = 0.05
MOSTLY = 0.5


@dataclass(frozen=True)
class TrialGames:
    """What came of games of random legal moves. It is no measure of balance."""

    seats: int
    games: int
    winners: Counter[str]  # A side or a draw.
    endless: int
    at_once: int  # Ended by the very first outcome.
    usual_rounds: int


@dataclass(frozen=True)
class RulebookReview:
    warnings: list[SetupError]
    seats: int  # The table at which it was tried. If it cannot be dealt, the first warning says why.
    tables: list[int]  # The numbers of players that it can be dealt to.
    trials: TrialGames | None  # None if it cannot be dealt, or only the master can end it.


def review(rules: AnyRules, seats: int | None = None, *, games: int = GAMES) -> RulebookReview:
    """Without `seats`, it is tried at a table that suits it."""
    book = rules.book
    assert book is not None
    tables, seats = fitting_tables(rules), seats or usual_table(rules)
    found = quick_warnings(rules)
    if fault := _fault_of_deal(rules, seats):
        return RulebookReview(
            [SetupError(fault.code, fault.path[1:], **fault.facts), *found], seats, tables, None
        )
    trials = trial_games(rules, seats, games) if book.end.judged != "master" else None
    return RulebookReview([*found, *(_of_trials(book, trials) if trials else ())], seats, tables, trials)


def quick_warnings(rules: AnyRules) -> list[SetupError]:
    """Those that take no games to find."""
    found = warnings(rules.book) if rules.book else []
    told = {warning.path for warning in found if warning.code == "same_word"}
    return found + [warning for warning in misread_examples(Narrator(rules)) if warning.path not in told]


def fitting_tables(rules: AnyRules) -> list[int]:
    return [size for size in TABLES if not _fault_of_deal(rules, size)]


def usual_table(rules: AnyRules) -> int:
    """The smallest from the usual size up at which a fair share of the players is left for «all the rest»."""
    tables, roles = fitting_tables(rules), rules.book.roles if rules.book else {}
    rest = [key for key, role in roles.items() if role.count == REST]
    roomy = (size for size in tables if all(rules.line_up(size).get(key, 0) * 4 >= size for key in rest))
    return next((size for size in roomy if size >= USUAL_TABLE), tables[-1] if tables else USUAL_TABLE)


def trial_games(rules: AnyRules, seats: int, games: int = GAMES) -> TrialGames:
    names, winners = _names(seats), Counter[str]()
    rounds: list[int] = []
    moves = at_once = 0
    while len(rounds) < games and (moves < MOST_MOVES or len(rounds) < FEWEST_GAMES):
        phases = list(random_game(rules, names, len(rounds)))
        moves += sum(len(phase.state.alive) for phase in phases)
        rounds.append(phases[-1].state.phase.number)
        if winner := phases[-1].outcome.state.winner:
            winners[winner] += 1
            at_once += len(phases) == 1
    return TrialGames(seats, len(rounds), winners, len(rounds) - winners.total(), at_once, median_low(rounds))


def _of_trials(book: Rulebook, trials: TrialGames) -> Iterator[SetupError]:
    if trials.endless > trials.games * OFTEN_ENDLESS:
        yield SetupError("may_not_end", count=trials.endless, games=trials.games, manual=book.has("manual"))
    if trials.at_once > trials.games * MOSTLY:
        yield SetupError("ends_at_once", count=trials.at_once, games=trials.games, seats=trials.seats)


def _fault_of_deal(rules: AnyRules, seats: int) -> SetupError | None:
    try:
        rules.deal(_names(seats), 0)
    except SetupError as fault:
        return fault
    return None


def _names(seats: int) -> list[str]:
    return [str(number) for number in range(1, seats + 1)]
