"""Which actions a message can be about."""

from collections.abc import Collection, Iterable
from functools import lru_cache

from engine.orders import PhaseKind, Slot
from parsers.frames import Frame
from parsers.vocabulary import Vocabulary


class Scope:
    """`held` are the keys of the sender's actions in any phase; in public, of all that the thread takes."""

    def __init__(
        self, frames: Collection[Frame], held: Collection[str], phase: PhaseKind, private: bool
    ) -> None:
        self.phase = phase
        self.private = private
        slots = {frame.action.slot for frame in frames if frame.action.key in held}
        # A role that may not pass can still say so: it is for the rules to refuse.
        self.withdrawals = [
            frame for frame in frames if frame.action.withdraws and frame.action.slot in slots
        ]
        self.held = [frame for frame in frames if frame.action.key in held or frame in self.withdrawals]
        # Other roles' actions, which a letter may name by mistake.
        self.foreign = [frame for frame in frames if private and frame not in self.held]
        self.held_keys = _keys_of(self.held)
        self.keys = _keys_of(self.held + self.foreign)

        self.with_choices = [frame for frame in self.held if any(p.param.choices for p in frame.places)]

        current = [frame for frame in self.held if self.is_current(frame) and not frame.action.withdraws]
        self.slots = {frame.action.slot for frame in current}  # Those that he can fill now.
        # What «мой ход» or a bare name may mean.
        self.defaults = [
            frame
            for frame in current
            if (private or frame.action.slot.ballot)
            and not (frame in self.with_choices or frame.action.abstains)
        ]

    def is_current(self, frame: Frame) -> bool:
        return self.phase in frame.action.phases

    def withdrawal(self, slot: Slot) -> Frame | None:
        return next((frame for frame in self.withdrawals if frame.action.slot == slot), None)


def _keys_of(frames: Iterable[Frame]) -> frozenset[str]:
    return frozenset(key for frame in frames for key in (frame.key, frame.action.key))


@lru_cache(maxsize=1024)
def scope_for(vocabulary: Vocabulary, held: tuple[str, ...], phase: PhaseKind, private: bool) -> Scope:
    return Scope(vocabulary.frames.values(), held, phase, private)
