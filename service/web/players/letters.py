"""Our letters to a player, as his page shows them."""

from dataclasses import dataclass

from sqlalchemy import Select, func, select

from service.play.core.transaction import GameTransaction
from service.store.models import Delivery, Letter, LetterKind, Seat

RECENT = 6
LETTERS_A_PAGE = 30
NOT_ON_THE_DESK = (
    LetterKind.CARD,  # It has a page of its own.
    LetterKind.ROOM,  # Shown in the room, and only while he may enter it.
    # These quote letters that may be about another game, or from a forger.
    LetterKind.WHICH_GAME,
    LetterKind.UNVERIFIED,
)
# A substitute reads these from before he came. The rest may quote or name the player whom he replaced.
OF_THE_SEAT = (LetterKind.OPENING, LetterKind.RESULT)
# These say what stands or what is owed, which is true only while their phase lasts.
OF_THE_MOMENT = (
    LetterKind.RECEIPT,
    LetterKind.QUESTION,
    LetterKind.NO_ORDER,
    LetterKind.PARTNER,
    LetterKind.REMINDER,
)


@dataclass(frozen=True)
class LetterPage:
    """The newest first."""

    recent: list[Letter]
    earlier: list[Letter]
    skipped: int
    next_skip: int | None


def letter_page(tx: GameTransaction, seat: Seat, skip: int) -> LetterPage:
    newest_first = _letters(seat).order_by(Letter.id.desc())
    found = tx.session.scalars(newest_first.offset(skip).limit(LETTERS_A_PAGE + 1)).all()
    shown = found[:LETTERS_A_PAGE]
    current = (letter for letter in shown if letter.kind not in OF_THE_MOMENT or _is_of_now(tx, letter))
    recent = [] if skip else list(current)[:RECENT]
    earlier = [letter for letter in shown if letter not in recent]
    return LetterPage(recent, earlier, skip, skip + len(shown) if len(found) > len(shown) else None)


def latest_replies(tx: GameTransaction, seat: Seat, had: int) -> list[Letter]:
    """What he was told of his last message, if that came after his first `had` letters and is still news."""
    since = tx.session.scalars(_letters(seat).order_by(Letter.id).offset(had))
    news = [letter for letter in since if letter.answers_id or letter.kind == LetterKind.PARTNER]
    last = news[-1].answers_id if news else None
    return [letter for letter in news if last and letter.answers_id == last and _is_of_now(tx, letter)]


def count(tx: GameTransaction, seat: Seat) -> int:
    return tx.session.scalars(_letters(seat).with_only_columns(func.count())).one()


def id_of(tx: GameTransaction, seat: Seat, token: str) -> int | None:
    his = select(Letter.id).where(Letter.seat_id == seat.id, Letter.token == token)
    return tx.session.scalar(his)


def _letters(seat: Seat) -> Select[Letter]:
    his = (Letter.id > seat.inherited_letters) | Letter.kind.in_(OF_THE_SEAT)
    return select(Letter).where(
        Letter.seat_id == seat.id, his, Letter.status != Delivery.DROPPED, Letter.kind.not_in(NOT_ON_THE_DESK)
    )


def _is_of_now(tx: GameTransaction, letter: Letter) -> bool:
    return letter.phase is (tx.phase if tx.game.phases else None)
