"""A whole message as clauses, and what can be told of it without choosing an order."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.cues import SECOND_THOUGHT, Cue
from parsers.lexicon.frames import Strength
from parsers.lexicon.scope import Scope
from parsers.mentions.mention import Span, Symbol
from parsers.russian.morphology import VerbForm

CORRECTIONS = SECOND_THOUGHT | {Cue.CANCEL, Cue.SORRY, Cue.INSTEAD, Cue.TURN}
_POLITE = frozenset({Cue.FILLER, Cue.GREETING, Cue.COUNTER, Cue.TODAY, Cue.SEAT})
_BESIDE_A_NAME = _POLITE | SECOND_THOUGHT | {Cue.PREPOSITION, Cue.AND, Cue.BUT, Cue.NOT, Cue.INSTEAD}


@dataclass(frozen=True)
class ParsedMessage:
    text: str
    clauses: Sequence[Clause]
    scope: Scope
    sender: str
    bold: Sequence[Span] = ()
    answers_quote: bool = False  # It stands under a quoted question.

    @cached_property
    def arguments(self) -> list[tuple[Clause, Argument]]:
        return [(clause, argument) for clause in self.clauses for argument in clause.arguments]

    @cached_property
    def only_names(self) -> bool:
        """Or with no more than a greeting, a preposition or a correction."""
        words = [word for clause in self.clauses for word in clause.mentions if not word.person]
        outsider = len(self.arguments) > 1 and any(each.person.stranger for _, each in self.arguments)
        bound = {each.preposition for _, each in self.arguments}
        stray = any(word.symbol is Symbol.PREPOSITION for word in words) and not any(bound)
        return not (outsider or stray) and all(word.cues & _BESIDE_A_NAME for word in words)

    @cached_property
    def strengths(self) -> Mapping[str, int]:
        """How surely the message names each action, anywhere."""
        found: dict[str, int] = defaultdict(int)
        for word in (word for clause in self.clauses for word in clause.acting):
            found |= {key: max(strength, found[key]) for key, strength in word.meaning.names.items()}
        return found

    @cached_property
    def _corrections(self) -> list[int]:
        # «Забираю» takes nothing back where it is the action's word.
        words = (word for clause in self.clauses for word in clause.mentions if not word.meaning.names)
        return [word.token.start for word in words if not word.cues.isdisjoint(CORRECTIONS)]

    def corrects_between(self, start: int, end: int) -> bool:
        """Does «хотя нет», «вернее» or the like stand between two places of the text?"""
        return bisect_left(self._corrections, start) < bisect_left(self._corrections, end)

    @cached_property
    def for_team(self) -> list[bool | None]:
        """For each clause, whether it is said to be of the team's order or of the sender's own."""
        found: list[bool | None] = []
        for clause in self.clauses:
            said = self._says_team(clause)
            previous = self.clauses[clause.index - 1]
            if said is None and found and (not previous.arguments or clause.is_fragment):
                said = found[-1]  # «От команды: стреляю я, цель — Олег»
            found.append(said)
        return found

    def _says_team(self, clause: Clause) -> bool | None:
        scope = self.scope
        if not scope.team_actions:
            return None
        named = [(key, word) for word in clause.acting for key in word.meaning.names.keys() - scope.ballots]
        titled = (key for key, w in named if w.meaning.names[key] is Strength.NAME and " " in w.token.text)
        titles = {key in scope.team_actions for key in titled}
        if len(titles) == 1:
            return titles.pop()  # «Выстрел мафии», «личный выстрел»
        # «Убиваем» is said for the team, but «проверим» is only a manner of speaking.
        plural = clause.form is VerbForm.OURS and Cue.OWN not in clause.cues
        plural = plural and (not named or any(key in scope.team_actions for key, _ in named))
        if any(Cue.NOT in one.cues and Cue.TEAM in two.cues for one, two in pairwise(clause.mentions)):
            return False
        if Cue.TEAM in clause.cues or plural:
            return True
        own = any(Cue.OWN in word.cues and not (named and Cue.MY in word.cues) for word in clause.mentions)
        return False if own or any(word.meaning.holder for word in clause.acting) else None
