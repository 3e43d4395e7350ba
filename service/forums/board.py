"""The built-in board, for a group with no forum."""

import re
from collections.abc import Callable
from datetime import datetime
from typing import Any

from sqlalchemy import ColumnElement, select
from sqlalchemy.orm import Session, joinedload

from parsers.document import Markup
from service.forums.ports import FetchedPosts, ForumPost
from service.store.database import Database, lock_game
from service.store.models import BoardPost, Game
from service.texts.render import phrase

BBCODE = re.compile(r"\[/?(?:quote|b|s|code|spoiler)\b", re.IGNORECASE)


class Board:
    def __init__(self, db: Database, now: Callable[[], datetime], game_id: int) -> None:
        self._db = db
        self._now = now
        self._game_id = game_id

    def read_tail(self, cursor: dict[str, Any]) -> FetchedPosts:
        with self._db.read() as session:
            return self._fetch(session, BoardPost.id > cursor.get("last", 0), cursor)

    def read_since(self, moment: datetime) -> FetchedPosts:
        # Posts are stored under the game's lock, so taking it waits for one that is being stored.
        with self._db.write() as session:
            lock_game(session, self._game_id)
            return self._fetch(session, BoardPost.posted_at >= moment, {"last": 0})

    def publish(self, html: str) -> ForumPost:
        with self._db.write() as session:
            game = lock_game(session, self._game_id)
            post = BoardPost(game_id=game.id, body=html, posted_at=self._now())
            session.add(post)
            session.flush()
            return _as_forum_post(game, post)

    def source(self, html: str) -> str:
        return html

    def close(self) -> None:
        """The board holds no connection of its own."""

    def _fetch(self, session: Session, wanted: ColumnElement[bool], cursor: dict[str, Any]) -> FetchedPosts:
        game = session.get_one(Game, self._game_id)
        public = select(BoardPost).where(BoardPost.game_id == game.id, BoardPost.side.is_(None))
        posts = session.scalars(
            public.where(wanted).options(joinedload(BoardPost.seat)).order_by(BoardPost.id)
        ).all()
        return FetchedPosts(
            tuple(_as_forum_post(game, post) for post in posts), {"last": posts[-1].id} if posts else cursor
        )


def markup_of(post: BoardPost) -> Markup:
    """Players bring the habits of their forums or their chats, so either markup is understood."""
    if post.seat_id is None:
        return "html"
    return "bbcode" if BBCODE.search(post.body) else "markdown"


def _as_forum_post(game: Game, post: BoardPost) -> ForumPost:
    return ForumPost(
        id=str(post.number),
        author_id=str(post.seat_id or ""),
        author=post.seat.name if post.seat else phrase("common", "host"),
        posted_at=post.posted_at,
        body=post.body,
        markup=markup_of(post),
        url=f"/g/{game.slug}/posts/{post.number}",
    )
