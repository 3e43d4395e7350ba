"""Vetoes on whether the words are meant as an order at all."""

import re
from collections.abc import Iterable, Iterator
from itertools import pairwise

from parsers.candidates.candidate import Binding, Ground, Tie
from parsers.candidates.withdrawals import TAKING_BACK, moves_named
from parsers.clauses.clause import Clause, Mood
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Strength
from parsers.mentions.mention import Mention, Symbol
from parsers.russian.morphology import VerbForm
from parsers.vetoes.case import Case, Objection

_REFUSING = TAKING_BACK | {Cue.DECLINE, Cue.SAVE}
_UNDOING = _REFUSING | {Cue.NOBODY}
_ONLY_STRESSING = (Cue.OWN, Cue.CHOICE, Cue.COUNTER, Cue.FILLER, Cue.TODAY, Cue.NIGHT)
_NOT_MINE = frozenset({VerbForm.COMMAND, VerbForm.THEIRS})
_LAUGH = re.compile(r"[ !:;=-]{0,5}[)😀-😆😂🤣]")
_NEARBY = 6  # Clauses.


def _in_mood(case: Case, *moods: Mood) -> Iterator[Clause]:
    """A word that the action expects is no mood: an Advocate defends «завтра»."""
    key = case.candidate.frame.key
    for clause in case.candidate.clauses:
        if clause.moods and any(w and key not in w.meaning.expects for w in map(clause.moods.get, moods)):
            yield clause


def _at(clauses: Iterable[Clause]) -> Objection | None:
    return next((Objection(clause.span) for clause in clauses), None)


def quotation(case: Case) -> Objection | None:
    return _at(_in_mood(case, Mood.QUOTED))


def negation(case: Case) -> Objection | None:
    """«Не стреляю» and «отменяю выстрел» deny an order, and «не отменяю» denies a withdrawal."""
    candidate, scope = case.candidate, case.message.scope

    def refuses(word: Mention) -> bool:
        is_deed = word.verb or (candidate.withdraws and Cue.NOT not in word.cues)  # «Я не пас»
        keys = (frame.key for frame in (candidate.frame, *scope.moves.get(candidate.move, ())))
        own = (key in word.meaning.names or word.meaning.labels_for(key) for key in keys)
        return bool(is_deed) and not any(own)

    def opposes(word: Mention) -> bool:
        """«Голосую против казни Олега»."""
        named = (key for key, strength in word.meaning.names.items() if strength >= Strength.WORD)
        return bool(candidate.bindings) and any(scope.held[key].action.abstains for key in named)

    if candidate.withdraws:
        denied = (clause for clause in candidate.clauses if Cue.NOT in clause.cues)
        return _at(c for c in denied if any(w.verb is not VerbForm.PAST and refuses(w) for w in _refusing(c)))
    refused = (binding.clause for binding, argument in case.names if argument.refused)
    cancelled = (
        c for c in candidate.clauses if any(map(refuses, _refusing(c))) or any(map(opposes, c.acting))
    )
    return _at((*_in_mood(case, Mood.NEGATED), *refused, *cancelled))


def _refusing(clause: Clause) -> list[Mention]:
    return [word for word in clause.mentions if not _REFUSING.isdisjoint(word.cues)]


def condition(case: Case) -> Objection | None:
    """In the order's own sentence, or in the next if that has nothing else to be the condition of."""
    own = case.candidate.clauses
    for clause in case.message.clauses[max(own[0].index - _NEARBY, 0) : own[-1].index + _NEARBY + 1]:
        lead = case.message.clauses[clause.index - 1]
        excuses = Cue.SORRY in lead.cues and clause is not clause.sentence.clauses[0]  # «Прости, если зря»
        if not clause.cues & {Cue.IF, Cue.ELSE} or excuses or _expects(case, clause):
            continue
        sentence, rivals = clause.sentence, case.alternatives()
        # «Голосую за Олега, а если ошибусь, простите» starts a thought of its own, as a new sentence does.
        turns = lead.mentions[-1].token.text == "а"
        gap = sentence.number - own[-1].sentence.number or int(turns and clause.index > own[-1].index)
        branches = any(c.sentence is sentence and not c.moods for each in rivals for c in each.clauses[-1:])
        undoes = sentence is own[-1].sentence and any(c.cues & _UNDOING for c in sentence.clauses[-_NEARBY:])
        hangs = branches or undoes or clause is sentence.clauses[-1]
        if (gap == 1 and hangs) or (gap <= 0 and sentence.number >= own[0].sentence.number):
            return Objection(clause.span, rivals=rivals)
    return _at(two for one, two in pairwise(own[0].sentence.clauses) if _follows(case, one, two))


def _follows(case: Case, one: Clause, two: Clause) -> bool:
    """Two futures need no «если»: «промолчит — проголосую за него», «повесим Олега — проиграем»."""
    order, future = case.candidate.clauses, all(c.verb and c.verb.facts.future for c in (one, two))
    return future and two.mark == ":" and (one in order) != (two in order) and not _expects(case, one)


def _expects(case: Case, clause: Clause) -> bool:
    """«Если меня повесят» is when an Avenger acts anyway, but «если Диму повесят» is not."""
    known, frame = {case.message.sender, *case.seats}, case.candidate.frame
    of_another = not frame.takes_many and any(known.isdisjoint(each.seats) for each in clause.names)
    words = (word for word in clause.mentions if Cue.LATER not in word.cues)
    return not of_another and any(frame.key in word.meaning.expects for word in words)


def question(case: Case) -> Objection | None:
    """«Какая роль у Олега? Это мой ход» asks the host, and means it."""
    after = case.message.clauses[case.candidate.clauses[-1].index + 1 :][:1]
    plain = (each.cues for each in after if not (each.verb or each.moods or each.strays))
    meant = any({Cue.MY, Cue.GENERIC} <= cues <= {Cue.MY, Cue.GENERIC, *_ONLY_STRESSING} for cues in plain)
    return None if meant and not case.candidate.move.slot.ballot else _at(_in_mood(case, Mood.ASKED))


def wish_or_plan(case: Case) -> Objection | None:
    """A withdrawal may speak of later: «приберегу на потом»."""
    return _at(_in_mood(case, Mood.WISHED, *(() if case.candidate.withdraws else (Mood.POSTPONED,))))


def past(case: Case) -> Objection | None:
    """A withdrawal may be told as done: «снял голос»."""
    done = {*TAKING_BACK, Cue.RETRACT} if case.candidate.withdraws else set()
    done |= {Cue.THAT} if len(case.candidate.clauses) > 1 else set()  # «Голос, который отдал Яша»
    return _at(clause for clause in _in_mood(case, Mood.PAST) if done.isdisjoint(clause.cues))


def joke(case: Case) -> Objection | None:
    """With a laugh, a verb that only hints at the action may be a figure of speech: «я Олега прибью))»."""
    head = case.candidate.head
    if head is None or not head.word.verb or Cue.TODAY in head.clause.cues or len(head.clause.acting) > 1:
        return None
    loose = (head.ground is Ground.HINT and len(case.seats) == 1) or head.clause.strays
    laughs = _LAUGH.match(case.message.text, head.clause.span[1])
    return Objection(head.clause.span) if loose and laughs else None


def others_deed(case: Case) -> Objection | None:
    """«Паша голосует за Олега», and in the thread «голосуйте за Олега» or «Олег, сними голос»."""
    if any(binding.place.part is case.candidate.frame.subject for binding in case.candidate.bindings):
        return None
    return _at(clause for clause in case.candidate.clauses if _is_anothers(case, clause))


def _is_anothers(case: Case, clause: Clause) -> bool:
    unbound = (each for each in clause.arguments if each.mention not in case.candidate.words)
    subject = any(a.mention.symbol is Symbol.SUBJECT and case.message.sender not in a.seats for a in unbound)
    let_pass = case.candidate.withdraws and clause.cues >= {Cue.LET, Cue.DECLINE}  # «Пусть пропустит ход»
    forms = {word.verb for word in clause.acting if word.meaning.strength >= Strength.WORD}
    called = any(each.is_fragment and each.names for each in clause.sentence.clauses[:_NEARBY])
    told = clause.form is VerbForm.YOURS or (called and clause.form is VerbForm.COMMAND)
    public = not case.message.scope.private and (told or forms & _NOT_MINE or Cue.OTHERS in clause.cues)
    return bool(public or (clause.third and (subject or let_pass)))


def retraction(case: Case) -> Objection | None:
    """What follows the order, up to the next one, takes it back or says that it is not final."""
    candidate, clauses, last = case.candidate, case.message.clauses, case.candidate.clauses[-1]
    later_orders = (c.index for other in case.others for c in other.clauses if c.index > last.index)
    for clause in clauses[last.sentence.clauses[0].index : min(later_orders, default=len(clauses))]:
        undecided = None if candidate.withdraws else clause.having({Cue.UNDECIDED, Cue.SUPPOSE})
        if word := undecided or (clause.index > last.index and _undoing(case, clause)):
            return Objection(word.span)
    return _at(later.clause for b in candidate.bindings for later in case.rivals_of(b) if _denies(later, b))


def _undoing(case: Case, clause: Clause) -> Mention | None:
    """«Хотя нет» by itself, «отменяю» of this very move, or a new sentence with «впрочем» or «напишу»."""
    opens = clause is clause.sentence.clauses[0] and not case.candidate.withdraws
    if opens and (word := clause.having({Cue.TURN, Cue.PROMISE})):
        return word
    word = clause.having({Cue.RETRACT, Cue.CANCEL})
    if word is None or (case.candidate.withdraws and clause.cues & {Cue.CANCEL, Cue.NOBODY}):
        return None
    if Cue.FORMER in clause.cues or any(case.seats.isdisjoint(each.seats) for each in clause.names):
        return None
    if moves := moves_named(case.message, clause):
        return word if case.candidate.move in moves and Cue.CANCEL in word.cues else None
    return None if clause.strays or Cue.CHAT in clause.cues else word


def _denies(later: Binding, chosen: Binding) -> bool:
    """«Нет, не Олега»."""
    again = later.start > chosen.start and later.seats == chosen.seats and later.tie is not Tie.LOOSE
    negated = Mood.NEGATED in later.clause.moods and later.clause.form is VerbForm.MINE
    return again and (negated or bool(later.argument and later.argument.refused))
