"""Clauses that take an order back, or decline to give one."""

from collections.abc import Iterator

from parsers.candidates.candidate import Candidate, Ground, Head
from parsers.candidates.message import ParsedMessage
from parsers.clauses.clause import Clause, Mood
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Frame, Strength, is_team
from parsers.lexicon.scope import PhaseSlot
from parsers.mentions.mention import Mention
from parsers.russian.morphology import VerbForm

TAKING_BACK = frozenset({Cue.CANCEL, Cue.BACK})
_DECLINING = frozenset({Cue.DECLINE, Cue.REST})
_ANY = TAKING_BACK | _DECLINING | {Cue.SAVE, Cue.RETRACT}
_NO = ("не", "нет", "неа")
_MOST = 6
_NEARBY = 4  # Clauses.


def withdrawals(message: ParsedMessage, move: PhaseSlot) -> Iterator[Candidate]:
    if frame := message.scope.withdrawal(move):
        heads = [head for clause in message.clauses if (head := _head(message, clause, frame, move))]
        heads.sort(key=lambda head: (head.ground, head.clause.index))
        yield from (Candidate(frame, move, head) for head in heads[-_MOST:])


def moves_named(message: ParsedMessage, clause: Clause) -> set[PhaseSlot]:
    """Those of which the clause names the action, the owner or the phase."""
    scope = message.scope
    meanings = [word.meaning for word in clause.acting]
    least = min(max((each.strength for each in meanings), default=Strength.NONE), Strength.WORD)
    keys = {key for each in meanings for key, strength in each.names.items() if strength >= least}
    frames = (scope.held[key] for key in keys.union(*(each.holder for each in meanings)))
    moves = {scope.move_of(frame) for frame in frames if not frame.action.abstains}
    team = message.for_team[clause.index]
    phase = "night" if Cue.NIGHT in clause.cues else "day" if Cue.DAY in clause.cues else None
    if not moves and (team or phase or Cue.GENERIC in clause.cues):
        owned = {move for move in scope.plain_moves if is_team(move.slot) == bool(team)} or scope.plain_moves
        moves = {move for move in owned if move.phase == (phase or scope.phase) or (team and not phase)}
    moves = {move for move in moves if move.phase == phase} or moves
    return {move for move in moves if is_team(move.slot) == team} or moves


def _head(message: ParsedMessage, clause: Clause, frame: Frame, move: PhaseSlot) -> Head | None:
    if word := next((word for word in clause.acting if frame.key in word.meaning.names), None):
        return Head(clause, word, Ground.WORD, Strength.WORD)
    word = clause.having(_ANY) or clause.moods.get(Mood.NEGATED)
    if word is None or (word.token.text in _NO and len(message.clauses) == len(clause.mentions) == 1):
        return None  # A lone «нет» answers something.
    moves = moves_named(message, clause)
    if not moves and Cue.NIGHT in clause.cues and move.phase != "night":
        return None
    if move not in (moves or _named_before(message, clause)) and (moves or move != message.scope.usual):
        return None
    if not _says_so(clause, word, move, named=bool(moves)):
        guessable = message.scope.private or moves or clause.cues & TAKING_BACK
        return Head(clause, word, Ground.NONE) if guessable else None
    # A bare «отмена» names no order, as a bare name does not.
    unnamed = Ground.BARE if word.cues & TAKING_BACK else Ground.GENERAL
    return Head(clause, word, Ground.HINT if moves else unnamed)


def _says_so(clause: Clause, word: Mention, move: PhaseSlot, named: bool) -> bool:
    """Do these words withdraw the order, rather than only deny something?"""
    if move.slot.ballot:
        # Not voting, or not for him, takes no vote back: «пока не голосую».
        no_more = Mood.NEGATED in clause.moods and Cue.ANY_MORE in clause.cues
        return bool(clause.cues & TAKING_BACK or no_more) and (named or not clause.strays)
    if not named:
        idle = Cue.NOBODY in clause.cues and bool(clause.cues & {Cue.LIGHT, Cue.NOT})  # «Ничего не делаю»
        governed = any(each.verb is VerbForm.INFINITIVE and each is not word for each in clause.mentions)
        declines = clause.cues & (_DECLINING | TAKING_BACK) and (clause.verb or not governed)
        return bool(declines or idle) and not (clause.strays or clause.names)
    if word.cues & _ANY - {Cue.RETRACT}:
        # «Убираем Олега» and «забираю Олега» are the actions themselves.
        is_the_deed = word.meaning.strength >= Strength.WORD or (word.meaning.names and clause.names)
        return not is_the_deed or Mood.NEGATED in clause.moods
    # «Мы передумали» and «не командный» speak of the move, but of no deed.
    deed = Cue.NOBODY in clause.cues or any(not word.meaning.holder for word in clause.acting)
    return deed and not clause.names


def _named_before(message: ParsedMessage, clause: Clause) -> set[PhaseSlot]:
    """«Стреляем в Олега. Хотя нет, отбой»."""
    earlier = message.clauses[max(clause.index - _NEARBY, 0) : clause.index]
    return next(filter(None, (moves_named(message, each) for each in reversed(earlier))), set())
