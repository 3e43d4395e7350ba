import pytest
from pydantic import TypeAdapter

from parsers.answers import choice_number, is_courtesy, yes_or_no
from parsers.document import Document
from parsers.reading import Reading
from service.rulebooks.ready import rules_for
from service.texts.doubts import explain, question
from service.texts.narrator import Narrator
from tests.parsers.table import PLAYERS, by_mail, outcome, read, reader

STORED = TypeAdapter(Reading)
VIZIER, GUARD = by_mail("vizier"), by_mail("guard")
MAFIOSO, MAFIA_MAMLUK = by_mail("judge", "mafia"), by_mail("mamluk", "mafia")


def talk(context, first, *answers, players=PLAYERS):
    reading = read(first, context, players)
    rules = "century" if context.card.side in ("town", "mafia") else "spirits"
    for answer in answers:
        assert reading.status == "unsure"
        stored = STORED.validate_json(STORED.dump_json(reading))
        reading = reader(rules, players).complete(stored, Document(answer), context)
    return reading and outcome(reading)


@pytest.mark.parametrize(
    ("context", "first", "answers", "expected"),
    [
        (VIZIER, "Проверяю Юлю", ["Олегу"], "check Юля Олег"),
        (VIZIER, "Проверяю Юлю", ["Олег"], "check Юля Олег"),
        (VIZIER, "Проверяю Юлю", ["Ой, простите! Пусть получит Олег.\nИнна"], "check Юля Олег"),
        (VIZIER, "Проверяю Юлю", ["результат Олегу"], "check Юля Олег"),
        (VIZIER, "Проверяю Юлю", ["2"], "check Юля Олег"),
        (VIZIER, "Проверяю Юлю, результат Коле", ["Кате"], "check Юля Катя"),
        (VIZIER, "Проверяю!", ["Юлю", "Олегу"], "check Юля Олег"),
        (GUARD, "Охраняю Юлю или Олега", ["второй"], "guard Олег"),
        (GUARD, "Охраняю Юлю или Олега", ["Вариант 1, пожалуйста"], "guard Юля"),
        (GUARD, "Охраняю Юлю или Олега", ["2-й"], "guard Олег"),
        (GUARD, "Охраняю Юлю или Олега", ["Олега"], "guard Олег"),
        (GUARD, "Охраняю Юлю или Олега", ["Диму"], "guard Дима"),
        (GUARD, "Может, пойду к Юле", ["Да!"], "guard Юля"),
        (GUARD, "Может, пойду к Юле", ["нет, к Олегу"], "guard Олег"),
        (MAFIOSO, "Стреляем в Юлю", ["стреляю я"], "mafia_shot Инна Юля"),
        (MAFIOSO, "Стреляем в Юлю", ["я"], "mafia_shot Инна Юля"),
        (MAFIOSO, "Стреляем в Юлю", ["Паша"], "mafia_shot Паша Юля"),
        (MAFIOSO, "Стреляем в Юлю", ["стреляет Паша"], "mafia_shot Паша Юля"),
        (MAFIA_MAMLUK, "Стреляю в Юлю", ["личный"], "shoot Юля"),
        (MAFIA_MAMLUK, "Стреляю в Юлю", ["это от мафии"], "mafia_shot Инна Юля"),
        (by_mail("spy", "mafia"), "Слежу за Димой, валим Юлю", ["Паша"], "spy Дима; mafia_shot Паша Юля"),
        (by_mail("poisoner"), "Иду к Кате", ["противоядие"], "antidote Катя"),
        (by_mail("executioner"), "Казню Колю", ["Олега и Диму"], "execute Олег Дима"),
        (by_mail("time_keeper", "keepers"), "Беру вторую профессию", ["лекарь"], "second_profession healer"),
    ],
)
def test_a_short_answer_completes_the_order(context, first, answers, expected):
    assert talk(context, first, *answers) == expected


@pytest.mark.parametrize(
    ("first", "answer"),
    [
        ("Охраняю Юлю или Олега", "да"),
        ("Охраняю Юлю или Олега", "5"),
        ("Может, пойду к Юле", "нет"),
        ("Охраняю!", "да"),
    ],
)
def test_an_answer_that_settles_nothing_leaves_it_unsure(first, answer):
    assert talk(GUARD, first, answer) == "unsure"


def test_an_answer_does_not_choose_between_two_targets_that_were_both_named():
    assert talk(VIZIER, "Проверяю Диму и Лену", "Диме") == "unsure"


def test_an_ordinal_after_a_guess_is_no_seat():
    assert talk(GUARD, "Может, пойду к Олегу", "давай первого") is None


def test_a_refused_guess_cannot_be_confirmed_afterwards():
    assert talk(GUARD, "Может, пойду к Юле", "нет", "да") == "unsure"


def test_an_answer_that_fits_two_players_is_asked_about_again():
    players = ("Александр", "Александра", "Инна")
    assert talk(GUARD, "Охраняю!", "Сашу", players=players) == "unsure"
    assert talk(GUARD, "Охраняю!", "Сашу", "2", players=players) == "guard Александра"


@pytest.mark.parametrize(
    "answer",
    [
        "Я в отпуске до понедельника. По срочным вопросам пишите Олегу.",
        "Олегу?",
        "только не Олегу",
        "Олег подозрительный",
        "Спасибо, Олег",
        "Проверяю Диму, результат Кате",
        "Проверяю Диму",
        "Голосую за Олега",
        "",
    ],
)
def test_other_text_is_no_answer(answer):
    assert talk(VIZIER, "Проверяю Юлю", answer) is None


def test_a_condition_is_for_the_master_to_settle():
    assert talk(GUARD, "Если Олега посадят, иду к Юле, иначе к Диме", "1") is None


@pytest.mark.parametrize("text", ["да", "Да!", "ДА, всё верно. Спасибо", "ага", "Подтверждаю", "+", "это я"])
def test_yes(text):
    assert yes_or_no(text) is True


@pytest.mark.parametrize("text", ["нет", "Нет, это не я", "это был не голос", "Оставь как было", "я пошутил"])
def test_no(text):
    assert yes_or_no(text) is False


@pytest.mark.parametrize(
    "text",
    ["", "да?", "да нет", "спасибо", "Да, я в отпуске до 5 января", "Да, но лучше Олега", "Здравствуйте!"],
)
def test_neither(text):
    assert yes_or_no(text) is None


@pytest.mark.parametrize("text", ["2", "Во второй", "ко второй игре", "вторую", "игра 2", "2-ю, пожалуйста"])
def test_a_choice_is_made_by_number_or_ordinal(text):
    assert choice_number(text) == 2


def test_thanks_are_a_courtesy_and_anything_more_is_not():
    assert all(map(is_courtesy, ["Спасибо!", "ок, понял", "Спасибо за игру 👍"]))
    assert not any(map(is_courtesy, ["Спасибо, но я передумал", "нет", "ок?"]))


class TestWording:
    narrator = Narrator(rules_for("century", {}))

    def test_candidates_are_numbered_from_one(self):
        asked = question(read("Охраняю Юлю или Олега", GUARD), self.narrator)
        assert "1. охрана: Юля\n2. охрана: Олег" in asked

    def test_a_missing_argument_is_named(self):
        reading = read("Проверяю Юлю", VIZIER)
        assert "кто получит результат" in question(reading, self.narrator)
        assert "кто получит результат" in explain(reading, self.narrator)[0]

    def test_an_unknown_name_is_quoted(self):
        assert "«Колю»" in explain(read("Охраняю Колю", GUARD), self.narrator)[0]
