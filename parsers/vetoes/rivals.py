"""Vetoes on what the chosen orders leave unexplained."""

from parsers.candidates.candidate import Binding, Candidate, Fit, Ground
from parsers.candidates.heads import in_form
from parsers.clauses.clause import Argument, Clause, Mood
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Part, forms
from parsers.russian.morphology import VerbForm
from parsers.vetoes.case import Case, Objection
from parsers.wordlists import WORDS, load

_BESIDES = forms(load(WORDS / "common.yaml")["besides"])
_NEARBY = 3  # Clauses.


def rival_order(case: Case) -> Objection | None:
    """The message gives another order for the same move, and no correction has replaced it."""
    candidate = case.candidate
    for clause in () if candidate.withdraws else candidate.clauses:
        following = case.message.clauses[clause.index + 1 : clause.index + 2]
        goes_on = any(Cue.OR in c.mentions[0].cues and (c.arguments or c.acting) for c in following)
        if Cue.OR in clause.cues or goes_on:
            return Objection(clause.span, rivals=case.alternatives())
    for binding in candidate.bindings:
        seats = {each.seats for each in candidate.bindings if each.place is binding.place}
        for other in (each for each in case.rivals_of(binding) if each.seats not in seats):
            if other.argument and _is_rival_name(case, other, other.argument, binding):
                return Objection(other.word.span, rivals=case.alternatives())
    rivals = [other for other in case.candidates.by_move[candidate.move] if _is_rival_action(case, other)]
    return Objection(rivals[0].clauses[0].span, rivals=rivals[:1]) if rivals else None


def _is_rival_name(case: Case, other: Binding, argument: Argument, chosen: Binding) -> bool:
    clause, corrects = other.clause, case.message.corrects_between
    if clause is chosen.clause:
        return bool(argument.link or (chosen.argument and chosen.argument.link))
    himself = argument.person.pronoun == "self" and case.candidate.frame.subject is not Part.PERFORMER
    if (argument.person.pronoun and not himself) or _is_talk(clause, chosen.clause):
        return False
    # «Голосую за Аню, блин, телефон, за Таню», or «…за Аню. За Таню буква пропала».
    opens = clause.mentions[0].token.text == argument.preposition
    echoes = opens and chosen.argument and argument.preposition == chosen.argument.preposition
    if 0 < clause.index - chosen.clause.index <= _NEARBY and (echoes or corrects(chosen.start, other.start)):
        return other.stands or not argument.is_nominative
    worded = bool(other.head and other.head.clause is clause and other.head.ground >= case.candidate.ground)
    ordered = worded and clause.form in (VerbForm.MINE, VerbForm.OURS)
    if not (other.stands and (ordered or (other.fit >= Fit.USUAL and argument.person.sure))):
        return False
    if other.start < chosen.start:
        restated = chosen.fit is Fit.STATED and case.seats.issuperset(other.seats)  # «Я и Ян: теряет Ян»
        return worded and not restated and not corrects(other.start, len(case.message.text))
    # «Охраняю Олега, Диму», but «голосую за Олега. Дима, твой ход».
    listed = chosen.argument and chosen.argument.is_nominative and clause is clause.sentence.clauses[-1]
    worded = worded or corrects(chosen.start, other.start)
    return worded or (clause.is_fragment and bool(listed or not argument.is_nominative))


def _is_talk(clause: Clause, order: Clause) -> bool:
    """It tells of another's move, or takes an earlier order back."""
    anothers = clause.form in (VerbForm.THEIRS, VerbForm.YOURS) and clause.form is not order.form
    return anothers or not clause.cues.isdisjoint({Cue.CANCEL, Cue.THAT})


def _is_rival_action(case: Case, other: Candidate) -> bool:
    candidate, head, last = case.candidate, other.head, case.candidate.clauses[-1]
    if head is None or other.frame is candidate.frame or other.frame.key not in case.message.scope.held:
        return False
    if other.withdraws and head.clause.index == last.index - 1 and not (candidate.bindings or last.verb):
        return Cue.EMPHASIS in last.cues  # «Яд приберегу. Противоядие тоже»
    if other.ground < Ground.WORD or other.gaps or head.clause.moods or _is_talk(head.clause, last):
        return False
    taken = any(head.clause in each.clauses for each in (candidate, *case.others))
    withdrawn = candidate.withdraws or other.withdraws
    corrected = withdrawn or case.message.corrects_between(head.word.token.start, last.span[1])
    replaced = corrected and head.clause.index < last.index
    return not (taken or replaced) and all(binding.stands for binding in other.bindings)


def unexplained_name(case: Case) -> Objection | None:
    """A player has no place in the order, though he is named in its clause or elsewhere in a letter."""
    candidate, message, chosen = case.candidate, case.message, (case.candidate, *case.others)
    seats = {message.sender}.union(*(binding.seats for each in chosen for binding in each.bindings))
    end = max((binding.start for binding in candidate.bindings), default=0)
    # A list may run through its whole sentence.
    listed = candidate.clauses[0].sentence.clauses if candidate.frame.takes_many else []
    clauses = [*candidate.clauses, *(each for each in listed if each.is_fragment)]
    # «Голос Миры забираю себе»: before he is made his own target, even a doubtful name counts.
    himself = case.seats == {message.sender}
    named = [
        a for clause in clauses for a in clause.arguments if a.is_name or (himself and not a.person.pronoun)
    ]
    # «Меняю Олега на Диму»
    changes = any(a.preposition in ("на", "->") and Cue.AMEND in b.clause.cues for b, a in case.names)
    # A withdrawal may name whom the order was for.
    for argument in (*named[1 if candidate.withdraws else 0 :], *_named_elsewhere(case)):
        company = argument.preposition == "с"  # «Мы с Димой убиваем Олега»
        passed = argument.start < end and (company or (changes and len(candidate.frame.places) == 1))
        aside = argument.refused or passed or in_form(argument, _BESIDES)
        if not (aside or message.corrects_between(argument.start, end)) and seats.isdisjoint(argument.seats):
            return Objection(argument.mention.span, rivals=case.alternatives())
    return None


def _named_elsewhere(case: Case) -> list[Argument]:
    """They may be a second thought, or a second order in words that the parser lacks."""
    scope, last = case.message.scope, case.candidate.clauses[-1]
    if any(other.clauses[-1].index > last.index for other in case.others):
        return []
    later = [each for each in case.message.clauses[last.index + 1 :] if each.moods.keys() <= {Mood.WISHED}]
    if not scope.private:
        # «Голос отменяю. Новый — за Олега»
        ways = [frame.alone for frame in scope.moves.get(case.candidate.move, ()) if case.candidate.withdraws]
        return [a for c in later if not c.third for a in c.names if any(in_form(a, way) for way in ways)]
    if any(move in scope.current for move in case.open_moves if move != case.candidate.move):
        earlier = (c for c in case.message.clauses[: last.index] if not c.moods)
        return [argument for clause in (*earlier, *later) for argument in clause.names]
    # With no other move to make, a player who is spoken to or of is no target: «Дима, прости».
    return [a for c in later if not (c.third or Cue.CHAT in c.cues) for a in c.names if not a.is_nominative]
