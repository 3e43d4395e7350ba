"""Which actions a message can be about, and what each word means to its sender."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from typing import NamedTuple

from engine.orders import PhaseKind, Slot
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Frame, Strength, is_team
from parsers.lexicon.terms import Phrase, Term
from parsers.lexicon.vocabulary import Vocabulary, own_source
from parsers.russian.morphology import Cases, VerbForm, facts


class PhaseSlot(NamedTuple):
    """A slot in one phase. A message gives at most one order for each."""

    slot: Slot
    phase: PhaseKind


@dataclass(frozen=True, eq=False)
class Meaning:
    """A word as this sender uses it. Actions are given by their keys."""

    cues: frozenset[Cue] = frozenset()
    verb: VerbForm | None = None
    cases: Cases = frozenset()
    names: Mapping[str, Strength] = field(default_factory=dict)  # His own actions that it speaks of.
    foreign: frozenset[str] = frozenset()  # Other roles' actions, which a letter may name by mistake.
    holder: frozenset[str] = frozenset()  # Those whose role it names.
    expects: frozenset[str] = frozenset()  # Those of which it is no condition but a part: «при ничьей».
    labels: frozenset[tuple[str, str]] = frozenset()  # The action and the part that it introduces.
    objects: frozenset[tuple[str, str]] = frozenset()  # Those that its direct object fills.
    his: frozenset[tuple[str, str]] = frozenset()  # Those that the sender fills by calling it «мой».
    choices: frozenset[str] = frozenset()  # The values of a parameter that it names: «лекарь».

    def labels_for(self, action: str) -> set[str]:
        return {part for key, part in self.labels if key == action}

    @cached_property
    def acts(self) -> bool:
        general = Cue.GENERIC in self.cues and Cue.FILLER not in self.cues  # «Пожалуй» goes nowhere.
        return bool(self.names or self.foreign or self.holder or self.labels or self.choices or general)

    @property
    def is_foreign(self) -> bool:
        """It is another role's word, and none of the sender's."""
        return bool(self.foreign) and self.strength < Strength.HINT and not self.choices

    @cached_property
    def strength(self) -> Strength:
        return max(self.names.values(), default=Strength.NONE)


NO_MEANING = Meaning()


class Scope:
    """`held` are the keys of the sender's actions in any phase; in public, of all that the thread takes."""

    def __init__(self, vocabulary: Vocabulary, held: Sequence[str], phase: PhaseKind, private: bool) -> None:
        self.vocabulary, self.phase, self.private = vocabulary, phase, private
        frames = [frame for frame in vocabulary.frames.values() if not frame.action.free_text]
        slots = {frame.action.slot for frame in frames if frame.key in held}
        # A role that may not pass can still say so: it is for the rules to refuse.
        self.held = {
            frame.key: frame
            for frame in frames
            if (frame.key in held or (frame.action.slot in slots and frame.action.withdraws))
            and not (frame.action.abstains and phase not in frame.action.phases)  # «Пас» is then his pass.
        }
        others = (frame for frame in frames if private and frame.key not in self.held)
        self.foreign = {f.key: f for f in others if not (f.action.withdraws or f.action.abstains)}
        self.ballots = {key for key, frame in self.held.items() if frame.action.slot.ballot}
        self.choosing = [frame for frame in self.held.values() if frame.choices]
        self._choices = {choice for frame in self.choosing for choice in frame.choices}
        self.moves: dict[PhaseSlot, list[Frame]] = {self.move_of(frame): [] for frame in self.held.values()}
        for frame in self.held.values():
            if not frame.action.withdraws:
                self.moves[self.move_of(frame)].append(frame)
        self.plain_moves = [move for move, held in self.moves.items() if not any(f.choices for f in held)]
        self.current = [move for move in self.plain_moves if move.phase == phase]
        # What «пас» or «отмена» is about: his vote, or else his own move, or else his team's.
        self.usual = min(self.current, key=lambda m: (not m.slot.ballot, is_team(m.slot)), default=None)
        self.team_actions = {key for key, frame in self.held.items() if is_team(frame.action.slot)}
        self.unnamed = self._unnamed()
        self._readers: dict[str, list[tuple[Frame, Strength]]] = defaultdict(list)
        for frame in frames:
            for source, most in (*frame.sources.items(), (own_source(frame.action), Strength.NAME)):
                self._readers[source].append((frame, most))
        self.meaning = lru_cache(maxsize=20_000)(self._meaning)

    def move_of(self, frame: Frame) -> PhaseSlot:
        phases = frame.action.phases
        return PhaseSlot(frame.action.slot, self.phase if self.phase in phases else phases[0])

    def withdrawal(self, move: PhaseSlot) -> Frame | None:
        withdrawals = (frame for frame in self.held.values() if frame.action.withdraws)
        return next((frame for frame in withdrawals if frame.action.slot == move.slot), None)

    def _unnamed(self) -> list[Frame]:
        """The actions that «иду к Олегу» or a bare name may mean. In the thread it is only the vote."""
        moves = [move for move in self.plain_moves if self.moves[move] and (self.private or move.slot.ballot)]
        moves = [move for move in moves if move.phase in (self.phase, "night")]
        own = {move.phase for move in moves if not is_team(move.slot)}
        # Beside his own move, the team's counts if one name is all that it takes.
        return [
            frame
            for move in moves
            for frame in self.moves[move]
            if frame.places and not (is_team(move.slot) and move.phase in own and len(frame.places) > 1)
        ]

    def _meaning(self, phrase: Phrase) -> Meaning:
        term = self.vocabulary.get(phrase) or Term()
        akin = self._akin(phrase, term)
        if not (term.cues or term.senses or akin):
            return NO_MEANING
        names: dict[str, Strength] = {}
        keys: dict[str, frozenset[str]] = defaultdict(frozenset)
        parts: dict[str, frozenset[tuple[str, str]]] = defaultdict(frozenset)
        for source, listed, part in term.senses:
            for frame, most in self._readers.get(source, ()):
                key = frame.key
                strength = {"words": most, "hints": min(most, Strength.HINT)}.get(listed, Strength.NONE)
                if key in self._choices and strength is Strength.NAME:
                    keys["choices"] |= {key}
                if key in self.foreign and strength >= Strength.WORD:
                    keys["foreign"] |= {key}
                elif key in self.held and strength:
                    names[key] = max(strength, names.get(key, strength))
                elif key in self.held and most >= Strength.WORD and not part:
                    keys[listed] |= {key}
                elif key in self.held and most >= Strength.WORD and any(p.part == part for p in frame.places):
                    parts[listed] |= {(key, part)}
        spoken_for = bool(keys["foreign"]) or max(names.values(), default=Strength.NONE) >= Strength.WORD
        # A word with the root of an ability's name is a hint, unless it is another action's own.
        for key in akin:
            if key in names or not spoken_for:
                # «Лечу» names «лечение» better than «щит», though both protect.
                names[key] = Strength.NAME if names.get(key, 0) >= Strength.WORD else Strength.HINT
        if keys["team"] or keys["holder"]:
            # «Выстрел мафии» is not named by «мафия» alone.
            names = {key: strength for key, strength in names.items() if strength > Strength.HINT}
        if not (term.cues or names or any(keys.values()) or parts):
            return NO_MEANING
        return Meaning(
            cues=term.cues | {Cue.TEAM} if keys["team"] else term.cues,
            verb=term.verb if term.senses or term.cues else facts(phrase[0]).verb,
            cases=term.cases,
            names=names,
            foreign=keys["foreign"],
            holder=keys["holder"],
            expects=keys["expects"],
            labels=parts["labels"],
            objects=parts["objects"],
            his=parts["his"],
            choices=keys["choices"],
        )

    def _akin(self, phrase: Phrase, term: Term) -> set[str]:
        known = facts(phrase[0])
        names_a_deed = known.verb or (known.part in ("NOUN", "") and not known.animate)
        plain = len(phrase) == 1 and term.cues <= {Cue.LIGHT, Cue.VEHICLE, Cue.REFLEXIVE}
        return self.vocabulary.akin(phrase[0]) & self.held.keys() if names_a_deed and plain else set()


@lru_cache(maxsize=1024)
def scope_for(vocabulary: Vocabulary, held: tuple[str, ...], phase: PhaseKind, private: bool) -> Scope:
    return Scope(vocabulary, held, phase, private)
