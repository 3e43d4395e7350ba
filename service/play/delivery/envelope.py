"""What is put on a letter or a post as it leaves: the address, how to answer, and the next deadline."""

import re
from dataclasses import replace
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.play.core import codes
from service.play.core.sources import contact_on
from service.play.core.transaction import GameTransaction, phase_title
from service.play.outgoing.contacts import open_invitation
from service.private_channel import Button, Parcel
from service.store.models import (
    Account,
    Game,
    GameStatus,
    Installation,
    Letter,
    LetterKind,
    PhaseStatus,
    Post,
    Seat,
)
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
    """Addresses a batch of one account's letters, loading each of their games once."""

    def __init__(self, session: Session, now: datetime, account: Account) -> None:
        self._session = session
        self._now = now
        self._account = account
        self._games: dict[int, tuple[GameTransaction, str]] = {}

    def address(self, letter: Letter) -> Parcel | None:
        """None if the player no longer has a contact on this account."""
        game = self._session.get(Game, letter.game_id) if letter.game_id else None
        parcel = Parcel(
            token=letter.token,
            to=letter.to or "",
            subject=phrase("mail/topics", "subject", title=game and game.title, topic=letter.topic),
            text=letter.text,
            date=self._now,
            tried_since=letter.tried_at,
        )
        if letter.seat:
            return self._to_player(parcel, letter, letter.seat)
        if letter.kind != LetterKind.ALERT:
            return parcel
        # Nothing of the game is loaded, so that the alarm about a broken one can leave.
        url = self._session.scalars(select(Installation)).one().url
        link = f"{url}/games/{game.id}" if game else url
        return replace(parcel, text=render("mail/to_master.j2", text=letter.text, link=link), links=(link,))

    def _to_player(self, parcel: Parcel, letter: Letter, seat: Seat) -> Parcel | None:
        contact = contact_on(seat, self._account)
        if not contact or not contact.address:
            return None
        tx, deadline = self._game(seat.game)
        link = personal_link(tx, seat) if letter.kind in WITH_LINK else None
        invitation = open_invitation(seat) if letter.kind == LetterKind.CARD else None
        text = render(
            "mail/envelope.j2",
            channel=self._account.channel,
            letter=letter,
            started=tx.running,
            name=seat.name,
            options=tx.options,
            deadline=deadline,
            link=link,
            invitation=invitation,
        )
        answered = (
            letter.answers if letter.answers and letter.answers.source == self._account.source_name else None
        )
        threads = (thread.url for thread in tx.game.threads if not thread.private)
        return replace(
            parcel,
            to=contact.address,
            text=re.sub(r"\n{3,}", "\n\n", text),
            code=seat.code,
            in_reply_to=answered.external_id if answered else None,
            buttons=tuple(Button(*button) for button in letter.buttons or ()),
            links=tuple(filter(None, (link, invitation, f"{tx.url}/g/{tx.game.slug}", *threads))),
        )

    def _game(self, game: Game) -> tuple[GameTransaction, str]:
        if game.id not in self._games:
            tx = GameTransaction(self._session, game, self._now)
            self._games[game.id] = tx, next_deadline(tx)
        return self._games[game.id]
