"""Who may post in the public thread, and the last words of a player who has left."""

import re
from typing import Literal

from sqlalchemy import select

from service.play.core import codes
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.flow.phases import cause_of
from service.play.outgoing import outbox
from service.store.models import Phase, Post, Seat
from service.texts.render import render

Silence = Literal["dead", "muted", "night"]

LAST_WORDS = "last_words"
LONGEST_LAST_WORDS = 2000
# A letter is made public only if its writer says so: he may be writing to the master.
HEADING = re.compile(r"\W{0,9}(?:мо[её] )?последн(?:ее слово|ие слова)[»\"*]{0,2} ?[:.\n—–-]", re.IGNORECASE)


def why_silent(tx: GameTransaction, seat: Seat, phase: Phase | None = None) -> Silence | None:
    """Why he may not post now, or might not in that phase."""
    if phase is None and not tx.running:
        return None
    phase = phase or tx.phase
    view = tx.rules.view(tx.load(phase.state), seat.name)
    if seat.name not in view.alive and not tx.options.dead_may_post:
        return "dead"
    if view.muted:
        return "muted"
    return "night" if phase.kind == "night" and tx.options.silent_nights else None


def may_say_last_words(tx: GameTransaction, seat: Seat) -> bool:
    """Once, in the phase after the outcome that took him."""
    if not tx.running or tx.plays(seat) or seat.name not in tx.state.last_words:
        return False
    token = codes.token(tx.game.secret, f"{_cause(tx, seat)}/{LAST_WORDS}")
    return tx.session.scalar(select(Post.id).where(Post.token == token)) is None


def last_words_in(text: str) -> str | None:
    """What follows «Последнее слово:» at the start of a private message."""
    heading = HEADING.match(text)
    return (text[heading.end() :].strip() or None) if heading else None


def take_last_words(tx: GameTransaction, seat: Seat, text: str) -> None:
    if not may_say_last_words(tx, seat):
        raise PlayError("no_last_words")
    if not (text := text.strip()):
        raise PlayError("empty_text")
    if len(text) > LONGEST_LAST_WORDS:
        raise PlayError("text_too_long", most=LONGEST_LAST_WORDS)
    html = render("forum/last_words.html", name=seat.name, text=text)
    outbox.post(tx, LAST_WORDS, html, cause=_cause(tx, seat))
    tx.log("last_words", name=seat.name)


def _cause(tx: GameTransaction, seat: Seat) -> str:
    return f"{cause_of(tx, tx.phase)}/{seat.number}"
