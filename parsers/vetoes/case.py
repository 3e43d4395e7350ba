"""What a veto is shown, and what it answers."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from parsers.candidates.candidate import Binding, Candidate, Fit, Ground, Tie
from parsers.candidates.message import ParsedMessage
from parsers.candidates.search import Candidates
from parsers.clauses.clause import Argument, Mood
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Place
from parsers.lexicon.scope import PhaseSlot
from parsers.mentions.mention import Span

_MOST_ALTERNATIVES = 4


@dataclass(frozen=True, slots=True)
class Case:
    candidate: Candidate
    message: ParsedMessage
    candidates: Candidates
    others: Sequence[Candidate]  # Those chosen for the sender's other moves.

    @property
    def names(self) -> Iterator[tuple[Binding, Argument]]:
        return ((binding, binding.argument) for binding in self.candidate.bindings if binding.argument)

    @property
    def seats(self) -> set[str]:
        return {seat for binding in self.candidate.bindings for seat in binding.seats}

    @property
    def open_moves(self) -> list[PhaseSlot]:
        """Those for which no other order was chosen."""
        taken = {other.move for other in self.others}
        return [move for move, frames in self.message.scope.moves.items() if frames and move not in taken]

    def rivals_of(self, binding: Binding) -> Iterator[Binding]:
        """The names that could have its place, and that no chosen order uses."""
        used = self.candidate.words.union(*(other.words for other in self.others))
        return (other for other in self.candidates.bindings[binding.place] if other.word not in used)

    def alternatives(self) -> list[Candidate]:
        """The other orders, no less whole, that the message gives for the same move."""
        candidate = self.candidate
        found = {candidate.order: candidate}
        for other in self.candidates.by_move[candidate.move]:
            held = other.ground > Ground.NONE and other.frame.key in self.message.scope.held
            whole = not other.gaps or (other.bindings and other.gaps == candidate.gaps)
            new = (each for each in other.bindings if each not in candidate.bindings)
            if held and whole and all(map(_is_offered, new)):
                found.setdefault(other.order, other)
        return list(found.values())[1 : _MOST_ALTERNATIVES + 1]


def _is_offered(binding: Binding) -> bool:
    placed = binding.fit >= Fit.USUAL and binding.tie is not Tie.LOOSE and not binding.claimed
    meant = binding.clause.moods.keys().isdisjoint({Mood.NEGATED, Mood.PAST, Mood.QUOTED})
    return placed and bool(binding.seats) and meant and Cue.IF not in binding.clause.cues


@dataclass(frozen=True, slots=True)
class Objection:
    words: Span | None = None  # The player's words that raised it.
    place: Place | None = None
    seats: tuple[str, ...] = ()
    rivals: Sequence[Candidate] = ()  # What else he may have meant.
