"""Finds the clauses that speak of an action."""

from collections.abc import Iterator

from parsers.candidates.candidate import Ground, Head
from parsers.candidates.message import ParsedMessage
from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Forms, Frame, Strength, is_team
from parsers.mentions.mention import Mention
from parsers.russian.morphology import VerbForm


def heads_of(message: ParsedMessage, frame: Frame) -> dict[Clause, Head]:
    heads = {}
    for clause in message.clauses:
        if not is_taken(message, clause, frame) and (head := next(_heads(message, clause, frame), None)):
            heads[clause] = head
    return heads


def is_taken(message: ParsedMessage, clause: Clause, frame: Frame) -> bool:
    """The clause is about another of his moves: a mafioso's «убиваю Олега» is the shot, not his poison."""
    scope, key = message.scope, frame.key
    if not (clause.acting or scope.team_actions) or key not in scope.held or frame.choices:
        return False
    own = [word for word in clause.acting if key in word.meaning.names or key in word.meaning.holder]
    if key in scope.ballots:
        # «Гипнотизирую Пашу, пусть голосует за Олега»
        others = (other for word in own for other in word.meaning.names.keys() - scope.ballots)
        return clause.third and any(message.strengths[other] >= Strength.WORD for other in others)
    if own and not clause.arguments and all(word.meaning.choices for word in own):
        return any(message.strengths[each.key] for each in scope.choosing)
    move, team = scope.move_of(frame), message.for_team[clause.index]

    def is_anothers(word: Mention) -> bool:
        for other, strength in word.meaning.names.items():
            theirs = scope.move_of(scope.held[other])
            if other not in scope.ballots and theirs.phase == move.phase and theirs != move:
                mine = word.meaning.names.get(key, Strength.NONE)
                marked = team is is_team(theirs.slot) is not is_team(move.slot)
                if mine < Strength.WORD <= strength or (marked and min(mine, Strength.WORD) <= strength):
                    return True
        return False

    if own:
        return all(map(is_anothers, own))
    teams = team is True and not is_team(move.slot) and clause.form is not VerbForm.MINE
    return teams or any(map(is_anothers, clause.acting))


def in_form(argument: Argument, forms: Forms) -> bool:
    return not argument.person.cases.isdisjoint(forms.get(argument.preposition, ()))


def _heads(message: ParsedMessage, clause: Clause, frame: Frame) -> Iterator[Head]:
    """The strongest first."""
    key, scope = frame.key, message.scope
    if key in scope.foreign:
        words = (word for word in clause.acting if key in word.meaning.foreign and word.meaning.is_foreign)
        yield from (Head(clause, word, Ground.WORD, Strength.WORD) for word in words)
        return
    if scope.move_of(frame).phase != scope.phase and _speaks_of_this_phase(message, clause, frame):
        return
    if frame.action.abstains and Cue.NIGHT in clause.cues:
        return  # «Пропускаю ночь»
    if named := [word for word in clause.acting if key in word.meaning.names]:
        word = max(named, key=lambda each: (each.meaning.names[key], bool(each.verb)))
        strength = word.meaning.names[key]
        yield Head(clause, word, Ground.WORD if strength >= Strength.WORD else Ground.HINT, strength)
    if not frame.places:
        return
    unnamed = frame in scope.unnamed
    for word in clause.acting:
        general = unnamed and (Cue.CHOICE if frame.action.slot.ballot else Cue.GENERIC) in word.cues
        if general or key in word.meaning.holder or word.meaning.choices & frame.choices:
            yield Head(clause, word, Ground.GENERAL)
    plain = not clause.verb or Cue.LIGHT in clause.verb.cues
    if is_team(frame.action.slot) and message.for_team[clause.index] and clause.arguments and plain:
        yield Head(clause, clause.mentions[0], Ground.GENERAL)  # «От команды: Паша в Лену»
    for word in clause.mentions:
        # «Стрелок: Паша», or an Executioner's «если поровну — Олега».
        if word.meaning.labels_for(key) or (key in word.meaning.expects and Cue.IF in clause.cues):
            yield Head(clause, word, Ground.LABEL)
    if unnamed:
        yield from _wordless_heads(message, clause, frame)


def _wordless_heads(message: ParsedMessage, clause: Clause, frame: Frame) -> Iterator[Head]:
    ballot = frame.action.slot.ballot
    named = [argument for argument in clause.arguments if argument.person.pronoun != "speaker"]
    if named and not (ballot or clause.strays):
        if clause.verb and clause.form is VerbForm.MINE and Cue.LIGHT in clause.verb.cues:
            yield Head(clause, clause.verb, Ground.GENERAL)  # «Ставлю на Олега»
        if clause.is_fragment and clause.arguments[0] not in named and named[0].preposition == "к":
            yield Head(clause, clause.arguments[0].mention, Ground.GENERAL)  # «Я к Олегу» leaves out «иду».
    tallied = len(named) > 1 and named[0].is_name and not named[0].preposition  # «Дима за Юлю»
    if clause.is_fragment and not tallied:
        yield from (Head(clause, a.mention, Ground.PHRASE) for a in named if in_form(a, frame.alone))
    if ballot:
        yield from (Head(clause, a.mention, Ground.BOLD) for a in named if a.bold and a.person.seats)
    if message.only_names:
        yield from (Head(clause, a.mention, Ground.BARE) for a in named)


def _speaks_of_this_phase(message: ParsedMessage, clause: Clause, later: Frame) -> bool:
    """By night «вешаю яд на Олега» is no vote, and by day an Executioner's «голосую» is nothing else."""
    scope = message.scope
    current = {key for key, frame in scope.held.items() if scope.move_of(frame).phase == scope.phase}
    meanings = [word.meaning for word in clause.acting]
    now = max((each.names.get(key, 0) for each in meanings for key in current), default=0)
    if scope.phase == "night":
        return bool(now) or any(each.expects & current for each in meanings)
    return now >= Strength.WORD > max((each.names.get(later.key, 0) for each in meanings), default=0)
