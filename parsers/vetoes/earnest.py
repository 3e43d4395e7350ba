"""Vetoes on whether the words are meant as an order at all."""

from collections.abc import Iterable, Iterator

from parsers.candidates.candidate import Binding, Tie
from parsers.candidates.withdrawals import TAKING_BACK, moves_named
from parsers.clauses.clause import Clause, Mood
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Strength
from parsers.mentions.mention import Mention, Symbol
from parsers.russian.morphology import VerbForm
from parsers.vetoes.case import Case, Objection

_REFUSING = TAKING_BACK | {Cue.DECLINE, Cue.SAVE}
_NEARBY = 6  # Clauses.


def _in_mood(case: Case, *moods: Mood) -> Iterator[Clause]:
    """A word that the action expects is no mood: an Advocate defends «завтра»."""
    key = case.candidate.frame.key
    for clause in case.candidate.clauses:
        if any(word and key not in word.meaning.expects for word in map(clause.moods.get, moods)):
            yield clause


def _at(clauses: Iterable[Clause]) -> Objection | None:
    return next((Objection(clause.span) for clause in clauses), None)


def quotation(case: Case) -> Objection | None:
    return _at(_in_mood(case, Mood.QUOTED))


def negation(case: Case) -> Objection | None:
    """«Не стреляю» and «отменяю выстрел» deny an order, and «не отменяю» denies a withdrawal."""
    candidate = case.candidate
    keys = {frame.key for frame in case.message.scope.moves.get(candidate.move, ())} | {candidate.frame.key}

    def refuses(word: Mention) -> bool:
        own = any(key in word.meaning.names or word.meaning.labels_for(key) for key in keys)
        return bool(word.verb and word.cues & _REFUSING) and not own

    def abstains(word: Mention) -> bool:
        named = (key for key, strength in word.meaning.names.items() if strength >= Strength.WORD)
        return any(key in keys and case.message.scope.held[key].action.abstains for key in named)

    def undone(clause: Clause) -> bool:
        denial = clause.having({Cue.NOT})
        after = (word for word in clause.mentions if denial and word.token.start > denial.token.start)
        return any(
            refuses(word) or Cue.DECLINE in word.cues for word in after if word.verb is not VerbForm.PAST
        )

    if candidate.frame.action.withdraws:
        return _at(filter(undone, candidate.clauses))
    refused = (binding.clause for binding, argument in case.names if argument.refused)
    cancelled = (clause for clause in candidate.clauses if any(map(refuses, clause.mentions)))
    # «Голосую против казни Олега»
    opposed = (c for c in candidate.clauses if candidate.bindings and any(map(abstains, c.acting)))
    return _at((*_in_mood(case, Mood.NEGATED), *refused, *cancelled, *opposed))


def condition(case: Case) -> Objection | None:
    """In the order's own sentence, or in the next if that has nothing else to be the condition of."""
    candidate = case.candidate
    if not candidate.clauses:
        return None
    first, last = candidate.clauses[0], candidate.clauses[-1]
    for clause in case.message.clauses[max(first.index - _NEARBY, 0) : last.index + _NEARBY + 1]:
        if clause.cues.isdisjoint({Cue.IF, Cue.ELSE}):
            continue
        if any(candidate.frame.key in word.meaning.expects for word in clause.mentions):
            continue  # «Если меня повесят» is when an Avenger acts anyway.
        sentence, rivals = clause.sentence, case.alternatives()
        within = first.sentence.number <= sentence.number <= last.sentence.number
        branches = any(r.clauses[-1].sentence is sentence and not r.clauses[-1].moods for r in rivals)
        # «Голосую за Олега, а если ошибусь, простите» starts a thought of its own.
        turns = (
            clause.index > last.index + 1
            and case.message.clauses[clause.index - 1].mentions[-1].token.text == "а"
        )
        follows = sentence.number == last.sentence.number + 1
        hangs = clause is sentence.clauses[-1] and len(sentence.clauses) <= 2 and "?" not in sentence.stop
        undoes = any(each.cues & {*_REFUSING, Cue.NOBODY} for each in sentence.clauses[-_NEARBY:])
        if (within and (not turns or branches or undoes)) or (follows and (branches or hangs)):
            return Objection(clause.span, rivals=rivals)
    return None


def question(case: Case) -> Objection | None:
    return _at(_in_mood(case, Mood.ASKED))


def wish_or_plan(case: Case) -> Objection | None:
    """A withdrawal may speak of later: «приберегу на потом»."""
    withdraws = case.candidate.frame.action.withdraws
    return _at(_in_mood(case, Mood.WISHED) if withdraws else _in_mood(case, Mood.WISHED, Mood.POSTPONED))


def past(case: Case) -> Objection | None:
    """A withdrawal may be told as done: «снял голос»."""
    withdraws = case.candidate.frame.action.withdraws
    return _at(
        c for c in _in_mood(case, Mood.PAST) if not (withdraws and c.cues & {*TAKING_BACK, Cue.RETRACT})
    )


def others_deed(case: Case) -> Objection | None:
    """«Паша голосует за Олега», and in the thread «голосуйте за Олега» or «твой голос за Олега»."""
    candidate, message = case.candidate, case.message
    if any(binding.place.part is candidate.frame.subject for binding in candidate.bindings):
        return None
    bound = {binding.word for binding in candidate.bindings}

    def is_anothers(clause: Clause) -> bool:
        subjects = (
            a for a in clause.arguments if a.mention.symbol is Symbol.SUBJECT and a.mention not in bound
        )
        if clause.form is VerbForm.THEIRS and any(message.sender not in each.seats for each in subjects):
            return True
        if candidate.frame.action.withdraws and clause.third and clause.cues >= {Cue.LET, Cue.DECLINE}:
            return True  # «Пусть пропустит ход»
        urges = any(w.verb is VerbForm.COMMAND and w.meaning.strength >= Strength.WORD for w in clause.acting)
        lead = message.clauses[clause.index - 1]
        called = (
            lead.sentence is clause.sentence and lead.is_fragment and any(a.is_name for a in lead.arguments)
        )
        urges = urges or (
            called and lead is not clause and clause.form is VerbForm.COMMAND
        )  # «Олег, сними голос»
        return not message.scope.private and (
            urges or clause.form is VerbForm.YOURS or Cue.OTHERS in clause.cues
        )

    return _at(filter(is_anothers, candidate.clauses))


def retraction(case: Case) -> Objection | None:
    """What follows the order, up to the next one, takes it back or says that it is not final."""
    candidate, clauses = case.candidate, case.message.clauses
    if not candidate.clauses:
        return None
    last = candidate.clauses[-1]
    later_orders = (c.index for other in case.others for c in other.clauses if c.index > last.index)
    for clause in clauses[max(last.index - 2, 0) : min(later_orders, default=len(clauses))]:
        undecided = clause.having({Cue.UNDECIDED})
        about_it = clause.index >= last.index or clause.sentence is last.sentence
        if undecided and about_it and not candidate.frame.action.withdraws:
            return Objection(undecided.span)
        if clause.index > last.index and (word := _undoing(case, clause)):
            return Objection(word.span)
    return _at(later.clause for b in candidate.bindings for later in case.rivals_of(b) if _denies(later, b))


def _undoing(case: Case, clause: Clause) -> Mention | None:
    """«Хотя нет» by itself, or «отменяю» of this very move."""
    candidate = case.candidate
    word = clause.having({Cue.RETRACT, Cue.CANCEL})
    if word is None or (candidate.frame.action.withdraws and clause.cues & {Cue.CANCEL, Cue.NOBODY}):
        return None
    if any(argument.is_name and case.seats.isdisjoint(argument.seats) for argument in clause.arguments):
        return None
    if moves := moves_named(case.message, clause):
        return word if candidate.move in moves and Cue.CANCEL in word.cues else None
    verb = clause.verb
    return None if clause.strays or (verb and verb is not word and Cue.LIGHT not in verb.cues) else word


def _denies(later: Binding, chosen: Binding) -> bool:
    """«Нет, не Олега»."""
    if later.start <= chosen.start or later.seats != chosen.seats or later.tie is Tie.LOOSE:
        return False
    negated = Mood.NEGATED in later.clause.moods and later.clause.form is VerbForm.MINE
    return negated or (later.argument is not None and later.argument.refused)
