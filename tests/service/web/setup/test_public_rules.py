import re

from service.play.delivery.envelope import without_mark
from service.play.setup.start import start_game
from tests.service.web.setup.forms import press, values
from tests.support.browser import words
from tests.support.club import TABLE

EDIT = "/games/1/settings/rules"


def rules_page(client, game):
    return words(client.get(f"/g/{game.see(lambda tx: tx.game.slug)}/rules"))


def test_the_opening_post_and_the_public_page_give_the_rules_and_the_calendar(club, stranger):
    game = club.new_game(calendar={"deadline": "22:00", "days_off": "вс"}, options={"rules_text": ""})

    for text in ("".join(game.posts), rules_page(stranger, game)):
        assert all(part in text for part in ("Шпион", "до 22:00 по московскому времени", "воскресенье"))


def test_the_rules_say_nothing_of_the_deal(club, stranger):
    tables = (TABLE, dict.fromkeys(TABLE))
    first, second = (club.new_game(cards, options={"rules_text": ""}) for cards in tables)

    assert rules_page(stranger, first) == rules_page(stranger, second)
    assert without_mark(first.posts[0]) == without_mark(second.posts[0])


def test_a_closed_line_up_gives_no_counts(club, stranger):
    shown, hidden = (club.new_game(options={"rules_text": "", "open_lineup": it}) for it in (True, False))

    assert "мафии — 2" in shown.posts[0]
    assert "— 2" not in hidden.posts[0] + rules_page(stranger, hidden)


def test_a_closed_line_up_reads_the_same_whatever_the_size_of_the_table(club, stranger):
    closed = {"rules_text": "", "open_lineup": False}
    tables = (dict.fromkeys(f"Игрок {n}" for n in range(size)) for size in (8, 14))
    small, large = (club.new_game(table, ruleset="classic", options=closed) for table in tables)

    assert rules_page(stranger, small) == rules_page(stranger, large)


def test_long_rules_go_out_whole_in_posts_that_a_forum_takes(club):
    items = [f"Пункт {number}: {'не флудить ' * 30}" for number in range(60)]
    game = club.new_game(options={"rules_text": "\n".join(f"- {item}" for item in items)})

    assert max(map(len, game.posts)) < 10_000
    assert re.findall(r"Пункт (\d+)", "".join(game.posts)) == [str(number) for number in range(60)]


def test_his_own_text_stays_text_and_the_times_still_follow_the_calendar(master, stranger, draft):
    press(master, EDIT, "Сохранить", {"text": "# Наше\n- <b>Не флудить</b> {{ 2 * 2 }}"})
    press(master, "/games/1/settings", "Сохранить настройки")
    press(master, "/games/1/settings", "Сохранить расписание", {"deadline": "20:00"})
    draft.do(start_game)

    assert "<b>Наше</b><br>— &lt;b&gt;Не флудить&lt;/b&gt; {{ 2 * 2 }}" in draft.posts[0]
    assert "до 20:00" in rules_page(stranger, draft)


def test_a_text_left_as_generated_goes_on_following_the_rules(club, master):
    draft = club.new_game(start=False, options={"rules_text": ""})
    shown = values(master.get(EDIT), "Сохранить")["text"][0]

    press(master, EDIT, "Сохранить", {"text": shown.replace("\n", "\r\n"), "open_lineup": None})

    assert draft.see(lambda tx: (tx.options.rules_text, tx.options.open_lineup)) == ("", False)
