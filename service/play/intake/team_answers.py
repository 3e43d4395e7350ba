"""A «да» or a number among a team's talk answers our question to its writer about the team's order."""

from sqlalchemy import func, select

from parsers.answers import choice_number, yes_or_no
from parsers.document import Document
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.intake import questions
from service.play.intake.answers import take_answer
from service.play.intake.questions import Question
from service.play.intake.reading import store_reading
from service.store.json_columns import load_reading
from service.store.models import Letter, LetterKind, Message, Purpose, Reason


def take_answer_in_team_talk(tx: GameTransaction, message: Message, document: Document) -> bool:
    """Whether it was an answer. If a partner has spoken since we asked, it may be meant for him.

    Then it stays talk, and the question is put again, so that the next «да» is ours.
    """
    if not message.seat or (yes_or_no(document.text) is None and choice_number(document.text) is None):
        return False
    asked = [each for each in questions.open_questions(tx, message.seat) if _is_the_teams(tx, each.message)]
    if not asked:
        return False
    question = max(asked, key=lambda each: each.letter.id)
    store_reading(message, document, Reading("none"))
    if not _partner_spoke_since(tx, question, message):
        return take_answer(tx, message, document, question.letter)
    assert question.message.reason is not None
    message.question_id = question.message.id
    questions.ask(tx, question.message, question.message.reason, again="after_partner")
    return False


def _is_the_teams(tx: GameTransaction, asked: Message) -> bool:
    """It is about the team's order, or about something that he said to the team."""
    if asked.reason in (Reason.IN_ROOM, Reason.AMID_TEAM_TALK) or _in_team_thread(asked):
        return True
    actions = (tx.rules.actions[key] for key in load_reading(asked.reading).about)
    return any(action.team or action.slot.shared for action in actions)


def _partner_spoke_since(tx: GameTransaction, question: Question, message: Message) -> bool:
    if not _in_team_thread(message):
        relayed = (Letter.seat == message.seat, Letter.kind == LetterKind.ROOM)
        return bool(tx.session.scalar(select(Letter.id).where(*relayed, Letter.id > question.letter.id)))
    about_it = (Message.id == question.message.id) | (Message.question_id == question.message.id)
    asked_at = select(func.max(Message.id)).where(Message.seat == message.seat, about_it).scalar_subquery()
    by_others = (Message.thread == message.thread, Message.author_id != message.author_id)
    between = (Message.id > asked_at, Message.id < message.id)
    return bool(tx.session.scalar(select(Message.id).where(*by_others, *between).limit(1)))


def _in_team_thread(message: Message) -> bool:
    return bool(message.thread and message.thread.purpose == Purpose.TEAM)
