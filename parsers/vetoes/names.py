"""Vetoes on who is meant."""

from itertools import combinations

from parsers.candidates.candidate import Binding, Candidate, Fit, Ground, Head, Tie
from parsers.candidates.heads import in_form
from parsers.clauses.clause import Argument
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Part, Strength
from parsers.mentions.mention import Symbol
from parsers.vetoes.case import Case, Objection


def _about(binding: Binding) -> Objection:
    return Objection(binding.word.span, binding.place, binding.seats)


def _is_pronoun(binding: Binding) -> bool:
    return bool(binding.argument and binding.argument.person.pronoun)


def missing_argument(case: Case) -> Objection | None:
    gaps = case.candidate.gaps
    return Objection(place=gaps[0]) if gaps and case.candidate.ground > Ground.NONE else None


def unknown_name(case: Case) -> Objection | None:
    return next((_about(binding) for binding, argument in case.names if argument.person.stranger), None)


def ambiguous_name(case: Case) -> Objection | None:
    named = (each for each in case.candidate.bindings if not _is_pronoun(each))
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
            words = (word for word in (*clause.strays, *clause.acting) if not word.verb)
            qualified = any(word.token.start > token.start for word in words)
            latter = token.kind == "word" and any(each.names for each in case.message.clauses)
            if hour or qualified or latter or case.candidate.ground < Ground.LABEL:
                return Objection(binding.word.span)
    return None


def unbound_name(case: Case) -> Objection | None:
    """Neither its form nor its place in the text makes the name an argument of this action."""
    head = case.candidate.head
    strained = sum(binding.fit is Fit.RARE for binding in case.candidate.bindings) > 1
    taken = {clause for other in case.others for clause in other.clauses}
    for binding, argument in case.names:
        unfit = (
            strained or binding.claimed or not binding.fit or _only_acts(case.candidate, binding, argument)
        )
        if head and (unfit or binding.clause in taken - {head.clause} or _is_apart(binding, head)):
            return Objection(binding.clause.span)
    return None


def _only_acts(candidate: Candidate, binding: Binding, argument: Argument) -> bool:
    """The subject of «я остаюсь дома» or «Олег умоляет о защите» is no target, nor is «если меня повесят»."""
    pronoun, clause, verb = argument.person.pronoun, binding.clause, binding.clause.verb
    if binding.place.part is not Part.TARGET or binding.fit is Fit.STATED:
        return False
    if pronoun in ("speaker", "me"):
        return pronoun == "speaker" or bool(binding.word.meaning.expects)
    # But «метку получает Олег», «яд выпьет Олег» and «служит ли Олег свету».
    tells = verb and clause.third and not (verb.cues or verb.facts.future or Cue.WHETHER in clause.cues)
    subject = binding.word.symbol is Symbol.SUBJECT and not argument.headed
    return bool(tells) and subject and len(candidate.frame.places) == 1


def _is_apart(binding: Binding, head: Head) -> bool:
    """«Пробей Олега, стукни Диме» goes on with the order. «Топлю за Спартак, а Глеб за Зенит» does not."""
    gap = binding.clause.sentence.number - head.clause.sentence.number
    if binding.tie is not Tie.LOOSE:
        # In «думал про Олега, но его, кажется, вешают» the pronoun only starts another clause.
        torn = binding.argument and binding.argument.person.pronoun in ("masc", "femn") and head.clause.moods
        return binding.tie is Tie.FRAGMENT and bool(torn or (gap < 0 and head.clause.strays))
    if head.ground is Ground.GENERAL or Cue.GREETING in binding.clause.cues:
        return True  # «Пойду позвоню Яше», «спасибо Диме за наводку»
    aimed = binding.place.part is Part.TARGET and bool(head.clause.strays or head.clause.arguments)
    return gap not in (-1, 0) or aimed or bool(binding.argument and binding.argument.is_nominative)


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
    pointers = (word for word in words if Cue.SAME in word.cues and not word.verb)
    return any(binding.start > word.token.start or binding.tie is not Tie.CLAUSE for word in pointers)


def _is_owner(candidate: Candidate, binding: Binding, argument: Argument) -> bool:
    noun = argument.owned or (None if argument.preposition or argument.headed else argument.label)
    if noun is None or "gen" not in argument.person.cases or noun.facts.cases == {"ins"}:
        return False
    if candidate.frame.action.slot.ballot:
        # «За версию Олега», «к голосу Графа», «против изгнания Олега»
        opposed = argument.preposition == "против" and bool(noun.meaning.names)
        his_vote = noun.meaning.strength >= Strength.WORD and not argument.is_nominative
        if opposed or his_vote or noun in binding.clause.strays or candidate.ground is Ground.PHRASE:
            return True
    if Cue.RELATION in noun.cues:
        return binding.clause.verb is not None or not noun.meaning.acts
    return noun.facts.animate and not noun.meaning.acts


def interchangeable_names(case: Case) -> Objection | None:
    """«Проверяю Nord и Lena77»: nothing but their sequence tells whose place is whose."""
    frame = case.candidate.frame
    for one, two in combinations(case.candidate.bindings, 2):
        if frame.takes_many:
            if _breaks_list(one, two) or case.message.corrects_between(one.start, two.start):
                return Objection(two.clause.span)
        elif one.seats == two.seats and not (two.place.part is Part.RECIPIENT and _is_pronoun(two)):
            return Objection(one.clause.span)
        elif one.argument and two.argument and not frame.pair:
            joined = one.clause is two.clause and Cue.AND in (one.argument.link, two.argument.link)
            told = one.clause is not two.clause and any(map(_has_label, (one, two)))
            if (swapped := [] if told else _swapped(case, one, two)) or joined:
                return Objection(one.clause.span, rivals=swapped)
    return None


def _breaks_list(one: Binding, two: Binding) -> bool:
    """It is put first, or is talk, or is named in another way: «Казню Олега. Дима, прости»."""
    clause, people = two.clause, [each.argument.person for each in (one, two) if each.argument]
    reordered = clause is not one.clause and Cue.FIRST in clause.cues
    talk = two.tie is Tie.LOOSE and not any(word.meaning.expects for word in clause.mentions)
    apart = clause.sentence is not one.clause.sentence and not clause.sentence.listed
    calls = apart and len(clause.mentions) == 1 and people and people[0].cases.isdisjoint(people[-1].cases)
    return bool(reordered or talk or calls) or len({person.numbered for person in people}) > 1


def _has_label(binding: Binding) -> bool:
    labels = (part for word in binding.clause.acting for _, part in word.meaning.labels)
    return binding.place.part in labels


def _swapped(case: Case, one: Binding, two: Binding) -> list[Candidate]:
    """The same order with the two names the other way round, if they fit as well so."""
    wanted = {(one.word, two.place), (two.word, one.place)}
    for other in case.candidates.by_move[case.candidate.move]:
        fits = [each.fit for each in other.bindings if (each.word, each.place) in wanted and not each.claimed]
        if len(fits) == 2 and sum(fits) >= one.fit + two.fit:
            return [other]
    return []
