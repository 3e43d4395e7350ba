"""A «да», a «нет» or a number amid talk answers our question, unless it may be meant for another player."""

from sqlalchemy import func, select

from parsers.answers import yes_or_no
from parsers.document import Document
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.intake import questions
from service.play.intake.answers import decline, is_a_choice, take_answer
from service.play.intake.questions import Question
from service.play.intake.reading import store_reading
from service.store.json_columns import load_reading
from service.store.models import Letter, LetterKind, Message, Purpose, Reason, Status


def take_answer_in_team_talk(tx: GameTransaction, message: Message, document: Document) -> bool:
    """Whether it is dealt with. After a partner's words it stays talk, and the question is put again."""
    if not message.seat or not is_a_choice(document.text):
        return False
    asked = [each for each in questions.open_questions(tx, message.seat) if _is_the_teams(tx, each.message)]
    return bool(asked) and _answer_or_ask_again(tx, asked, message, document)


def take_answer_in_thread(tx: GameTransaction, post: Message, document: Document) -> bool:
    """The same in public, for a question about his post. A «да» after another's post is mere talk there."""
    if not post.seat or not is_a_choice(document.text):
        return False
    agreed = yes_or_no(document.text)
    if agreed is False:
        return _take_decline(tx, post, document)
    asked = [each for each in questions.open_questions(tx, post.seat) if each.message.thread is post.thread]
    if agreed:
        asked = [each for each in asked if not _another_spoke_since(tx, each.message, post)]
    return bool(asked) and _answer_or_ask_again(tx, asked, post, document)


def _answer_or_ask_again(
    tx: GameTransaction, asked: list[Question], message: Message, document: Document
) -> bool:
    question = max(asked, key=lambda each: each.letter.id)
    about = question.message
    store_reading(message, document, Reading("none"))  # A number here is no seat.
    if not (_another_spoke_since(tx, about, message) if message.thread else _was_relayed_to(tx, question)):
        return take_answer(tx, message, document, question.letter)
    assert about.reason is not None
    message.question_id = about.id
    message.mark(Status.IGNORED, Reason.TALK)
    questions.ask(tx, about, about.reason, again="after_talk")
    return message.thread is not None  # In the room it has yet to be relayed.


def _take_decline(tx: GameTransaction, post: Message, document: Document) -> bool:
    """«Это был не голос», as his very next post after the one that he was asked about, or his last answer."""
    his = select(Message).where(Message.seat == post.seat, ~Message.private, Message.id < post.id)
    asked = tx.session.scalar(his.order_by(Message.id.desc()).limit(1))
    if asked and asked.question_id:
        asked = tx.session.get(Message, asked.question_id)
    if not asked or not questions.is_open(tx, asked):
        return False
    if len(document.text.split()) == 1 and _another_spoke_since(tx, asked, post):
        return False
    post.question_id = asked.id
    decline(tx, asked, post)
    return True


def _is_the_teams(tx: GameTransaction, asked: Message) -> bool:
    """It is about the team's order, or about something that he said to the team."""
    in_team_thread = asked.thread and asked.thread.purpose == Purpose.TEAM
    if in_team_thread or asked.reason in (Reason.IN_ROOM, Reason.AMID_TEAM_TALK):
        return True
    actions = (tx.rules.actions[key] for key in load_reading(asked.reading).about)
    return any(action.team or action.slot.shared for action in actions)


def _was_relayed_to(tx: GameTransaction, question: Question) -> bool:
    """Whether a partner has written in the room since the question was last put."""
    relayed = (Letter.seat_id == question.letter.seat_id, Letter.kind == LetterKind.ROOM)
    return bool(tx.session.scalar(select(Letter.id).where(*relayed, Letter.id > question.letter.id).limit(1)))


def _another_spoke_since(tx: GameTransaction, asked: Message, post: Message) -> bool:
    """In the post's thread, since the message in question or his last answer to it."""
    about_it = (Message.id == asked.id) | (Message.question_id == asked.id)
    last = tx.session.scalar(select(func.max(Message.id)).where(Message.seat == post.seat, about_it))
    by_others = (Message.thread == post.thread, Message.author_id != post.author_id)
    between = (Message.id > last, Message.id < post.id)
    return bool(tx.session.scalar(select(Message.id).where(*by_others, *between).limit(1)))
