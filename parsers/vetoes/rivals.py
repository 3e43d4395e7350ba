"""Vetoes on what the chosen orders leave unexplained."""

from parsers.candidates.candidate import Binding, Candidate, Fit, Ground
from parsers.candidates.heads import in_form
from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Part, forms
from parsers.russian.morphology import VerbForm
from parsers.vetoes.case import Case, Objection
from parsers.wordlists import WORDS, load

_BESIDES = forms(load(WORDS / "common.yaml")["besides"])
_SECOND_THOUGHTS = frozenset({Cue.AMEND, Cue.RETRACT, Cue.TURN, Cue.AND, Cue.SORRY})


def rival_order(case: Case) -> Objection | None:
    """The message gives another order for the same move, and no correction has replaced it."""
    candidate = case.candidate
    for clause in candidate.clauses:
        following = case.message.clauses[clause.index + 1 : clause.index + 2]
        goes_on = any(
            Cue.OR in each.mentions[0].cues and (each.arguments or each.acting) for each in following
        )
        if (Cue.OR in clause.cues or goes_on) and not candidate.frame.action.withdraws:
            return Objection(clause.span, rivals=case.alternatives())
    for binding in candidate.bindings:
        seats = {each.seats for each in candidate.bindings if each.place is binding.place}
        for other in case.rivals_of(binding):
            if other.seats not in seats and _is_rival_name(case, other, binding):
                return Objection(other.word.span, rivals=case.alternatives())
    rivals = [other for other in case.candidates.by_move[candidate.move] if _is_rival_action(case, other)]
    return Objection(rivals[0].clauses[0].span, rivals=rivals[:1]) if rivals else None


def _is_rival_name(case: Case, other: Binding, chosen: Binding) -> bool:
    argument = other.argument
    if argument is None or argument.person.pronoun not in ("", "self"):
        return False
    if argument.person.pronoun and case.candidate.frame.subject is Part.PERFORMER:
        return False  # «Беру выстрел на себя»
    if other.clause is chosen.clause:
        return argument.link is not None or (chosen.argument is not None and chosen.argument.link is not None)
    near = 0 < other.clause.index - chosen.clause.index <= 2 and case.message.corrects_between(
        chosen.start, other.start
    )
    if (
        near
        and argument.is_name
        and other.fit >= Fit.USUAL
        and not (
            argument.refused
            or other.clause.moods
            or other.claimed
            or other.clause.third
            or _is_nominative(other)
        )
    ):
        return True  # «Голосую за Алису, блин, опять телефон, за Злату»
    if not (other.stands and other.fit >= Fit.USUAL and argument.person.sure) or _is_talk(
        other.clause, chosen.clause
    ):
        return False
    worded = (
        other.head is not None
        and other.head.clause is other.clause
        and other.head.ground >= min(case.candidate.ground, Ground.WORD)
    )
    if other.start < chosen.start:
        return worded and not case.message.corrects_between(other.start, len(case.message.text))
    if (
        worded
        or other.clause.cues & _SECOND_THOUGHTS
        or case.message.corrects_between(chosen.start, other.start)
    ):
        return not (Cue.AND in other.clause.cues and _is_nominative(other))
    # «Охраняю Олега, Диму», but «голосую за Олега. Дима, твой ход».
    return other.clause.is_fragment and _is_nominative(other) <= (
        _is_nominative(chosen) and other.clause is other.clause.sentence.clauses[-1]
    )


def _is_nominative(binding: Binding) -> bool:
    argument = binding.argument
    return argument is not None and not argument.preposition and "nom" in argument.person.cases


def _is_talk(clause: Clause, order: Clause) -> bool:
    """It tells of another's move, as «Дима за Юлю» does, or takes an earlier order back."""
    anothers = clause.form in (VerbForm.THEIRS, VerbForm.YOURS) and clause.form is not order.form
    tallied = (
        clause.verb is None
        and len(order.arguments) < len(clause.arguments)
        and "nom" in clause.arguments[0].person.cases
        and not clause.arguments[-1].link
    )
    return anothers or tallied or not clause.cues.isdisjoint({Cue.CANCEL, Cue.THAT})


def _is_rival_action(case: Case, other: Candidate) -> bool:
    candidate, head = case.candidate, other.head
    if head is None or other.frame is candidate.frame or other.frame.key not in case.message.scope.held:
        return False
    chosen = (candidate, *case.others)
    used = {binding.word for each in chosen for binding in each.bindings}
    if other.ground < Ground.WORD or other.gaps or head.clause.moods or not candidate.clauses:
        return False
    if any(head.clause in each.clauses for each in chosen) or _is_talk(head.clause, candidate.clauses[0]):
        return False
    if not all(binding.stands and binding.word not in used for binding in other.bindings):
        return False
    earlier = head.clause.index < candidate.clauses[-1].index
    withdrawn = candidate.frame.action.withdraws or other.frame.action.withdraws
    corrected = case.message.corrects_between(head.word.token.start, candidate.clauses[-1].span[1])
    return not (earlier and (withdrawn or corrected))


def unexplained_name(case: Case) -> Objection | None:
    """A player in the order's own clause has no place in it."""
    candidate, message = case.candidate, case.message
    seats = {message.sender}.union(*(b.seats for each in (candidate, *case.others) for b in each.bindings))
    end = max((binding.start for binding in candidate.bindings), default=0)
    for argument in _beside_withdrawal(case) if candidate.frame.action.withdraws else _in_order(candidate):
        company = argument.preposition == "с" and argument.start < end  # «Мы с Димой убиваем Олега»
        aside = argument.refused or company or in_form(argument, _BESIDES)
        if not (aside or message.corrects_between(argument.start, end)) and seats.isdisjoint(argument.seats):
            return Objection(argument.mention.span, rivals=case.alternatives())
    return None


def _in_order(candidate: Candidate) -> list[Argument]:
    arguments = (argument for clause in candidate.clauses for argument in clause.arguments)
    return [
        each for each in arguments if each.is_name or (each.person.stranger and not candidate.frame.places)
    ]


def _beside_withdrawal(case: Case) -> list[Argument]:
    """It may name whom the order was for, but nobody else: «всех лечить не буду, только Игната»."""
    clause = case.candidate.clauses[0]
    following = [
        each
        for each in case.message.clauses[clause.index + 1 : clause.index + 2]
        if each.sentence is clause.sentence and each.is_fragment
    ]
    objects = [
        each
        for later in following
        for each in later.arguments
        if each.is_name and "nom" not in each.person.cases
    ]
    return [each for each in clause.arguments if each.is_name][1:] + objects
