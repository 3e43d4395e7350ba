"""What our letters give as an example must be understood when a player copies it with real names."""

import pytest

from parsers.document import Document
from parsers.reader import Reader
from parsers.reading import Context
from service.rulebooks.ready import RULESETS, rules_for
from service.texts.narrator import Narrator
from service.texts.stand_ins import stand_ins
from tests.parsers.table import PLAYERS


def views(rules):
    """One for each card that a few deals give."""
    states = [rules.deal(PLAYERS, seed) for seed in range(40)]
    return {card: rules.view(state, seat) for state in states for seat, card in state.cards.items()}.values()


@pytest.mark.parametrize("key", RULESETS)
def test_every_example_is_clear_once_its_names_are_on_the_roster(key):
    rules = rules_for(key, {})
    narrator = Narrator(rules)
    strangers = [name.nom for name in stand_ins(PLAYERS)[:2]]
    with_strangers, without = Reader(rules, [*PLAYERS, *strangers], {}), Reader(rules, PLAYERS, {})
    read_as = {}
    for view in views(rules):
        for action in rules.repertoire(view.card):
            context = Context(view.seat, view.card, action.phases[0], private=True)
            for example in narrator.examples(view, [action]):
                reading = with_strangers.read(Document(example), context)
                assert reading.status == "clear", (example, view.card, reading.doubts)
                read_as[example, action.key] = [order.action for order in reading.orders]
                if action.params:
                    assert without.read(Document(example), context).status == "unsure"
    named = {key for key, action in rules.actions.items() if any(p.key == "target" for p in action.params)}
    assert named <= {action for _, action in read_as}
    assert read_as == {(example, action): [action] for example, action in read_as}
