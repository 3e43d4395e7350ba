import textwrap

import pytest

from engine.state import Card
from service.gamefiles.export import game_file_text
from service.gamefiles.faults import BadInput
from service.gamefiles.game_file import read_game_file
from service.gamefiles.rulebook_file import read_rulebook_file
from service.gamefiles.text import read_file
from service.play.setup.create import create_game
from tests.service.cli.test_game import nochnik

BOOK = """\
name: Посёлок
sides:
  town: {name: мирные}
  mafia: {name: мафия, wins: parity, abilities: [hit]}
roles:
  citizen: {name: Мирный житель, side: town, count: rest}
  doctor: {name: Знахарь, side: town, count: 1, abilities: [heal]}
  mafioso: {name: Мафиози, side: mafia, count: 1}
abilities:
  hit: {name: выстрел, do: kill}
  heal: {name: отвар, do: protect}
"""
GAME = (
    "title: Осень\nplayers: [{name: Юля, role: знахарь}, Олег, Инна, Паша]\nhouse_rules: {vote_changes: 1}\n"
)


def inline(book=BOOK):
    return f"{GAME}rules:\n{textwrap.indent(book, '  ')}"


def refusal(read, *arguments):
    with pytest.raises(BadInput) as caught:
        read(*arguments)
    return str(caught.value)


def test_a_rulebook_in_the_file_and_one_beside_it_give_the_same_game(tmp_path):
    (tmp_path / "правила.yaml").write_text(BOOK, encoding="cp1251")

    plan = read_game_file(inline(), None)

    assert plan == read_game_file(GAME + "rules: правила.yaml", None, lambda name: read_file(tmp_path / name))
    assert (plan.players[0].card, plan.settings["house_rules"]["vote_changes"]) == (Card("town", "doctor"), 1)


def test_the_command_finds_a_rulebook_beside_the_game_file(tmp_path):
    (tmp_path / "book.yaml").write_text(BOOK)
    (tmp_path / "game.yaml").write_text(GAME + "rules: book.yaml")

    assert "по правилам «Посёлок»" in nochnik("game", "check", str(tmp_path / "game.yaml")).stdout


def test_an_uploaded_file_cannot_open_a_rulebook_on_the_server(tmp_path):
    (tmp_path / "book.yaml").write_text(BOOK)

    assert "впишите его содержимое" in refusal(read_game_file, f"{GAME}rules: {tmp_path}/book.yaml", None)


def test_each_fault_of_a_rulebook_has_its_line_wherever_the_rulebook_is():
    broken = BOOK.replace("count: 1}", "cuont: 1}").replace("protect", "cure")

    alone = refusal(read_rulebook_file, broken)
    assert "Строка 8, roles → mafioso → cuont: такого ключа здесь не бывает. Может быть, count?" in alone
    assert "Строка 11, abilities → heal → do" in alone
    assert "Строка 15, rules → abilities → heal → do" in refusal(read_game_file, inline(broken), None)
    beside = refusal(read_game_file, GAME + "rules: book.yaml", None, lambda name: broken.encode())
    assert "Строка 4, rules: файл book.yaml. Строка 11, abilities → heal → do" in beside


def test_a_game_of_ones_own_rules_is_exported_with_them(club):
    plan = read_game_file(inline(), None)
    with club.world.look(create_game(club.world, club.master_id, plan)) as tx:
        assert read_game_file(game_file_text(tx.game), None).settings == plan.settings
