"""While a question is open, a reply is first an answer to it. The first message's stamp counts."""

from dataclasses import replace
from datetime import timedelta

from sqlalchemy import select

from parsers.answers import LONGEST_ANSWER, choice_number, yes_or_no
from parsers.document import Document
from parsers.reading import Reading
from service.play.core.transaction import GameTransaction
from service.play.intake import questions
from service.play.intake.count_or_hold import judge
from service.play.intake.reading import private_context
from service.play.intake.replies import hold, tell
from service.play.orders.timing import is_late, timing
from service.play.outgoing.alarms import raise_alarm
from service.store.json_columns import dump_reading, load_reading
from service.store.models import Channel, Letter, LetterKind, Message, Proof, Reason, Status
from service.texts.render import phrase

SECOND_TAP = timedelta(hours=2)
INVITING = (LetterKind.OPENING, LetterKind.REMINDER)  # A reply to one of these is a new order.


def is_a_choice(text: str) -> bool:
    """A «да», a «нет» or a number, and nothing more."""
    return yes_or_no(text) is not None or choice_number(text) is not None


def take_answer(tx: GameTransaction, reply: Message, document: Document, replied: Letter | None) -> bool:
    """Whether the message was dealt with as an answer."""
    own = load_reading(reply.reading)
    is_choice = is_a_choice(document.text)
    if reply.channel == Channel.MASTER:
        return False
    if not reply.proof:
        return is_choice and _ask_for_a_reply(tx, reply)
    asked = _question_for(tx, reply, replied, is_choice=is_choice)
    misnumbered = asked is not None and _took_number_for_seat(tx, asked, own, document)
    if not is_choice and not misnumbered and _is_whole_order(tx, own, replied):
        return False
    if asked is None:
        if not _repeats_an_answer(tx, reply, replied, is_choice=is_choice):
            return False
        reply.mark(Status.CLOSED, Reason.ANSWER)
        tell(tx, reply, LetterKind.RECEIPT, phrase("mail/questions", "already_closed"))
        return True
    if load_reading(asked.reading).conditional and asked.proof and yes_or_no(document.text) is not False:
        return False  # The master picks the branch, so there is nothing to answer but «нет».
    reply.question_id = asked.id
    if is_choice and asked.reason and _may_be_for_last_question(tx, reply, asked, replied):
        reply.mark(Status.CLOSED, Reason.UNCLEAR_ANSWER)
        questions.ask(tx, asked, asked.reason, again="after_answer")
    elif misnumbered or (is_choice and _had_other_choices(tx, asked, replied)):
        _ask_again(tx, asked, reply, document, replied)
    elif yes_or_no(document.text) is False:
        decline(tx, asked, reply)
    elif settled := _settled(tx, asked, document):
        reply.mark(Status.CLOSED, Reason.ANSWER)
        asked.reading, asked.proof = dump_reading(settled), asked.proof or Proof.ANSWER
        asked.replied_id = None  # Whatever it followed, he has now said that it is an order.
        judge_answered(tx, asked, reply)
    elif _is_another_try(own) or _is_about_something_else(tx, reply, asked):
        if not is_late(tx, reply) and questions.is_covered(tx, asked, questions.aims(tx, reply)):
            asked.mark(Status.CLOSED, Reason.OVERTAKEN)  # The question about the new words takes its place.
        reply.question_id = None
        return False
    elif not is_choice and _corrects(tx, reply, asked, document):
        asked.mark(Status.CLOSED, Reason.OVERTAKEN)
        reply.question_id = None
        questions.ask(tx, reply, Reason.BARE_NAME if own.status == "clear" else Reason.UNSURE)
    else:
        _ask_again(tx, asked, reply, document, replied)
    return True


def judge_answered(tx: GameTransaction, asked: Message, answer: Message) -> None:
    phases = [timing(tx, asked, order.action)[1] for order in load_reading(asked.reading).orders]
    if any(
        phase and tx.on_time(asked.stamp, phase) and not tx.on_time(answer.stamp, phase) for phase in phases
    ):
        hold(tx, asked, Reason.LATE_ANSWER, LetterKind.RECEIPT)
    else:
        judge(tx, asked)


def decline(tx: GameTransaction, asked: Message, reply: Message) -> None:
    forged = not asked.proof
    asked.mark(Status.REJECTED, Reason.DISOWNED)
    reply.mark(Status.CLOSED, Reason.ANSWER)
    tell(tx, reply, LetterKind.RECEIPT, phrase("mail/questions", "disowned", forged=forged))
    if forged and asked.seat:
        raise_alarm(tx.session, tx.now, tx.game, f"forged-{asked.seat.id}", "forged", name=asked.seat.name)


def _question_for(
    tx: GameTransaction, reply: Message, replied: Letter | None, *, is_choice: bool
) -> Message | None:
    assert reply.seat is not None
    if (addressed := _put_by(tx, replied)) and questions.is_open(tx, addressed):
        return addressed
    if replied and replied.kind in questions.ASKING:
        return None  # It is closed, and an answer to it must not settle another.
    # Anyone can forge a letter at any moment, so a «да» vouches only for the question that it replies to.
    own = [asked for asked in questions.asked_of(tx, reply.seat) if asked.proof and not asked.by_predecessor]
    if own and is_choice:
        return own[-1]  # Even if another phase has opened meanwhile.
    own = [
        m
        for m in own
        if m.phase is reply.phase or reply.phase in {phase for _, phase in questions.aims(tx, m)}
    ]
    if not own or (replied and replied.kind in INVITING and replied.created_at > own[-1].seen_at):
        return None
    return own[-1]


def _put_by(tx: GameTransaction, letter: Letter | None) -> Message | None:
    """The message that our letter was about. One to an unproved answer repeats that answer's question."""
    about = letter.answers if letter else None
    if about and not about.proof and about.reason == Reason.UNCLEAR_ANSWER and about.question_id:
        return tx.session.get(Message, about.question_id)
    return about


def _ask_for_a_reply(tx: GameTransaction, letter: Message) -> bool:
    """A fresh letter with a «да» or a number settles nothing, since anyone could have written it."""
    assert letter.seat is not None
    asked = [each for each in questions.asked_of(tx, letter.seat) if not each.by_predecessor]
    if not asked:
        return False
    letter.question_id = asked[-1].id
    letter.mark(Status.CLOSED, Reason.UNCLEAR_ANSWER)
    question = questions.wording(tx, asked[-1])
    tell(tx, letter, LetterKind.UNVERIFIED, phrase("mail/questions", "must_reply", question=question))
    return True


def _may_be_for_last_question(
    tx: GameTransaction, reply: Message, asked: Message, replied: Letter | None
) -> bool:
    """With two questions open, a second tap on the answer to one must not settle the other."""
    if _put_by(tx, replied) is asked:
        return False
    last = _last_if_an_answer(tx, reply)
    return bool(last and last.id > asked.id and last.question_id != asked.id)


def _repeats_an_answer(
    tx: GameTransaction, reply: Message, replied: Letter | None, *, is_choice: bool
) -> bool:
    """A second tap on «2» must not be read as seat 2, nor one on a name as the start of another order."""
    if is_choice and replied and (replied.kind == LetterKind.QUESTION or replied.buttons):
        return True
    if not (last := _last_if_an_answer(tx, reply)):
        return False
    return is_choice or (last.seat, last.phase, last.text) == (reply.seat, reply.phase, reply.text)


def _last_if_an_answer(tx: GameTransaction, reply: Message) -> Message | None:
    # By his address too, since the answer to «which game?» is filed in only one of them.
    his = (Message.seat == reply.seat) | ((Message.source == reply.source) & (Message.author == reply.author))
    recent = (Message.private, Message.id != reply.id, Message.seen_at > tx.now - SECOND_TAP)
    last = tx.session.scalar(select(Message).where(his, *recent).order_by(Message.id.desc()).limit(1))
    return last if last and last.reason == Reason.ANSWER else None


def _had_other_choices(tx: GameTransaction, asked: Message, replied: Letter | None) -> bool:
    """He answers the question as it stood before his last answer changed it."""
    if not replied or not replied.buttons or replied.answers is not asked:
        return False
    offered = [[button.label, button.answer] for button in questions.buttons_for(tx, asked)]
    return replied.buttons != offered or (replied.kind == LetterKind.UNVERIFIED) == bool(asked.proof)


def _took_number_for_seat(tx: GameTransaction, asked: Message, own: Reading, answer: Document) -> bool:
    """After numbered candidates, «за первой» may mean the first of them, and so cannot name seat 1."""
    candidates, words = load_reading(asked.reading).candidates, answer.text[:LONGEST_ANSWER].split()
    if len(candidates) < 2 or choice_number(answer.text) or not any(map(choice_number, words)):
        return False
    taken = (_settled(tx, asked, answer) or own).orders
    offered = {order for orders in candidates for order in orders}
    actions = {order.action for order in offered}
    return any(order.action in actions and order not in offered for order in taken)


def _settled(tx: GameTransaction, asked: Message, answer: Document) -> Reading | None:
    """The first message's reading after the answer, which may leave it unsure; None if it tells nothing."""
    assert asked.seat is not None
    pending = load_reading(asked.reading)
    if asked.reason in questions.YES_OR_NO:
        shown = pending.status == "clear"  # Then he has agreed to the order itself.
        return replace(pending, explicit=pending.explicit or shown) if yes_or_no(answer.text) else None
    if len(pending.candidates) == 1 and choice_number(answer.text):
        return None  # Nothing was numbered, so a number confirms nothing.
    kind = (asked.phase or tx.state.phase).kind
    completed = tx.reader.complete(pending, answer, private_context(tx, asked.seat, kind))
    if completed is None or completed == pending:
        return None
    return replace(
        completed,
        explicit=True,
        text=pending.text,
        marks=pending.marks,
        bold=pending.bold,
        trace=pending.trace,
    )


def _is_whole_order(tx: GameTransaction, own: Reading, replied: Letter | None) -> bool:
    if any(tx.rules.actions[action].free_text for action in own.about):
        return not (replied and replied.answers and questions.aims(tx, replied.answers) and replied.buttons)
    return own.status == "clear" and own.explicit


def _is_another_try(own: Reading) -> bool:
    """He has written the order anew, and it is still in doubt."""
    return own.status == "unsure" and own.explicit and bool(own.candidates)


def _corrects(tx: GameTransaction, reply: Message, asked: Message, document: Document) -> bool:
    """Another name for the same slot, alone or after «нет». It is asked about in its turn."""
    own = load_reading(reply.reading)
    denies = any(yes_or_no(word) is False for word in document.text.split()[:2])
    if not asked.proof or is_late(tx, reply) or not (own.status == "clear" or (denies and own.candidates)):
        return False
    return questions.is_covered(tx, asked, questions.aims(tx, reply))


def _is_about_something_else(tx: GameTransaction, reply: Message, asked: Message) -> bool:
    aims = questions.aims(tx, reply)
    return load_reading(reply.reading).explicit and bool(aims) and aims.isdisjoint(questions.aims(tx, asked))


def _ask_again(
    tx: GameTransaction, asked: Message, reply: Message, document: Document, replied: Letter | None
) -> None:
    assert asked.reason is not None
    text, to_master = document.text, bool(replied and replied.kind == LetterKind.NOTICE)
    if to_master or "?" in text or len(text) > LONGEST_ANSWER or document.flaws:
        reply.mark(Status.HELD, Reason.NO_ORDER)  # It is more than a slip, so the master reads it too.
    else:
        reply.mark(Status.CLOSED, Reason.UNCLEAR_ANSWER)
    questions.ask(tx, asked, asked.reason, again="not_understood")
