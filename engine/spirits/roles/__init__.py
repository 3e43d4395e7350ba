"""A file a role. All orders of a phase happen at once, so the sequence here means nothing."""

from engine.spirits.role import SpiritRole
from engine.spirits.roles.balance_keeper import BalanceKeeper
from engine.spirits.roles.leader import DarkLeader, LightLeader
from engine.spirits.roles.strength_keeper import StrengthKeeper
from engine.spirits.roles.time_keeper import TimeKeeper
from engine.spirits.roles.warrior import DarkWarrior, LightWarrior

ROLES: tuple[SpiritRole, ...] = (
    DarkLeader(),
    LightLeader(),
    DarkWarrior(),
    LightWarrior(),
    TimeKeeper(),
    StrengthKeeper(),
    BalanceKeeper(),
)
