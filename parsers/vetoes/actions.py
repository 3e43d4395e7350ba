"""Vetoes on whether the words name an action, and which."""

from parsers.candidates.candidate import Candidate, Fit, Ground, Head
from parsers.candidates.message import ParsedMessage
from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Strength, is_team
from parsers.lexicon.vocabulary import is_any_effects_verb
from parsers.mentions.mention import Mention, Symbol
from parsers.russian.morphology import VerbForm
from parsers.vetoes.case import Case, Objection

_ADDRESSING = frozenset({Cue.GREETING, Cue.CHAT})
_USING = frozenset({Cue.GENERIC, Cue.LIGHT, Cue.WISH})
_PREDICATES = ("VERB", "ADJF", "ADJS", "COMP")
_AIMING = ("", "к", "на", "в", "за", "по")
_NEARBY = 2  # Clauses on either side.


def foreign_action(case: Case) -> Objection | None:
    """The word is another role's, and at most a distant relative of the sender's own."""
    head = case.candidate.head
    if head is None:
        return None
    if case.candidate.frame.key in case.message.scope.foreign:
        return Objection(head.word.span)
    # «Лечу к Ане» is a way of going there, but «лечу Аню» heals her.
    general = head.ground is Ground.GENERAL and head.word.verb and not head.word.meaning.names
    if (
        general
        and any(not (each.preposition or each.owned) and "acc" in each.person.cases for _, each in case.names)
        and is_any_effects_verb(head.word.token.text)
    ):
        return Objection(head.word.span)
    vague = head.strength < Strength.HINT and not case.candidate.frame.action.withdraws
    for word in head.clause.acting if vague else ():
        meaning = word.meaning
        if meaning.foreign and not (meaning.cues or meaning.labels or meaning.choices or meaning.expects):
            return Objection(word.span)
    return None


def ambiguous_action(case: Case) -> Objection | None:
    """Another of his actions answers as well to the same words and the same names."""
    candidate, head = case.candidate, case.candidate.head
    if head is None:
        return None
    if tonight := _passes_instead(case, head):
        return Objection(head.word.span, rivals=tonight)
    taken = {other.move for other in case.others}
    rivals: dict[str, Candidate] = {}
    for move in case.candidates.by_move.keys() - taken:
        for other in case.candidates.by_move[move]:
            if other.head and other.head.clause is head.clause and _competes(case.message, other, candidate):
                rivals[other.frame.key] = min(
                    rivals.get(other.frame.key, other), other, key=lambda c: len(c.gaps)
                )
    return Objection(head.word.span, rivals=[rivals[key] for key in sorted(rivals)]) if rivals else None


def _passes_instead(case: Case, head: Head) -> list[Candidate]:
    """By day «пропускаю» or «отменяю ход», with no word of a vote, may be about his order for tonight."""
    candidate, scope = case.candidate, case.message.scope
    of_vote = any(word.meaning.strength >= Strength.WORD for word in head.clause.acting)
    if not candidate.move.slot.ballot or candidate.frame.places or of_vote or head.ground <= Ground.BARE:
        return []
    taken = {other.move for other in case.others}
    moves = (
        move for move, frames in scope.moves.items() if frames and not move.slot.ballot and move not in taken
    )
    return [
        Candidate(frame, move, head) for move in moves if scope.private and (frame := scope.withdrawal(move))
    ]


def _competes(message: ParsedMessage, other: Candidate, chosen: Candidate) -> bool:
    scope = message.scope
    assert other.head
    assert chosen.head
    names, chosen_names = map(_targets, (other, chosen))
    alike = other.frame.action.withdraws == chosen.frame.action.withdraws and names == chosen_names
    if other.frame is chosen.frame or other.frame.key not in scope.held or not alike:
        return False
    across = is_team(other.move.slot) != is_team(chosen.move.slot)
    if across and message.for_team[chosen.head.clause.index] is is_team(chosen.move.slot):
        return False
    if (other.gaps and not (across and names)) or not all(binding.fit for binding in other.bindings):
        return False
    if other.move.phase != scope.phase:
        # By day he may be ordering for tonight, but by night nobody votes.
        ahead = scope.phase == "day" and other.ground is Ground.WORD
        if not ahead and chosen.move.phase == scope.phase:
            return False
    elif chosen.move.phase != scope.phase and other.ground >= Ground.HINT:
        return Cue.NIGHT not in chosen.head.clause.cues
    # «Стреляю» may be the team's shot, whatever he calls his own.
    most = Strength.WORD if across and chosen.head.word.verb else Strength.NAME
    return _evidence(message, other, other.head, most) >= _evidence(message, chosen, chosen.head, most)


def _targets(candidate: Candidate) -> set[Mention]:
    """The words that name its players, but for the «я» of «я стреляю»."""
    arguments = (binding.argument for binding in candidate.bindings if binding.argument)
    return {argument.mention for argument in arguments if argument.person.pronoun != "speaker"}


def _evidence(message: ParsedMessage, candidate: Candidate, head: Head, most: Strength) -> tuple[int, ...]:
    """How well the clause, and the nameless ones around it, name the action."""
    key, at = candidate.frame.key, head.clause.index
    nearby = message.clauses[max(at - _NEARBY, 0) : at + _NEARBY + 1]
    lending = (c for c in nearby if c is head.clause or not (c.moods or any(a.is_name for a in c.arguments)))
    strengths = [min(word.meaning.names.get(key, 0), most) for clause in lending for word in clause.acting]
    best, second, *_ = *sorted(strengths, reverse=True), 0, 0
    by_verb = head.ground is Ground.WORD and bool(head.word.verb)
    usual = candidate.frame.action.withdraws and candidate.move == message.scope.usual
    return min(best, Strength.WORD), by_verb, best, second, head.ground, usual


def no_word(case: Case) -> Objection | None:
    """`clear` is earned by a word for the action, a general verb, or a message that is only the names."""
    candidate = case.candidate
    ground = candidate.ground
    in_time = candidate.move.phase == case.message.scope.phase or ground >= Ground.HINT
    if ground > Ground.NONE and in_time and _needs_no_more_words(candidate):
        return None
    return Objection(candidate.clauses[-1].span if candidate.clauses else None)


def _needs_no_more_words(candidate: Candidate) -> bool:
    head, bindings = candidate.head, candidate.bindings
    if candidate.ground is Ground.BARE:
        return len(candidate.frame.places) <= 1 or all(each.fit >= Fit.USUAL for each in bindings)
    if bindings or candidate.gaps or candidate.frame.action.withdraws or head is None:
        return True
    # With no name to show that it is used, the noun must be: «даю противоядие», but «противоядие подождёт».
    return all(
        candidate.frame.key in word.meaning.names
        or (word.cues & _USING and (word.verb is not VerbForm.THEIRS or Cue.LET in head.clause.cues))
        or word.meaning.strength >= Strength.WORD
        for word in head.clause.mentions
        if word.verb
    )


def other_business(case: Case) -> Objection | None:
    """The clause has a sense of its own that an order would not explain: «иду на именины к Олегу»."""
    head = case.candidate.head
    if head is None or not case.candidate.bindings:
        return None
    strays = [word for word in head.clause.strays if word.facts.known]
    if case.candidate.move.slot.ballot and case.candidate.move.phase != case.message.scope.phase:
        foreign = bool(head.clause.strays)  # By night «вешаю замок на Олега» hangs nobody.
    elif head.ground is Ground.GENERAL and not head.word.meaning.holder and len(case.candidate.bindings) == 1:
        foreign = any(word.verb or word.symbol is Symbol.THING for word in strays)
    else:
        # «Защита Олега слабая», «дело Олега живёт»
        owners = [
            each
            for _, each in case.names
            if each.label is head.word and not (each.preposition or each.headed)
        ]
        foreign = bool(owners) and any(
            word.token.start > owners[0].start and word.facts.part in _PREDICATES for word in strays
        )
    return Objection(head.clause.span) if foreign else None


def address(case: Case) -> Objection | None:
    """A name with no word for the action is an order only if it cannot be a call, a cheer or an answer."""
    candidate, message = case.candidate, case.message
    for binding, argument in case.names:
        if candidate.ground is Ground.BOLD:
            doubtful = _is_called(argument, binding.clause)
        elif candidate.ground is not Ground.BARE:
            # «Огонь, Олег!»
            clause, head = binding.clause, candidate.head
            cheers = (
                candidate.ground is Ground.HINT
                and head
                and not head.word.verb
                and "!" in clause.sentence.stop
            )
            if (
                cheers
                and clause.mark == ","
                and list(clause.mentions) == [binding.word]
                and "nom" in argument.person.cases
            ):
                return Objection(argument.mention.span)
            continue
        elif message.scope.private:
            signs = message.sender in binding.seats and "nom" in argument.person.cases
            doubtful = (
                _is_called(argument, binding.clause)
                or message.answers_quote
                or signs
                or (argument.preposition not in _AIMING and len(candidate.bindings) == 1)
            )
        else:
            start, end = argument.mention.span
            around = message.text[:start].strip(), message.text[end:].partition("\n")[0].strip()
            doubtful = (
                len(message.clauses) > 1 or around not in (("", ""), ("", ".")) or message.answers_quote
            )
        if doubtful or (argument.person.pronoun not in ("", "self")):
            return Objection(argument.mention.span)
    return None


def _is_called(argument: Argument, clause: Clause) -> bool:
    """«Олег, привет», «спасибо, Олег», «Олег не обижайся»."""
    if "nom" not in argument.person.cases or argument.preposition or argument.headed:
        return False
    sentence = clause.sentence.clauses[:6]
    opens = argument.mention is sentence[0].mentions[0]
    if opens and any(each.strays or each.verb for each in sentence):
        return True
    spoken_to = (VerbForm.COMMAND, VerbForm.YOURS)
    return (opens or clause.is_fragment) and any(
        each.cues & _ADDRESSING
        or each.form in spoken_to
        or any(a.person.pronoun == "you" for a in each.arguments)
        for each in sentence
    )
