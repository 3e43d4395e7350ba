"""Knows our own posts in a thread by their marks, whoever put them there."""

import logging

from sqlalchemy import select

from service.play.core import codes
from service.play.core.transaction import GameTransaction
from service.play.outgoing.alarms import clear_alarm
from service.store.models import Delivery, Message, Post

log = logging.getLogger(__name__)

NOT_SEEN = (Delivery.PENDING, Delivery.BY_HAND, Delivery.AWAITING)


def recognise(tx: GameTransaction, message: Message, text: str) -> bool:
    marks = set(codes.MARK.findall(text))
    if not marks or not message.thread:
        return False
    posts = tx.session.scalars(select(Post).where(Post.game_id == tx.game.id))
    ours = [post for post in posts if codes.mark(post.token) in marks]
    for post in ours:
        if post.status in NOT_SEEN:
            note_posted(tx, post, message.url)
            # Only a host can have had this mark before it was public.
            if message.author_id and message.author_id not in message.thread.host_accounts:
                message.thread.host_accounts = [*message.thread.host_accounts, message.author_id]
    return bool(ours)


def note_posted(tx: GameTransaction, post: Post, url: str | None) -> None:
    log.info("game %d: post %d published", tx.game.id, post.id)
    post.status, post.sent_at, post.url = Delivery.SENT, tx.now, url
    post.thread.send_at, post.thread.send_failures = None, 0
    clear_alarm(tx.session, tx.now, tx.game, f"post-{post.id}")
