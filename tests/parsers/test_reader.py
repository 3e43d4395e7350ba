from concurrent.futures import ThreadPoolExecutor

import pytest

from parsers.clauses import grammar
from parsers.document import MAX_OWN_CHARACTERS, Document, Flaw
from parsers.reader import Reader
from service.rulebooks.ready import rules_for
from tests.parsers.table import PLAYERS, by_mail, codes, in_thread, outcome, read, said


class TestPitfalls:
    def test_a_quoted_vote_is_no_vote(self):
        text = "[quote=Паша]Голосую за Олега[/quote] А почему?"
        assert outcome(read(text, in_thread(), markup="bbcode")) == "none"

    @pytest.mark.parametrize("closing", ["[/quote", "/quote]", "[/qoute]", ""])
    def test_a_vote_in_a_broken_quote_is_never_clear(self, closing):
        text = f"[quote=Паша]Голосую за Олега{closing} А почему?"
        assert read(text, in_thread(), markup="bbcode").status != "clear"

    def test_a_name_is_not_the_start_of_a_longer_one(self):
        assert outcome(read("Иду к Оле", by_mail("guard"), ("Оля", "Олег", "Инна"))) == "guard Оля"

    def test_another_name_is_not_a_typo(self):
        reading = read("Стреляю в Колю", by_mail("mamluk"), ("Оля", "Олег", "Инна"))
        assert (reading.status, reading.orders, codes(reading)) == ("unsure", (), ["unknown_name"])

    def test_the_vote_that_is_taken_back_does_not_count(self):
        reading = read("Снимаю голос с Паши, голосую за Дашу", in_thread(), ("Паша", "Даша", "Инна"))
        assert outcome(reading) == "vote Даша"

    def test_either_of_two_is_a_question_with_both_as_candidates(self):
        reading = read("Голосую за Пашу или Дашу", in_thread(), ("Паша", "Даша", "Инна"))
        assert reading.status == "unsure"
        assert [said(orders) for orders in reading.candidates] == ["vote Паша", "vote Даша"]


@pytest.mark.parametrize(
    ("text", "context", "expected"),
    [
        ("Шпионю за Юлей", by_mail("spy", phase="day"), "spy Юля"),
        (
            "Гипнотизирую Пашу, пусть голосует за Олега",
            by_mail("hypnotist", phase="day"),
            "hypnotize Паша Олег",
        ),
        ("Голосую за Олега", by_mail("spy"), "vote Олег"),
        ("Голосую за Олега, а ночью шпионю за Юлей", by_mail("spy", phase="day"), "vote Олег; spy Юля"),
        ("Казню Олега", by_mail("executioner", phase="day"), "unsure"),
        ("Казню Олега", by_mail("executioner"), "execute Олег"),
        ("Иду к Олегу", by_mail("guard", phase="day"), "unsure"),
        ("Лечу Олега", by_mail("warrior", "light", "day", ("healer",)), "unsure"),
        ("Шпионю за Юлей", in_thread("spy"), "none"),
    ],
)
def test_an_order_for_the_other_phase_must_name_its_action(text, context, expected):
    assert outcome(read(text, context)) == expected


@pytest.mark.parametrize("text", ["Кара на Олега", "Лечу Олега", "Проверяю Олега", "Олег", "Мой ход: Олег"])
def test_a_post_reads_the_same_whoever_wrote_it(text):
    cards = [("leader", "dark"), ("leader", "light"), ("warrior", "dark"), ("time_keeper", "keepers")]
    assert len({read(text, in_thread(*card)) for card in cards}) == 1


class TestWhatTheServiceReliesOn:
    @pytest.mark.parametrize(
        ("text", "explicit"), [("Юля", False), ("к Юле", False), ("Шпионю за Юлей", True)]
    )
    def test_a_bare_name_is_not_explicit(self, text, explicit):
        reading = read(text, by_mail("spy"))
        assert (outcome(reading), reading.explicit) == ("spy Юля", explicit)

    @pytest.mark.parametrize(
        ("text", "bold"),
        [("Голосую за [b]Юлю[/b]", True), ("[b]Голосую за Юлю[/b]", True), ("[b]Голосую[/b] за Юлю", False)],
    )
    def test_bold_is_about_the_target(self, text, bold):
        reading = read(text, in_thread(), markup="bbcode")
        assert (outcome(reading), reading.bold) == ("vote Юля", bold)

    def test_marks_cover_the_words_of_the_order(self):
        reading = read("Привет! Дима мутный. Проверяю Диму, результат Кате. Пока!", by_mail("vizier"))
        assert [reading.text[start:end] for start, end in reading.marks] == [
            "Проверяю Диму",
            "результат Кате",
        ]

    def test_an_unfinished_order_says_what_it_is_about(self):
        reading = read("Проверяю Диму", by_mail("vizier"))
        assert (reading.about, reading.orders, reading.doubts[0].param) == (("check",), (), "recipient")

    def test_each_branch_of_a_condition_is_a_candidate(self):
        reading = read("Если Олега посадят, краду у Димы, иначе у Кати", by_mail("pickpocket"))
        assert reading.conditional
        assert [said(orders) for orders in reading.candidates] == ["steal Дима", "steal Катя"]

    def test_a_candidate_holds_the_clear_order_beside_the_doubtful_one(self):
        reading = read("Иду к Олегу. Стреляю в Диму или Катю", by_mail("concubine", "mafia"))
        assert [said(orders) for orders in reading.candidates] == [
            "block Олег; mafia_shot Инна Дима",
            "block Олег; mafia_shot Инна Катя",
        ]


class TestSubject:
    def test_it_may_hold_the_order(self):
        reading = read(Document("Спасибо!", subject="Охраняю Юлю"), by_mail("guard"))
        assert (outcome(reading), reading.text) == ("guard Юля", "Охраняю Юлю\nСпасибо!")

    def test_the_text_may_finish_it(self):
        reading = read(Document("Результат Олегу", subject="Проверка Юли"), by_mail("vizier"))
        assert outcome(reading) == "check Юля Олег"

    def test_one_that_disagrees_with_the_text_is_a_question(self):
        assert outcome(read(Document("Охраняю Диму", subject="Охраняю Юлю"), by_mail("guard"))) == "unsure"

    def test_a_mere_title_changes_nothing(self):
        assert (
            outcome(read(Document("Охраняю Диму", subject="Инна, ночь 2"), by_mail("guard"))) == "guard Дима"
        )


class TestFlaws:
    @pytest.mark.parametrize("flaw", sorted(set(Flaw) - {Flaw.BROKEN_MARKUP, Flaw.FORWARDED}))
    def test_a_message_that_could_not_be_read_is_unsure(self, flaw):
        reading = read(Document("", flaws=(flaw,)), by_mail("guard"))
        assert (reading.status, codes(reading)) == ("unsure", [flaw])

    @pytest.mark.parametrize("flaw", [Flaw.BROKEN_MARKUP, Flaw.FORWARDED])
    def test_words_that_may_not_be_his_matter_only_if_they_are_an_order(self, flaw):
        order = read(Document("", doubtful="Охраняю Юлю", flaws=(flaw,)), by_mail("guard"))
        chatter = read(Document("Привет", doubtful="Как дела?", flaws=(flaw,)), by_mail("guard"))
        assert (order.status, said(order.candidates[0]), chatter.status) == ("unsure", "guard Юля", "none")

    def test_an_order_at_the_end_of_the_longest_text_is_found(self):
        talk = "День выдался долгий, и я всё никак не могу собраться с мыслями. "
        text = talk * (MAX_OWN_CHARACTERS // len(talk) - 1) + "Охраняю Юлю"
        assert outcome(read(text, by_mail("guard"))) == "guard Юля"

    @pytest.mark.parametrize(
        ("text", "code"),
        [("а" * (MAX_OWN_CHARACTERS + 1), "text_too_long"), ("Юля, " * 3000, "too_tangled")],
        ids=["long", "dense"],
    )
    def test_a_text_past_the_limits_goes_to_the_master(self, text, code):
        assert codes(read(Document(text), by_mail("guard"))) == [code]


@pytest.mark.parametrize(
    "line",
    [
        "Например: «Охраняю Юлю»",
        "Например: Охраняю Юлю",
        "Например:\n— Охраняю Юлю\n— Охраняю Диму",
        "Принято: «охрана: Юля».",
        "Не принято: «охрана: Юля». Нельзя охранять Юлю две ночи подряд.",
        "Сейчас в силе: «охрана: Юля».",
    ],
)
def test_a_line_of_our_own_letter_is_never_his_order(line):
    assert outcome(read(Document(line), by_mail("guard"))) == "none"
    assert outcome(read(Document(f"{line}\n\nОхраняю Катю"), by_mail("guard"))) == "guard Катя"


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Алхимик: Олег", "alchemist Олег"),
        ("Бросаю склянку в Олега", "alchemist Олег"),
        ("Обливаю Олега", "alchemist Олег"),
        ("Атакую Олега", "alchemist Олег"),
        ("Второй профессией беру знахарку", "second_profession witch"),
    ],
)
def test_a_profession_from_the_game_file_answers_to_its_words(text, expected):
    professions = {
        "alchemist": {"name": "Алхимик", "effect": "damage", "amount": 20, "words": ["склянка", "обливать"]},
        "witch": {"name": "Знахарка", "effect": "heal", "amount": 20},
    }
    reader = Reader(rules_for("spirits", {"professions": professions}), PLAYERS, {})
    context = by_mail("warrior", "dark", professions=("alchemist",))
    assert outcome(reader.read(Document(text), context)) == expected


def test_threads_may_share_a_reader():
    texts = [f"{'ну ' * n}проверяю Юлю, результат Олегу" for n in range(40)]
    grammar.parse.cache_clear()
    with ThreadPoolExecutor(8) as pool:
        readings = list(pool.map(lambda text: read(text, by_mail("vizier")), texts))
    assert {outcome(reading) for reading in readings} == {"check Юля Олег"}


def test_watching_a_player_whose_name_never_changes_is_no_vote():
    assert outcome(read("Я давно наблюдаю за Валиде", in_thread(), ("Инна", "Валиде"))) == "none"


def test_no_candidate_holds_two_orders_for_one_slot():
    reading = read("Травлю Юлю. Иду к Олегу и к Диме. Наташа Катя", by_mail("poisoner"))
    assert reading.status == "unsure"
    assert {len(orders) for orders in reading.candidates} == {1}
