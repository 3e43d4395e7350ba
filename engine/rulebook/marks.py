"""What effects leave on a player for other parts of the rules to read."""

# Until the morning. See Night.mark.
BLOCKED = "blocked"
SHELTERED = "sheltered"  # From every order.
HEALED = "healed"
BODYGUARDS = "bodyguards"
TRAPS = "traps"
FOLLOWERS = "followers"
DISGUISES = "disguises"
PICKS = "picks"  # To be hanged in a tie.
CURED = "cured"  # Of one dose.
CONVERSIONS = "conversions"
LOANS = "loans"
REVIVED = "revived"

# For a later phase. See Night.set_up. These are stored, so renaming one takes a migration.
COVERED = "covered"  # From the hanging. It may also be a mark for tonight's.
STAND_INS = "stand_ins"  # Bodyguards at the hanging.
DOSE = "dose"  # A delayed kill.
WEIGHT = "weight"
THEFT = "theft"  # A weight, where the author gains what is taken.
SILENCE = "silence"
LINK = "link"
JAIL = "jail"
DOUSED = "doused"
