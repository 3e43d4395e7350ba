import re

from engine.rulebook.effects import EFFECTS
from engine.rulebook.format import Rulebook
from engine.rulebook.keys import ChoiceValue, EntriesValue, GroupValue, ListValue, ReferenceValue, keys_of
from service.texts.key_labels import effect_label, key_label


def declared(of):
    for key in keys_of(of):
        value = key.value.item if isinstance(key.value, ListValue) else key.value
        yield of, key.name, value
        if isinstance(value, GroupValue | EntriesValue):
            yield from declared(value.of)


def test_every_key_and_every_value_has_russian_words():
    texts = [effect_label(key).ask for key in EFFECTS]
    for of, name, value in (it for top in (Rulebook, *EFFECTS.values()) for it in declared(top)):
        label = key_label(of, name)
        texts.append(label.ask + label.hint)
        if isinstance(value, ChoiceValue):
            texts += map(label.choice, value.choices)
            texts += [label.choices["number"]] if value.choices and value.least is not None else []
        if isinstance(value, ReferenceValue):
            texts += map(label.choice, value.words)
    assert len(texts) > 300
    assert [text for text in texts if not re.fullmatch("[^A-Za-z]*[а-я][^A-Za-z]*", text)] == []
