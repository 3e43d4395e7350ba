"""How well a role is read that the score has never met: `python -m tools.parser.new_role`.

For each role of «Великолепный век» the score is fitted without that role's letters, and then reads those in
dev. The role has nothing but its effect's words, its own name and the name of its ability.
"""

from collections import Counter
from pathlib import Path
from unittest.mock import patch

from parsers.score import weights
from service.rulebooks.ready import ready_rulebook
from tools.parser.corpus import Case, load
from tools.parser.fit import example, table
from tools.parser.measure import measure, summary


def _is_letter_of(case: Case, role: str) -> bool:
    private = case["channel"] == "mail" if "channel" in case else case["phase"] == "night"
    return private and case["rules"] == "century" and case.get("role") == role


def main() -> None:
    train, dev = [(case, example(case)) for case in load(Path("train"))], load(Path("dev"))
    total: Counter[str] = Counter()
    for role in (key for key, role in ready_rulebook("century").roles.items() if role.abilities):
        fitted = weights.read_table(table([each for case, each in train if not _is_letter_of(case, role)]))
        with patch.object(weights, "weights", return_value=fitted):
            verdicts = measure((case for case in dev if _is_letter_of(case, role)), show=False)
        print(f"{role}: {summary(verdicts)}", flush=True)
        total += verdicts
    print(f"All: {summary(total)}")


if __name__ == "__main__":
    main()
