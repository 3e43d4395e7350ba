"""Whom «его», «тебя» and «себя» stand for."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.cues import Cue

_SENDER = ("speaker", "self", "me")
_MEMORY = 8  # Names.


@dataclass(frozen=True, slots=True)
class Referents:
    sender: str
    genders: Mapping[str, frozenset[str]]

    def resolve(self, clauses: Sequence[Clause]) -> None:
        named: list[tuple[Clause, Argument]] = []
        for clause in clauses:
            for argument in clause.arguments:
                if argument.person.pronoun:
                    seats = self._meant(argument, clause, named[-_MEMORY:])
                    argument.seats = dict.fromkeys(seats, argument.person.cases)
                elif argument.person.sure or not argument.person.numbered:
                    named.append((clause, argument))

    def _meant(self, pronoun: Argument, clause: Clause, named: list[tuple[Clause, Argument]]) -> list[str]:
        whom = pronoun.person.pronoun
        if whom in _SENDER:
            return [self.sender]
        if whom == "you":
            addressed = [each for earlier, each in named if earlier.is_fragment and each.is_nominative]
            return list(addressed[-1].seats) if addressed else []
        # «Стреляю в Олега, он врёт», but in «Олег стреляет в него» he is another.
        possible = [
            (earlier, seat)
            for earlier, argument in named
            if earlier is not clause or Cue.EMPHASIS in clause.cues
            for seat in argument.seats
            if whom in self.genders[seat] and seat != self.sender
        ]
        if not possible:
            return []
        last = possible[-1][0]
        # «Антон спорит, а Борис молчит» turns to Борис. Otherwise it may be anyone in that sentence.
        sentence = None if Cue.BUT in last.cues else last.sentence
        nearest = [seat for each, seat in possible if each is last or each.sentence is sentence]
        return list(dict.fromkeys(reversed(nearest)))
