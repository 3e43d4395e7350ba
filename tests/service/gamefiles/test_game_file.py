import re
from datetime import time, timedelta
from pathlib import Path

import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st

from engine.state import Card
from service.gamefiles.faults import BadInput
from service.gamefiles.game_file import OWN_KEYS, read_game_file
from service.gamefiles.text import LARGEST_FILE, read_file
from service.play.core.calendar import Calendar
from service.play.core.options import Options
from service.play.setup.create import Player, create_game
from service.rulebooks.ready import RULESETS

DOCS = Path(__file__).parents[3] / "docs"
HEAD = "title: Осень\nrules: century\n"
GAME = HEAD + "players: [Юля, Олег, Инна, Паша]\n"


def read(source, folder=DOCS):
    return read_game_file(source, lambda name: read_file(folder / name))


def refusal(source, folder=DOCS):
    with pytest.raises(BadInput) as caught:
        read(source, folder)
    return str(caught.value)


def example(ruleset):
    return read((DOCS / "examples" / f"{ruleset}.yaml").read_bytes())


@pytest.mark.parametrize("ruleset", ["century", "spirits"])
def test_each_example_can_be_dealt(club, ruleset):
    game_id = create_game(club.world, club.master_id, example(ruleset))

    with club.world.look(game_id) as tx:
        assert (tx.game.ruleset, len(tx.state.cards)) == (ruleset, 11)


def test_every_part_of_a_file_reaches_the_plan():
    century, spirits = example("century"), example("spirits")

    assert century.players[0] == Player("Хюррем", "hurrem@example.org", ("Роксолана",), "Маша")
    assert century.settings["house_rules"]["vote_changes"] == 2
    assert (century.calendar.days_off, century.options.greeting) == (("sun",), "Вести из дворца.")
    assert spirits.players[0].card == Card("dark", "leader")
    assert spirits.settings["professions"]["archer"]["amount"] == 35
    assert (spirits.calendar.deadline, spirits.calendar.night) == (time(22), timedelta(hours=10))
    assert spirits.options.votes_in == ("private",)


def test_the_reference_names_every_key_and_its_example_is_a_game():
    page = (DOCS / "game-file.md").read_text(encoding="utf-8")
    of_rulesets = {key for rules in RULESETS.values() for key in rules.setting_keys}

    for key in (*OWN_KEYS, *of_rulesets, *Options.model_fields, *Calendar.model_fields):
        assert f"`{key}`" in page
    assert len(read(re.search(r"```yaml\n(.*?)```", page, re.DOTALL)[1]).players) == 5


@pytest.mark.parametrize(
    "players",
    [
        "\n  - {name: Юля, email: y@example.org}\n  - {name: Олег, email: }\n  - name: 7",
        "\n  Юля: {email: y@example.org}\n  Олег:\n  7: {}",
        "\n  Юля: Y@example.org\n  Олег: нет\n  7:",
        "\n  - Юля: y@example.org\n  - Олег\n  - 7",
        " [Юля <y@example.org>, Олег, 7]",
        " |\n  Юля, y@example.org\n  Олег\n  7",
        " roster.csv",
    ],
)
def test_players_may_be_written_in_any_of_the_ways(players, tmp_path):
    (tmp_path / "roster.csv").write_text("Имя;Почта\nЮля;y@example.org\nОлег;\n7;", encoding="cp1251")

    plan = read(f"{HEAD}players:{players}", tmp_path)

    assert plan.players == [Player("Юля", "y@example.org"), Player("Олег"), Player("7")]


def test_russian_words_stand_for_keys_and_switches():
    plan = read(
        "title: 2027\nrules: Великолепный век\nautopilot: да\nhouse_rules: {eliminated_act: Да}\n"
        "votes_in: talk, private\ngreeting:\ncalendar: {deadline: , day: 36 ч, night: }\n"
        "players: [{name: Юля, side: Мафия, role: визирь}, Олег, Инна]"
    )

    assert (plan.title, plan.ruleset, plan.players[0].card) == ("2027", "century", Card("mafia", "vizier"))
    assert plan.options == Options(autopilot=True, votes_in=("talk", "private"))
    assert plan.settings["house_rules"]["eliminated_act"] is True
    assert plan.calendar == Calendar(deadline=None, day="36h")


@pytest.mark.parametrize(
    ("card", "meant"),
    [
        ("side: мирный житель, role: Гипнотизер", Card("town", "hypnotist")),
        ("side: Мирная", Card("town")),
        ("role: мирный житель", Card("town")),
    ],
)
def test_a_card_is_named_as_people_name_it(card, meant):
    plan = read(f"{HEAD}players: [{{name: Юля, {card}}}, Олег, Инна, Паша]")

    assert plan.players[0].card == meant


def test_roles_and_sides_may_be_keys_in_russian():
    plan = read(GAME + "role_names: {визирь: Комиссар}\ntable: {Мирные: 3, мафия: 1}")

    assert (plan.options.role_names, plan.settings["table"]) == (
        {"vizier": "Комиссар"},
        {"town": 3, "mafia": 1},
    )


@pytest.mark.parametrize(
    "source",
    [
        HEAD + "players: [{name: Юля, side: город}, Олег, Инна]",
        HEAD + "players: [{name: Юля, side: мафия, role: король}, Олег, Инна]",
        GAME + "table: {город: 3, мафия: 1}",
        GAME + "role_names: {король: Паша}",
    ],
)
def test_a_fault_lists_russian_names_and_no_keys(source):
    assert not re.search("town|mafia|vizier", refusal(source))


def test_the_file_may_say_which_column_of_its_roster_is_the_name():
    source = HEAD + "players: |\n  Имя;Ник\n  Маша;Юля\n  Пётр;Олег\n  Оля;Инна\n"

    assert "в каком столбце имена" in refusal(source)
    assert read(source + "roster_columns: [заметка, имя]").players[0] == Player("Юля", note="Маша")


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (GAME + "autopilo: true", "Строка 4, autopilo: такого ключа здесь не бывает. Может быть, autopilot?"),
        (GAME + "autopilot: иногда", "Строка 4, autopilot: здесь нужно true (да) или false (нет)."),
        (
            GAME + "timezone: UTC",
            "Строка 4, timezone: этот ключ должен стоять с отступом внутри раздела calendar",
        ),
        (GAME + "professions: {}", "Строка 4, professions: такого ключа здесь не бывает"),
        (
            GAME + "calendar:\n  nigth: 2h",
            "Строка 5, calendar → nigth: такого ключа здесь не бывает. Может быть, night?",
        ),
        (GAME + "calendar:\n  night: 2", "Строка 5, calendar → night: не понимаю длительность «2»"),
        (GAME + "calendar:\n  day: 36h", "Строка 4, calendar: если день кончается в один и тот же час"),
        (GAME + "calendar: завтра", "Строка 4, calendar: здесь нужны пары"),
        (GAME + "house_rules:\n  vote_change: 1", "Может быть, vote_changes?"),
        (
            GAME + "votes_in: [thread]",
            "votes_in → №1: значение «thread» не подходит. Допустимо: talk, votes, private.",
        ),
        (GAME + "role_names: {Визир: Паша}", "Может быть, Визирь?"),
        (
            GAME + "table: {town: 9, mafia: 2}",
            "Строка 4, table: мест за столом — 11, а игроков в составе — 4",
        ),
        (
            GAME.replace("century", "centry"),
            "Строка 2, rules: правил «centry» нет. Есть такие: ",
        ),
        (GAME.replace("title: Осень\n", ""), "Ключ title: нужно название игры"),
        (GAME.replace("Паша", "юля"), "Строка 3, players → №4: «юля» уже есть у игрока №1"),
        (HEAD, "Ключ players: нужен список игроков"),
        (HEAD + "players: [Юля, Олег]", "Строка 3, players: игроков слишком мало"),
        (
            HEAD + "players:\n- Юля\n- name: Олег\n  mail: o@example.org",
            "Строка 6, players → №2 → mail: такого ключа здесь не бывает. Может быть, email?",
        ),
        (HEAD + "players:\n  Юля: yulia@", "Строка 4, players → Юля → email: «yulia@» не похоже на адрес"),
        (
            HEAD + "players:\n- Юля\n- Олег\n- name: Инна\n  side: town\n  role: king",
            "Строка 8, players → №3 → role: значение «king»",
        ),
        (HEAD + "players: nowhere.csv", "Строка 3, players: файл nowhere.csv. Такого файла нет."),
        (
            GAME.replace("century", "spirits") + "professions:\n  archer: {effect: damage}",
            "Строка 5, professions → archer → amount: это обязательный ключ",
        ),
        (GAME + "title: Зима", "Строка 4: ключ «title» повторяется"),
        (GAME + "greeting: Привет: всем", "Строка 4: двоеточие не на месте"),
        ("Юля, Олег", "Здесь нет описания игры"),
        (GAME + "#" * LARGEST_FILE, "слишком большой"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_fault_names_its_line_key_and_cause(source, message):
    assert message in refusal(source)


def test_faults_in_different_parts_are_named_at_once():
    message = refusal(GAME.replace("Паша", "'...'") + "autopilot: 7\ncalendar: {timezone: Марс}")

    assert re.findall(r"Строка (\d)", message) == ["3", "4", "5"]


KEYS = [*OWN_KEYS, "house_rules", "table", "name", "side", *Options.model_fields, *Calendar.model_fields]
JUNK = st.recursive(
    st.sampled_from([None, True, 0, -1, 2.5, "", "Юля", "town", "a@b.ru", "1h", "x.csv"]),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=3),
    max_leaves=6,
)


@given(st.sampled_from(KEYS), JUNK)
def test_any_value_under_any_key_gives_a_plan_or_a_message(key, value):
    try:
        assert read(yaml.safe_dump(yaml.safe_load(GAME) | {key: value})).players
    except BadInput as error:
        assert re.search("[а-я]", str(error))
