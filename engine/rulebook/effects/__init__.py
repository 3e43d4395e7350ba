"""Every effect, a file each. docs/extending.md tells how to add one."""

from engine.rulebook.effect import Effect
from engine.rulebook.effects.antidote import Antidote
from engine.rulebook.effects.ballot import Reweigh
from engine.rulebook.effects.block import Block
from engine.rulebook.effects.bodyguard import Bodyguard
from engine.rulebook.effects.break_tie import BreakTie
from engine.rulebook.effects.convert import Convert
from engine.rulebook.effects.copy import CopyRole
from engine.rulebook.effects.disguise import Disguise
from engine.rulebook.effects.douse import Douse
from engine.rulebook.effects.follow import Follow
from engine.rulebook.effects.hanging import Hanging
from engine.rulebook.effects.ignite import Ignite
from engine.rulebook.effects.imprison import Imprison
from engine.rulebook.effects.kill import Kill
from engine.rulebook.effects.learn import Learn
from engine.rulebook.effects.lend import Lend
from engine.rulebook.effects.link import LinkLovers
from engine.rulebook.effects.manual import Manual
from engine.rulebook.effects.move_ballot import MoveBallot
from engine.rulebook.effects.protect import Protect
from engine.rulebook.effects.redirect import RedirectOrders
from engine.rulebook.effects.reflect import Reflect
from engine.rulebook.effects.repel import Repel
from engine.rulebook.effects.reveal import Reveal
from engine.rulebook.effects.revive import Revive
from engine.rulebook.effects.silence import Silence
from engine.rulebook.effects.swap import Swap
from engine.rulebook.effects.trap import Trap

# The usual order of the night, a step each. Effects that share a step are worked out in this sequence too.
USUAL_ORDER: dict[str, type[Effect]] = {
    effect.key: effect
    for effect in (
        Block,
        Swap,
        RedirectOrders,
        Reflect,
        Protect,
        Bodyguard,
        Trap,
        Repel,
        Follow,
        LinkLovers,
        Disguise,
        MoveBallot,
        BreakTie,
        Hanging,
        Antidote,
        Kill,
        Ignite,
        Douse,
        Imprison,
        Learn,
        Reweigh,
        Silence,
        Convert,
        CopyRole,
        Lend,
        Revive,
        Reveal,
        Manual,
    )
}

EFFECTS = {key: effect for key, effect in USUAL_ORDER.items() if effect is not Hanging}
