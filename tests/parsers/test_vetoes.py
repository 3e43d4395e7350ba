"""Each veto's own example, and how far the score may reach."""

import pytest

from engine.rulebook.effects import EFFECTS
from engine.state import Card
from parsers.document import Document
from parsers.lexicon.frames import word_lists
from parsers.reader import Reader
from parsers.reading import Context
from parsers.score import weights
from parsers.vetoes.table import VETOES
from service.rulebooks.ready import rules_for
from service.texts.doubts import explain, trace_lines
from service.texts.narrator import Narrator
from tests.parsers.table import by_mail, in_thread, outcome, read

PLAYERS = ("Инна", "Олег", "Дима", "Паша", "Александр", "Александра", "Nord", "Lena77")


def game_with(effects):
    """The sender holds an ability for each effect, and another player blocks."""
    held = effects.split(", ")
    return rules_for(
        {
            "sides": {"town": {}, "mafia": {"wins": "parity"}},
            "roles": {
                "holder": {"side": "town", "count": "rest", "abilities": held},
                "other": {"side": "mafia", "count": 1, "abilities": ["hold"]},
            },
            "abilities": {"hold": {"do": "block"}} | {effect: {"do": effect} for effect in held},
        },
        {},
    )


@pytest.mark.parametrize("veto", VETOES, ids=lambda veto: veto.name)
def test_its_example_meets_each_veto_first(veto):
    rules = game_with(veto.effect)
    context = Context("Инна", Card("town", "holder"), "night", private=True)
    reading = Reader(rules, PLAYERS, {}).read(Document(veto.example), context)
    assert reading.status != "clear"
    assert reading.trace.vetoes[0] == veto.name
    assert any("мешает" in line for line in trace_lines(reading, Narrator(rules)))
    assert all(explain(reading, Narrator(rules)))


def test_every_effect_has_words():
    assert set(EFFECTS) <= word_lists("").keys()


def score_everything_as(monkeypatch, chance):
    """The likeliest candidate stays the likeliest, but its move is given this chance."""
    fitted = weights.chances

    def chances(scores):
        best = max(range(len(scores)), key=fitted(scores).__getitem__)
        return [*(chance * (index == best) for index in range(len(scores))), 1 - chance]

    monkeypatch.setattr(weights, "chances", chances)


@pytest.mark.parametrize(
    ("text", "context"),
    [
        ("Олег отличный напарник", by_mail("mamluk")),
        ("С Днём Рождения, Олег!", by_mail("mamluk")),
        ("Займусь Олегом", by_mail("guard")),
        ("Охраняю Олега или Диму", by_mail("guard")),
        ("Если Олега посадят, иду к Диме", by_mail("guard")),
        ("Спасибо за игру, так держать!", by_mail("poisoner")),
        ("Олег не обижайся)", in_thread()),
        ("Шпионю за Юлей", in_thread("spy")),
    ],
)
def test_a_score_that_sees_orders_everywhere_makes_none_clear(monkeypatch, text, context):
    score_everything_as(monkeypatch, 1.0)
    assert read(text, context).status != "clear"


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        ("Охраняю Олега", by_mail("guard"), "guard Олег"),
        ("Всем привет. Охраняю на совесть Олега", by_mail("guard"), "unsure"),
        ("Проверяю Олега", by_mail("vizier"), "unsure"),
        ("Шаманю Олега", by_mail("guard"), "unsure"),
        ("Долго думала. Голосую за Олега", in_thread(), "unsure"),
    ],
)
def test_a_score_that_sees_only_talk_drops_no_plain_order(monkeypatch, text, context, expected):
    score_everything_as(monkeypatch, 0.01)
    assert outcome(read(text, context)) == expected
