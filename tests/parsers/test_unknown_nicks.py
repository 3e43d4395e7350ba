"""Players call each other by names that the roster lacks. Such an order is never read as another one."""

import pytest

from tests.parsers.table import by_mail, in_thread, read

ORDERS = {
    "a vote": (in_thread(), "Голосую за {}а"),
    "a corrected vote": (in_thread(), "Голосую за Олега. Хотя нет, голосую за {}а"),
    "a moved vote": (in_thread(), "Голос с Олега снимаю и отдаю {}у"),
    "a correction": (by_mail("guard"), "Охраняю Олега, вернее {}а"),
    "an apology": (by_mail("guard"), "Охраняю {}а. Дима, прости"),
    "beside himself": (by_mail("concubine"), "Приглашаю к себе {}а"),
    "an optional target": (by_mail("poisoner"), "Даю противоядие {}у"),
    "a word that also withdraws": (by_mail("judge", "mafia"), "Мы решили убрать {}а"),
    "a second order": (by_mail("concubine", "mafia"), "Паша стреляет в Лену. Блокирую {}а"),
    "one of two names": (by_mail("hypnotist"), "Голос {}а перевожу на Олега"),
}


@pytest.mark.parametrize("nick", ["Хрюндик", "хрюндик", "молчун"])
@pytest.mark.parametrize("kind", ORDERS)
def test_an_order_for_an_unknown_nick_is_asked_about(kind, nick):
    context, text = ORDERS[kind]
    assert read(text.format(nick), context).status == "unsure"


@pytest.mark.parametrize("text", ["Голосую за нашего героя Олега", "Голосую против молчуна: Олег"])
def test_a_noun_before_a_name_is_its_title(text):
    reading = read(text, in_thread())
    assert [order.args for order in reading.orders] == [("Олег",)]
    assert "unknown_name" not in reading.trace.vetoes


@pytest.mark.parametrize("text", ["Приветики", "Ыыы"])
def test_a_lone_unknown_word_is_talk(text):
    assert read(text, in_thread()).status == "none"
