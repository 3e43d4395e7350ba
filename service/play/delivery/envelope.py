"""What is put on a letter or a post as it leaves: the address, the code and the next deadline."""

import re
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from parsers.letters import CLOSING_MARK, OPENING_MARK
from service.mail.ports import Outgoing
from service.play.core import codes
from service.play.core.transaction import GameTransaction, phase_title
from service.store.models import Game, GameStatus, Installation, Letter, LetterKind, PhaseStatus, Post, Seat
from service.texts.render import phrase, render

WITH_LINK = (LetterKind.CARD, LetterKind.OPENING)
MARK_LINE = re.compile(rf"<p>[^<]*{codes.MARK.pattern}</p>$")


def next_deadline(tx: GameTransaction) -> str:
    if not tx.running:
        return phrase("common", "finished" if tx.game.status == GameStatus.FINISHED else "not_started")
    phase = tx.phase
    if tx.game.paused_at:
        return phrase("common", "paused")
    if phase.status == PhaseStatus.OPEN:
        inclusive = tx.rules.deadline_inclusive
        return phrase(
            "common",
            "open_until",
            phase=phase_title(phase),
            when=tx.when(phase.deadline),
            inclusive=inclusive,
        )
    due = tx.due(phase)
    return phrase("common", "outcome_due", phase=phase_title(phase), when=due > tx.now and tx.when(due))


def personal_link(tx: GameTransaction, seat: Seat) -> str:
    return f"{tx.url}/l/{seat.link}"


def finished_post(tx: GameTransaction, post: Post) -> str:
    return post.html + render("forum/footer.html", deadline=next_deadline(tx), mark=codes.mark(post.token))


def without_mark(html: str) -> str:
    """For readers of the built-in board. The stored post keeps it, to be found after a crash."""
    return MARK_LINE.sub("", html)


class Envelopes:
    """Addresses a batch of one mailbox's letters, loading each of their games once."""

    def __init__(self, session: Session, now: datetime, sender: str) -> None:
        self._session = session
        self._now = now
        self._sender = sender
        self._games: dict[int, tuple[GameTransaction, dict[int, Seat], str]] = {}

    def address(self, letter: Letter) -> Outgoing:
        seat, title = None, None
        if letter.game_id:
            tx, seats, deadline = self._game(letter.game_id)
            seat, title = seats.get(letter.seat_id or 0), tx.game.title
        if seat:
            link = personal_link(tx, seat) if letter.kind in WITH_LINK else None
            facts = {"name": seat.name, "options": tx.options, "deadline": deadline, "link": link}
            text = render("mail/envelope.j2", body=letter.body, **facts)
        elif letter.kind != LetterKind.ALERT:
            text, link = letter.text, None
        else:
            url = self._session.scalars(select(Installation)).one().url
            link = f"{url}/games/{letter.game_id}" if letter.game_id else url
            text = phrase("mail/replies", "to_master", text=letter.text, url=link)
        text = re.sub(r"\n{3,}", "\n\n", text)
        answered = letter.answers and letter.answers.mail_id
        code = seat.code if seat else None
        marks = {"opening": OPENING_MARK, "closing": CLOSING_MARK}
        return Outgoing(
            message_id=codes.message_id(letter.token, code, self._sender),
            to=(seat.email if seat else letter.to) or "",
            sender_name=phrase("common", "host"),
            subject=phrase(
                "mail/topics", "subject", reply=answered, title=title, topic=letter.topic, code=code
            ),
            text=f"{OPENING_MARK}\n\n{text}\n\n{CLOSING_MARK}\n",
            html=render("mail/envelope.html", title=title, link=link, paragraphs=text.split("\n\n"), **marks),
            date=self._now,
            references=(answered,) if answered else (),
        )

    def _game(self, game_id: int) -> tuple[GameTransaction, dict[int, Seat], str]:
        if game_id not in self._games:
            tx = GameTransaction(self._session, self._session.get_one(Game, game_id), self._now)
            self._games[game_id] = tx, {seat.id: seat for seat in tx.game.seats}, next_deadline(tx)
        return self._games[game_id]
