"""The one screen of what needs the master now."""

from sqlalchemy import func, select

from parsers.markup import read_markup
from service.forums.ports import ForumError
from service.play.core.sources import sources_of
from service.play.core.transaction import GameTransaction
from service.play.delivery.envelope import finished_post
from service.play.delivery.posts import text_to_paste
from service.play.flow.last_fetch import waited_for
from service.play.flow.reminders import awaited
from service.play.master import review, timekeeping
from service.play.orders.held import blocks, messages
from service.play.outgoing.alarms import open_alarms
from service.store.models import Account, Delivery, Message, Post, Status
from service.texts.render import phrase
from service.upkeep.health import worker_is_alive
from service.web.console import fields
from service.web.console.alarms import dismiss_alarm
from service.web.console.game_status import silent_seats, situation, unsent_letters
from service.web.console.message_cards import cards_for
from service.web.console.paging import newest
from service.web.console.routing import STARTED, Done, action, done, page, show
from service.web.console.standing import JudgedOrders
from service.web.context import current_world

MOST_HELD = 30  # On the screen at once; the rest come up as these are decided.


@page("", when=STARTED)
def screen(tx: GameTransaction) -> str:
    judged_orders, state = JudgedOrders(tx), situation(tx)
    held = sorted(messages(tx, Status.HELD), key=lambda message: not blocks(tx, message))
    is_clear = (Message.game_id == tx.game.id) & (Message.status == Status.CLEAR)
    clear = newest(tx.session, Message, is_clear)
    phases = [*reversed(tx.round), None] if tx.running else []
    return show(
        "now",
        tx,
        situation=state,
        waited_for=waited_for(tx) if state == "collecting" else [],
        worker_alive=worker_is_alive(current_world()),
        alarms=open_alarms(tx.session, tx.game),
        posts=_stuck_posts(tx),
        held=cards_for(judged_orders, held[:MOST_HELD]),
        held_count=len(held),
        idle=[message.id for message in _idle(tx) if message in held[:MOST_HELD]],
        blocking_count=sum(blocks(tx, message) for message in held),
        clear=cards_for(judged_orders, clear.rows),
        clear_count=tx.session.scalars(select(func.count()).where(is_clear)).one(),
        older_clear=clear.older,
        standing=[(phase, judged_orders.by_seat(phase)) for phase in phases],
        debts=awaited(tx) if tx.running else {},
        silent=silent_seats(tx) if tx.running else [],
        accounts=[
            (phrase("channels", "name", channel=it.channel), it)
            for it in sources_of(tx)
            if isinstance(it, Account)
        ],
        unsent_letters=unsent_letters(tx),
    )


@action("/confirm-clear", refused_on=screen)
def confirm_clear(tx: GameTransaction) -> Done:
    return done("confirmed_clear", count=review.confirm_clear(tx, fields.numbers("seen")))


@action("/dismiss-all", refused_on=screen, shown_first=lambda effects: effects.letters)
def dismiss_all(tx: GameTransaction) -> Done:
    """Only those that he saw, and none that could still become an order, in this round or the next."""
    seen = set(fields.numbers("seen"))
    idle = [message for message in _idle(tx) if message.id in seen]
    for message in idle:
        review.dismiss(tx, message)
    return done("dismissed_all", count=len(idle))


@action("/alarms/dismiss", refused_on=screen)
def dismiss_game_alarm(tx: GameTransaction) -> Done:
    dismiss_alarm(tx.session, tx.now, tx.game, fields.number("alarm"))
    return done("alarm_dismissed")


@action("/posts/settle", refused_on=screen)
def settle_post(tx: GameTransaction) -> Done:
    posted = bool(fields.text("posted"))
    timekeeping.settle_post(tx, fields.number("post"), posted=posted)
    return done("post_settled", posted=posted)


@action("/start-clock", refused_on=screen, shown_first=True)
def start_clock(tx: GameTransaction) -> Done:
    fields.require_same_stage(tx)
    timekeeping.start_clock_anyway(tx)
    return done("clock_started")


def _idle(tx: GameTransaction) -> list[Message]:
    return [message for message in messages(tx, Status.HELD) if review.is_minor(tx, message)]


def _stuck_posts(tx: GameTransaction) -> list[tuple[Post, str]]:
    stuck = select(Post).where(
        Post.game_id == tx.game.id, Post.status.in_((Delivery.BY_HAND, Delivery.AWAITING))
    )
    return [(post, _source(tx, post)) for post in tx.session.scalars(stuck.order_by(Post.id))]


def _source(tx: GameTransaction, post: Post) -> str:
    try:
        return text_to_paste(current_world(), tx, post)
    except ForumError:  # The board's markup is unknown, and plain text suits any.
        return read_markup(finished_post(tx, post), "html").text
