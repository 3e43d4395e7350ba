"""Vetoes on who is meant."""

from itertools import combinations, pairwise

from parsers.candidates.candidate import Binding, Candidate, Fit, Ground, Head, Tie
from parsers.candidates.heads import in_form
from parsers.clauses.clause import Argument
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Part, Strength
from parsers.mentions.mention import Symbol
from parsers.russian.morphology import VerbForm
from parsers.vetoes.case import Case, Objection


def _about(binding: Binding) -> Objection:
    return Objection(binding.word.span, binding.place, binding.seats)


def missing_argument(case: Case) -> Objection | None:
    gaps = case.candidate.gaps
    return Objection(place=gaps[0]) if gaps and case.candidate.ground > Ground.NONE else None


def unknown_name(case: Case) -> Objection | None:
    return next((_about(binding) for binding, argument in case.names if argument.person.stranger), None)


def ambiguous_name(case: Case) -> Objection | None:
    named = (each for each in case.candidate.bindings if not (each.argument and each.argument.person.pronoun))
    return next((_about(binding) for binding in named if len(binding.seats) > 1), None)


def unclear_pronoun(case: Case) -> Objection | None:
    pronouns = (binding for binding, argument in case.names if argument.person.pronoun)
    return next((_about(binding) for binding in pronouns if len(binding.seats) != 1), None)


def doubtful_number(case: Case) -> Objection | None:
    """With no «№» or «игрок», a number may be an hour, a count or a place in one."""
    for binding, argument in case.names:
        if argument.person.numbered and not argument.person.sure:
            token, clause = argument.mention.token, binding.clause
            hour = token.kind == "number" and not token.ending and argument.preposition in ("в", "к", "на")
            qualified = any(
                w.token.start > token.start and not w.verb for w in (*clause.strays, *clause.acting)
            )
            latter = token.kind == "word" and any(each.is_name for _, each in case.message.arguments)
            if hour or qualified or latter or case.candidate.ground < Ground.LABEL:
                return Objection(binding.word.span)
    return None


def unbound_name(case: Case) -> Objection | None:
    """Neither its form nor its place in the text makes the name an argument of this action."""
    head = case.candidate.head
    if head is None:
        return None
    anothers = {clause for other in case.others for clause in other.clauses} - {head.clause}
    for binding, argument in case.names:
        unfit = binding.fit is Fit.NONE or binding.claimed or _is_the_doer(binding, argument, head)
        if (
            unfit
            or _is_apart(case.candidate, binding, head)
            or (binding.clause in anothers and binding.fit < Fit.STATED)
        ):
            return Objection(binding.clause.span)
    return None


def _is_the_doer(binding: Binding, argument: Argument, head: Head) -> bool:
    """«Я остаюсь дома», «меня заменит Вера»."""
    if binding.fit is Fit.STATED or binding.place.part is not Part.TARGET:
        return False
    acts = head.ground is Ground.GENERAL and head.word.verb is VerbForm.THEIRS
    return argument.person.pronoun == "speaker" or (acts and binding.word.symbol is Symbol.SUBJECT)


def _is_apart(candidate: Candidate, binding: Binding, head: Head) -> bool:
    """«Пробей Олега, стукни Диме» goes on with the order. «Топлю за Спартак, а Глеб за Зенит» does not."""
    if (
        binding.clause.index < head.clause.index
        and len(candidate.bindings) == 1
        and any(each.is_name for each in head.clause.arguments)
    ):
        return True
    if binding.tie is not Tie.LOOSE:
        return False
    if binding.clause.sentence is not head.clause.sentence or binding.word.symbol is Symbol.SUBJECT:
        return True
    return binding.place.part is Part.TARGET and bool(head.clause.strays or head.clause.arguments)


def indirect_name(case: Case) -> Objection | None:
    """The name only points at somebody else: «соседа Олега», «за того, на кого укажет Борис»."""
    for binding, argument in case.names:
        if _is_owner(case.candidate, binding, argument) or _is_landmark(case.candidate, binding, argument):
            return Objection(binding.clause.span)
    return None


def _is_landmark(candidate: Candidate, binding: Binding, argument: Argument) -> bool:
    words = candidate.head.clause.mentions if candidate.head and len(candidate.frame.places) == 1 else ()
    if binding.word in words and in_form(argument, candidate.frame.alone):
        return False  # «+1 в Олега»
    for word, following in pairwise([*words, None]):
        if word and Cue.SAME in word.cues and not word.verb and following is not binding.word:
            own = binding.word in words or (binding.fit >= Fit.USUAL and binding.tie is Tie.CLAUSE)
            return binding.start > word.token.start or not own
    return False


def _is_owner(candidate: Candidate, binding: Binding, argument: Argument) -> bool:
    noun = argument.owned or (None if argument.preposition or argument.headed else argument.label)
    if noun is None or "gen" not in argument.person.cases or noun.facts.cases == {"ins"}:
        return False
    if candidate.frame.action.slot.ballot and noun.meaning.strength >= Strength.WORD:
        return bool(argument.preposition) or "nom" not in argument.person.cases  # «К голосу Графа»
    if candidate.frame.action.slot.ballot and noun.meaning.names and argument.preposition == "против":
        return True  # «Против изгнания Олега»
    if candidate.ground is Ground.PHRASE:
        return True  # «За здоровье Олега»
    if Cue.RELATION in noun.cues:
        return binding.clause.verb is not None or not noun.meaning.acts
    return argument.owned is not None and noun.facts.animate and not noun.meaning.acts


def interchangeable_names(case: Case) -> Objection | None:
    """«Проверяю Nord и Lena77»: nothing but their sequence tells whose place is whose."""
    candidate = case.candidate
    if candidate.frame.takes_many:
        if candidate.bindings and case.message.corrects_between(
            candidate.bindings[0].start, candidate.bindings[-1].start
        ):
            return Objection(candidate.clauses[-1].span)
        later = (
            each.clause for each in candidate.bindings if each.clause is not candidate.bindings[0].clause
        )
        return next((Objection(clause.span) for clause in later if Cue.FIRST in clause.cues), None)
    for one, two in combinations(candidate.bindings, 2):
        if one.seats == two.seats and {one.place.part, two.place.part} == {Part.PERFORMER, Part.TARGET}:
            return Objection(one.clause.span)
        if candidate.frame.pair or one.clause is not two.clause or not (one.argument and two.argument):
            continue
        listed = Cue.AND in (one.argument.link, two.argument.link) and max(one.fit, two.fit) < Fit.STATED
        swapped = _swapped(case, one, two)
        if listed or swapped:
            return Objection(one.clause.span, rivals=swapped)
    return None


def _swapped(case: Case, one: Binding, two: Binding) -> list[Candidate]:
    """The same order with the two names the other way round, if they fit as well so."""
    wanted = {(one.word, two.place), (two.word, one.place)}
    for other in case.candidates.by_move[case.candidate.move]:
        moved = [each for each in other.bindings if (each.word, each.place) in wanted and not each.claimed]
        if len(moved) == 2 and moved[0].fit + moved[1].fit >= one.fit + two.fit:
            return [other]
    return []
