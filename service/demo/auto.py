"""A whole game with a scripted master, who also checks every reading against what its writer meant."""

from collections import Counter
from collections.abc import Callable
from datetime import UTC, datetime
from functools import partial
from random import Random

from sqlalchemy import select

from engine.orders import NAME_WINNER, Act
from engine.rulebook.acts import KILL
from engine.state import DRAW
from service.demo.demo_game import DemoError, DemoGame
from service.demo.messages import PlannedMessage
from service.demo.players import ScriptedPlayers
from service.demo.tactics import LAST_FEW
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.forecast import Forecast, forecast
from service.play.master import morning, review
from service.play.setup.masters import FIRST_LOGIN
from service.play.setup.start import start_game
from service.store.json_columns import load_reading
from service.store.models import Message, PhaseStatus, Reason, Status
from service.texts.render import phrase
from service.worker.jobs import work_until_idle

START = datetime(2025, 3, 10, 6, 0, tzinfo=UTC)  # Any fixed moment: a seed then fixes the stamps too.
MOST_PHASES = 200


def play_to_the_end(game: DemoGame, tell: Callable[[str], None] = lambda news: None) -> str:
    """The winner. `tell` gets each outcome as it was announced."""
    world, game_id = game.world, game.game_id
    settle = partial(work_until_idle, world)
    players = ScriptedPlayers(game, settle)
    with world.change(game_id, FIRST_LOGIN) as tx:
        start_game(tx)
    settle()
    for _ in range(MOST_PHASES):
        players.finish_phase()
        with world.change(game_id, FIRST_LOGIN) as tx:
            if tx.phase.status != PhaseStatus.CLOSED:
                continue  # A day whose votes wait for the night's outcome.
            ahead, due = _review_round(tx, players, game), tx.due(tx.phase)
            tell(phrase("cli/demo", "outcome", title=phase_title(tx.phase), news=ahead.news))
        players.skip_to(due)
        settle()
        with world.look(game_id) as tx:
            if winner := tx.state.winner:
                return winner
    raise DemoError("endless", phases=MOST_PHASES)


def _review_round(tx: GameTransaction, players: ScriptedPlayers, game: DemoGame) -> Forecast:
    of_round = select(Message).where(Message.phase_id.in_([phase.id for phase in tx.round]))
    for message in tx.session.scalars(of_round.order_by(Message.stamp, Message.id)).all():
        line = players.plan_behind(message)
        if line:
            _check(tx, message, line)
        if message.status not in (Status.HELD, Status.IGNORED):
            continue
        if line and line.meant and message.reason != Reason.LATE:
            review.accept(tx, message, [line.meant])
        elif line and (answer := game.script.manners.questions.get(line.text)):
            review.answer(tx, message, answer)
        review.dismiss(tx, message)
    tx.session.flush()
    for decision in forecast(tx).undecided:
        morning.decide(tx, decision.question, game.script.manners.decision)
    _judge_by_hand(tx, game.seed)
    ahead = forecast(tx)
    morning.confirm(tx, ahead.fingerprint)
    return ahead


def _judge_by_hand(tx: GameTransaction, seed: int) -> None:
    """Where the rules leave it to him, somebody dies each night, and the last few decide the winner."""
    if not (book := tx.rules.book):
        return
    if book.night.by_master and book.has("manual") and tx.phase.kind == "night" and forecast(tx).state.alive:
        morning.overrule(
            tx, Act(KILL.key, Random(f"{seed}/{tx.phase.number}").choice(forecast(tx).state.alive))
        )
    state = forecast(tx).state
    sides = Counter(state.cards[seat].side for seat in state.alive)
    if book.end.judged == "master" and (len(sides) < 2 or len(state.alive) <= LAST_FEW):
        morning.overrule(tx, Act(NAME_WINNER, value=max(sides, key=sides.__getitem__, default=DRAW)))


def _check(tx: GameTransaction, message: Message, line: PlannedMessage) -> None:
    reading = load_reading(message.reading)
    meant = (line.meant,) if line.meant else ()
    if message.reason == Reason.UNREADABLE:
        raise DemoError("unreadable", seat=line.seat, text=line.text)
    if any(tx.rules.actions[it.action].free_text and line.text in it.args[-1] for it in reading.orders):
        return  # Whatever he writes is collected as it is.
    # A short answer is read together with the message that it completes, and is checked there.
    if reading.status == "clear" and message.reason != Reason.ANSWER and reading.orders != meant:
        said = tx.narrator.order
        raise DemoError(
            "misread",
            seat=line.seat,
            text=line.text,
            read=[said(order) for order in reading.orders],
            meant=[said(order) for order in meant],
        )
