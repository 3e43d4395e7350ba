"""Vetoes on whether the words name an action, and which."""

from parsers.candidates.candidate import Candidate, Fit, Ground, Head
from parsers.candidates.message import ParsedMessage
from parsers.clauses.clause import Clause
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Strength, is_team
from parsers.lexicon.vocabulary import is_any_effects_verb
from parsers.mentions.mention import Mention, Symbol
from parsers.russian.morphology import VerbForm
from parsers.vetoes.case import Case, Objection

_USING = frozenset({Cue.GENERIC, Cue.LIGHT, Cue.WISH})
_PREDICATES = ("VERB", "ADJF", "ADJS", "COMP")
_ABOUT = ("от", "после", "о", "об", "про")
_NEARBY = 2  # Clauses on either side.


def foreign_action(case: Case) -> Objection | None:
    """The word is another role's, and at most a distant relative of the sender's own."""
    candidate, head = case.candidate, case.candidate.head
    # «Лечу к Ане» is a way of going there, but «лечу Аню» heals her.
    direct = candidate.ground is Ground.GENERAL and any(not each.preposition for _, each in case.names)
    heals = direct and head and head.word.verb and is_any_effects_verb(head.word.token.text)
    # «Мафский ход: Олег отправляет Диму к праотцам» is not his own move.
    hinted = head and head.ground < Ground.WORD and head.clause.third and not is_team(candidate.move.slot)
    teams = head and hinted and case.message.for_team[head.clause.index]
    if head and (heals or teams or candidate.frame.key in case.message.scope.foreign):
        return Objection(head.word.span)
    vague = not candidate.withdraws and (head is None or head.strength < Strength.HINT)
    words = (word for clause in candidate.clauses for word in clause.acting if vague and not word.cues)
    return next((Objection(word.span) for word in words if word.meaning.is_foreign), None)


def ambiguous_action(case: Case) -> Objection | None:
    """Another of his actions answers as well to the same words and the same names."""
    head = case.candidate.head
    if head is None:
        return None
    rivals = {each.frame.key: each for each in _passes_for_tonight(case, head)}
    others = (other for move in case.open_moves for other in case.candidates.by_move.get(move, ()))
    for other in sorted(others, key=lambda each: len(each.gaps)):
        if other.head and other.head.clause is head.clause and _competes(case, other, head, other.head):
            rivals.setdefault(other.frame.key, other)
    return Objection(head.word.span, rivals=[rivals[key] for key in sorted(rivals)]) if rivals else None


def _passes_for_tonight(case: Case, head: Head) -> list[Candidate]:
    """By day «пропускаю» or «отменяю ход», with no word of a vote, may be about his order for tonight."""
    candidate, scope = case.candidate, case.message.scope
    of_vote = any(word.meaning.strength >= Strength.WORD for word in head.clause.acting)
    if not candidate.move.slot.ballot or candidate.frame.places or of_vote or head.ground <= Ground.BARE:
        return []
    moves = (move for move in case.open_moves if scope.private and not move.slot.ballot)
    return [Candidate(frame, move, head) for move in moves if (frame := scope.withdrawal(move))]


def _competes(case: Case, other: Candidate, head: Head, its_head: Head) -> bool:
    message, scope, chosen = case.message, case.message.scope, case.candidate
    alike = other.withdraws == chosen.withdraws and _names(other) == _names(chosen)
    if other.frame is chosen.frame or other.frame.key not in scope.held or not alike:
        return False
    across = is_team(other.move.slot) != is_team(chosen.move.slot)
    said_whose = across and message.for_team[head.clause.index] is is_team(chosen.move.slot)
    if said_whose or (other.gaps and not across):
        return False
    # By day he may be ordering for tonight, but by night nobody votes.
    if other.move.phase != scope.phase and not (scope.phase == "day" and other.ground is Ground.WORD):
        return False
    if chosen.move.phase != scope.phase == other.move.phase and other.ground >= Ground.HINT:
        return Cue.NIGHT not in head.clause.cues
    # «Стреляю» may be the team's shot, whatever he calls his own.
    most = Strength.WORD if across and head.word.verb else Strength.NAME
    return _evidence(message, other, its_head, most) >= _evidence(message, chosen, head, most)


def _names(candidate: Candidate) -> set[Mention]:
    """The words that name its players, but for the «я» of «я стреляю»."""
    arguments = (binding.argument for binding in candidate.bindings if binding.argument)
    return {argument.mention for argument in arguments if argument.person.pronoun != "speaker"}


def _evidence(message: ParsedMessage, candidate: Candidate, head: Head, most: Strength) -> tuple[int, ...]:
    """How well the clause and those around it name the action."""
    key, at = candidate.frame.key, head.clause.index
    nearby = message.clauses[max(at - _NEARBY, 0) : at + _NEARBY + 1]
    strengths = [min(word.meaning.names.get(key, 0), most) for clause in nearby for word in clause.acting]
    best, second, *_ = *sorted(strengths, reverse=True), 0, 0
    by_verb = head.ground is Ground.WORD and bool(head.word.verb)
    # «Пас» is of his own move, but «не стреляю» may be of either shot.
    of_a_deed = any(word.verb and word.meaning.names for word in head.clause.acting)
    usual = candidate.withdraws and candidate.move == message.scope.usual and not of_a_deed
    return min(best, Strength.WORD), by_verb, best, second, head.ground, usual


def no_word(case: Case) -> Objection | None:
    """`clear` is earned by a word for the action, a general verb, or a message that is only the names."""
    candidate, head = case.candidate, case.candidate.head
    in_time = candidate.move.phase == case.message.scope.phase
    earned = candidate.ground >= (Ground.BARE if in_time else Ground.HINT)
    if candidate.ground is Ground.BARE and len(candidate.frame.places) > 1:
        earned = earned and all(binding.fit >= Fit.USUAL for binding in candidate.bindings)
    if earned and head and not (candidate.bindings or candidate.gaps or candidate.withdraws):
        # With no name, only the verb shows its use: «даю противоядие», but «противоядие подождёт».
        earned = all(_uses(word, head.clause) for word in head.clause.mentions if word.verb)
    return None if earned else Objection(candidate.clauses[-1].span)


def _uses(verb: Mention, clause: Clause) -> bool:
    ordering = verb.verb is not VerbForm.THEIRS or Cue.LET in clause.cues
    return bool(verb.meaning.names or (verb.cues & _USING and ordering))


def other_business(case: Case) -> Objection | None:
    """The clause has a sense of its own that an order would not explain."""
    candidate, head = case.candidate, case.candidate.head
    if head is None:
        return None
    if candidate.bindings:
        doubtful = _is_obscure(candidate, head) or _tells_of_something_else(case, head)
    else:
        doubtful = candidate.withdraws and _holds_an_order(case, head)
    return Objection(head.clause.span) if doubtful else None


def _is_obscure(candidate: Candidate, head: Head) -> bool:
    """A half unknown clause leaves too much to guess, with two names to place or little to go by."""
    company = any(each.argument and each.argument.preposition == "с" for each in candidate.bindings)
    hinted = head.ground < Ground.WORD and len(head.clause.acting) <= 1
    unknown = sum(word.facts.known for word in head.clause.strays)
    return unknown > 1 and (company or hinted or len(candidate.frame.places) > 1)


def _tells_of_something_else(case: Case, head: Head) -> bool:
    candidate, name = case.candidate, case.candidate.bindings[-1]
    strays = [word for word in head.clause.strays if word.facts.known]
    following = [word for word in strays if word.token.start > name.start]
    if head.ground is Ground.GENERAL and not head.word.meaning.holder and len(candidate.bindings) == 1:
        return any(word.verb or word.symbol is Symbol.THING for word in strays)  # «Иду на именины к Олегу»
    # «Голосую за Олега на выборах», and by night «вешаю замок на Олега».
    strangers = [a for a in head.clause.arguments if a.person.stranger and a.start > name.start]
    untimely = candidate.move.phase != case.message.scope.phase and head.clause.strays
    venue = any("loc" in word.facts.cases for word in following if word.symbol is Symbol.THING)
    if candidate.move.slot.ballot and (venue or strangers or untimely):
        return True
    before = [w for w in head.clause.mentions if w.span < head.word.span and w.symbol is not Symbol.MODIFIER]
    if head.ground >= Ground.HINT and before and before[-1].token.text in _ABOUT:
        return True  # «Спасаю Олега от яда»
    # «Защита Олега слабая»
    owner = name.argument and name.argument.label is head.word and not name.argument.preposition
    return bool(owner) and any(word.facts.part in _PREDICATES for word in following)


def _holds_an_order(case: Case, head: Head) -> bool:
    """With no comma, a denial may be of something else: «лечусь сам больше некому», «свет не кара»."""
    words = [word for word in head.clause.acting if word.meaning.names]
    ordered = any(word.verb is VerbForm.MINE and word.token.start < head.word.token.start for word in words)
    actions = {frozenset(word.meaning.names) for word in words if word.meaning.strength >= Strength.WORD}
    aimed = head.clause.names and (head.clause.strays or head.word.meaning.labels)  # «Снимаю хп с Олега»
    # «Ни я сам, ни мафия не стреляем»
    owners = frozenset().union(*(each.cues for each in head.clause.sentence.clauses)) >= {Cue.TEAM, Cue.OWN}
    both = owners and bool(case.message.scope.team_actions) and not case.others
    mixed = len(actions) > 1 and Cue.AND not in head.clause.cues
    return ordered or mixed or both or bool(aimed and not case.candidate.move.slot.ballot)
