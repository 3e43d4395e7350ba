from hypothesis import given, settings
from hypothesis import strategies as st

from parsers.document import Document
from parsers.names import confusable
from parsers.reader import Reader
from service.rulebooks.ready import rules_for
from service.texts.doubts import explain, question
from service.texts.narrator import Narrator
from tests.parsers.table import PLAYERS, by_mail, in_thread, reader
from tools.parser.corpus import PHRASES, load

WORDS = sorted(
    {word for case in load(PHRASES / "train" / "phenomena.jsonl") for word in case["text"].split()}
)
COMMON = "Юля Олега Паше себя его не нет если или и а за в к , : — . ? « » + * № 2 голос стреляю пусть"
TEXTS = st.text(max_size=200) | st.lists(
    st.sampled_from(WORDS) | st.sampled_from(COMMON.split()), max_size=25
).map(" ".join)
CONTEXTS = st.sampled_from(
    [
        ("century", in_thread()),
        ("spirits", in_thread("warrior", "dark")),
        *(("century", by_mail(role, "mafia")) for role in ("vizier", "mamluk", "executioner", "poisoner")),
        ("century", by_mail("hypnotist", phase="day")),
        ("spirits", by_mail("leader", "light", "day")),
        ("spirits", by_mail("balance_keeper", "keepers")),
        ("spirits", by_mail("warrior", "dark", professions=("healer", "swordsman"))),
    ]
)
NARRATORS = {key: Narrator(rules_for(key, {})) for key in ("century", "spirits")}


def check_well_formed(reading, narrator):
    assert bool(reading.doubts) == (reading.status == "unsure")
    assert reading.status == "unsure" or bool(reading.orders) == (reading.status == "clear")
    assert all(0 <= start < end <= len(reading.text) for start, end in reading.marks)
    for orders in (reading.orders, *reading.candidates):
        for order in orders:
            params = narrator.rules.actions[order.action].params
            assert sum(not param.optional for param in params) <= len(order.args)
            assert len(order.args) <= len(params) or params[-1].many
            assert set(order.args) <= {*PLAYERS, *narrator.rules.professions}
        slots = [narrator.rules.actions[order.action].slot for order in orders]
        assert len(slots) == len(set(slots))
    assert all(explain(reading, narrator)) and question(reading, narrator)


@settings(max_examples=400)
@given(TEXTS, TEXTS, CONTEXTS)
def test_any_text_and_any_answer_give_a_well_formed_reading(text, answer, table):
    key, context = table
    reading = reader(key).read(Document(text), context)
    check_well_formed(reading, NARRATORS[key])
    if completed := reader(key).complete(reading, Document(answer[:30]), context):
        check_well_formed(completed, NARRATORS[key])


@settings(max_examples=60)
@given(st.lists(st.text(min_size=1, max_size=20), min_size=1, max_size=4, unique=True))
def test_any_names_make_a_roster(players):
    reading = Reader(NARRATORS["century"].rules, players, {}).read(
        Document(f"Голосую за {players[0]}"), in_thread()
    )
    assert {name for order in reading.orders for name in order.args} <= {*players, in_thread().sender}
    assert {name for pair in confusable(players, {}) for name in pair} <= set(players)
