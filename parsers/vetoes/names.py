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
            if hour or qualified or case.candidate.ground < Ground.LABEL:
                return Objection(binding.word.span)
    return None


def indirect_name(case: Case) -> Objection | None:
    """The name is not joined to the action, or only tells whose somebody else is: «соседа Олега»."""
    candidate, head = case.candidate, case.candidate.head
    if head is None:
        return None
    anothers = {clause for other in case.others for clause in other.clauses} - {head.clause}
    if shared := [
        binding.clause
        for binding in candidate.bindings
        if binding.clause in anothers and binding.fit < Fit.STATED
    ]:
        return Objection(shared[0].span)
    for binding, argument in case.names:
        apart = binding.tie is Tie.LOOSE and not _takes_up(binding, head)
        speaker = (
            argument.person.pronoun == "speaker"
            and binding.fit < Fit.STATED
            and binding.place.part is Part.TARGET
        )  # «Я остаюсь дома»
        early = binding.clause.index < head.clause.index and len(candidate.frame.places) == 1
        apart = apart or (early and any(each.is_name for each in head.clause.arguments))
        # «Меня заменит Вера»
        acts = (
            head.ground is Ground.GENERAL
            and head.word.verb is VerbForm.THEIRS
            and binding.word.symbol is Symbol.SUBJECT
        )
        apart = apart or (acts and binding.fit < Fit.STATED)
        unplaced = binding.fit is Fit.NONE or binding.claimed or apart or speaker
        if unplaced or _is_owner(candidate, binding, argument) or _is_landmark(candidate, binding):
            return Objection(binding.clause.span)
    return None


def _takes_up(binding: Binding, head: Head) -> bool:
    """«Пробей Олега, стукни Диме» goes on with the order. «Топлю за Спартак, а Глеб за Зенит» does not."""
    if binding.clause.sentence is not head.clause.sentence or binding.word.symbol is Symbol.SUBJECT:
        return False
    return binding.place.part is not Part.TARGET or not (head.clause.strays or head.clause.arguments)


def _is_landmark(candidate: Candidate, binding: Binding) -> bool:
    """«Голосую за того, на кого укажет Борис», «голосую так же, как Борис»."""
    words = candidate.head.clause.mentions if candidate.head and len(candidate.frame.places) == 1 else ()
    if binding.word in words and binding.argument and in_form(binding.argument, candidate.frame.alone):
        return False  # «+1 в Олега»
    for word, following in pairwise([*words, None]):
        if word and Cue.SAME in word.cues and not word.verb and following is not binding.word:
            return binding.start > word.token.start or (
                binding.word not in words and (binding.fit < Fit.USUAL or binding.tie is not Tie.CLAUSE)
            )
    return False


def _is_owner(candidate: Candidate, binding: Binding, argument: Argument) -> bool:
    noun = argument.owned or (None if argument.preposition or argument.headed else argument.label)
    if noun is None or "gen" not in argument.person.cases or noun.facts.cases == {"ins"}:
        return False
    if candidate.frame.action.slot.ballot and noun.meaning.strength >= Strength.WORD:
        return bool(argument.preposition) or "acc" not in argument.person.cases  # «К голосу Графа»
    if candidate.frame.action.slot.ballot and noun.meaning.names and argument.preposition == "против":
        return True  # «Против изгнания Олега»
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
