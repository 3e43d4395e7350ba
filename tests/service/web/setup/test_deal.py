import pytest
from sqlalchemy import delete

from engine.state import Card
from service.play.setup.masters import add_cohost
from service.play.setup.own_rulebooks import add_rulebook
from service.play.setup.seats import change_address
from service.play.setup.start import send_cards
from service.rulebooks.ready import ready_rulebook
from service.store.models import Account, OwnRulebook
from tests.service.forums.pretend_messages import forum_messages
from tests.service.web.setup.forms import press, refusals, values
from tests.support.browser import words
from tests.support.club import TABLE, ClubGame

DEAL = "/games/1/deal"


def cards(game):
    return game.see(lambda tx: tx.state.cards)


def test_a_draft_shows_the_deal_and_can_be_redrawn_without_anyone_hearing_of_it(club, master, draft):
    assert "мафия, Адвокат" in words(master.get(DEAL))

    assert "не изменились" in words(press(master, DEAL, "Перераздать"))
    assert cards(draft) == TABLE

    press(master, DEAL + "/by-hand?clear", "Раздать")
    assert "заново по жребию" in words(press(master, DEAL, "Перераздать"))

    club.work()
    assert cards(draft) != TABLE
    assert not club.mail.sent


def test_cards_set_by_hand_stay_and_the_rest_are_drawn(master, draft):
    press(master, DEAL + "/by-hand?clear", "Раздать", {"card.1": "mafia/vizier", "card.2": "town/"})
    deals = [cards(draft)]
    for _ in range(3):
        page = press(master, DEAL, "Перераздать")
        deals.append(cards(draft))

    assert {(deal["Юля"], deal["Олег"]) for deal in deals} == {(Card("mafia", "vizier"), Card("town"))}
    assert any(deal != deals[0] for deal in deals)
    assert words(page).count("роль назначена") == 2
    offered = values(master.get(DEAL + "/by-hand"), "Раздать")
    assert (offered["card.1"], offered["card.3"]) == (["mafia/vizier"], [""])


def test_appointed_cards_outlive_a_change_of_roster_while_they_fit(master, draft):
    edit, save = "/games/1/edit", "Сохранить и раздать заново"

    page = press(master, edit, save, {"roster": "\n".join(TABLE).replace("Паша", "Пётр")})
    assert "кроме назначенных вами. Назначение снято: Паша." in words(page)
    assert all(cards(draft)[name] == card for name, card in TABLE.items() if name != "Паша")

    page = press(master, edit, save, {"roster": "Юля\nОлег\nДима\nЛена"})
    assert "Роли розданы заново. Назначение снято: Юля" in words(page)


def test_the_present_deal_can_be_the_starting_point(master, draft):
    press(master, DEAL + "/by-hand?keep", "Раздать", {"card.1": "town/guard"})

    assert cards(draft) == TABLE | {"Юля": Card("town", "guard")}


def test_a_profession_goes_only_to_a_role_that_has_one(club, master):
    game = club.new_game(dict.fromkeys(TABLE), ruleset="spirits", start=False)
    chosen = {
        "card.1": "dark/leader",
        "card.2": "dark/warrior",
        "profession.1": "scout",
        "profession.2": "scout",
    }

    press(master, DEAL + "/by-hand", "Раздать", chosen)

    assert (cards(game)["Юля"].professions, cards(game)["Олег"].professions) == ((), ("scout",))


def test_an_impossible_deal_is_refused_in_plain_words_and_the_choices_stay(master, draft):
    page = press(master, DEAL + "/by-hand", "Раздать", {f"card.{n}": "town/vizier" for n in range(1, 5)})

    assert "Роль «Визирь» назначена слишком многим" in refusals(page)
    assert values(page, "Раздать")["card.4"] == ["town/vizier"]
    assert cards(draft) == TABLE


def test_the_master_sees_who_has_answered_and_then_starts(club, master, draft):
    assert "/l/" not in master.get(DEAL).text
    press(master, DEAL, "Разослать карточки")
    club.work()
    draft.reply("Юля", "Роль получила")

    page = master.get(DEAL)
    assert "На связи 1 из 7" in words(page)
    assert words(page).count("ждём ответа") == 6
    assert draft.see(lambda tx: tx.seat("Олег").link) in page.text

    press(master, page, "Начать игру")
    assert draft.phase == ("day", 1, "open")


@pytest.mark.parametrize("act", ["redraw", "by-hand", "send"])
def test_once_the_cards_are_out_the_deal_stands(master, draft, act):
    draft.do(send_cards)

    assert "уже разосланы" in refusals(master.send(f"{DEAL}/{act}"))
    assert cards(draft) == TABLE


def test_a_mended_address_gets_the_card_and_the_old_link_dies(club, master, draft):
    draft.do(send_cards)
    old_link = draft.see(lambda tx: tx.seat("Юля").link)

    page = press(master, DEAL, "Сохранить", {"email": "right@example.com", "aliases": "Юлька, Юлёк"})

    club.work()
    assert len(club.letters_to("right@example.com")) == 1
    assert old_link not in page.text
    assert draft.see(lambda tx: tx.seat("Юля").aliases) == ["Юлька", "Юлёк"]


def test_a_card_sent_again_goes_to_the_address_just_typed_and_not_to_the_old_one(club, master, draft):
    draft.do(send_cards)

    press(master, DEAL, "Отправить карточку ещё раз", {"email": "right@example.com"})

    club.work()
    assert (len(club.letters_to("right@example.com")), len(draft.letters("Юля"))) == (1, 1)


def test_a_dealt_game_is_deleted_with_all_that_points_at_it_and_its_neighbour_is_whole(club, master, draft):
    other = club.new_game(title="Другая")
    draft.do(send_cards)
    draft.reply("Юля", "А что делает моя роль?")
    link = draft.see(lambda tx: tx.seat("Юля").link)

    press(master, DEAL, "Удалить игру")

    assert master.get(DEAL).status_code == master.get(f"/l/{link}").status_code == 404
    other.reply("Юля", "Голосую против Олега")
    assert other.standing == [["Юля", "vote", "Олег"]]
    assert "только прекратить" in refusals(master.send(f"/games/{other.id}/deal/discard"))


def test_a_dealt_game_is_renamed_and_a_reply_under_the_old_title_still_counts(master, game):
    card = game.letters("Юля")[0]

    press(master, f"/games/{game.id}/settings", "Переименовать", {"title": "Зимняя игра"})
    game.reply("Юля", "Голосую против Олега", to=card)

    assert (game.see(lambda tx: tx.game.title), game.standing) == ("Зимняя игра", [["Юля", "vote", "Олег"]])


def test_a_note_changes_without_troubling_the_player(club, master, draft):
    draft.do(send_cards)

    press(master, DEAL, "Сохранить", {"note": "<b>Маша</b>"})
    club.work()

    assert "<b>Маша</b>" in words(master.get(DEAL))
    assert len(draft.letters("Юля")) == 1
    press(master, DEAL, "Отправить карточку ещё раз")
    club.work()
    assert len(draft.letters("Юля")) == 2


def test_a_refused_seat_keeps_what_was_typed_and_changes_nothing(master, draft):
    page = press(master, DEAL, "Сохранить", {"email": "yulia@", "aliases": "Юлька"})

    assert values(page, "Сохранить")["email"] == ["yulia@"]
    assert draft.see(lambda tx: tx.seat("Юля").aliases) == []


def test_only_its_owner_discards_a_draft(master, anna, draft):
    draft.do(add_cohost, "anna")

    assert anna.send(DEAL + "/discard").status_code == 403
    press(master, DEAL, "Удалить игру")
    assert master.get(DEAL).status_code == 404


def test_no_set_up_page_of_a_game_opens_to_a_stranger_or_another_master(app, stranger, anna, draft):
    rules = [rule for rule in app.url_map.iter_rules() if rule.endpoint.startswith("setup.")]
    assert rules
    for rule in rules:
        path = rule.build(dict.fromkeys(rule.arguments, 1))[1]
        as_stranger, as_other = (
            client.get(path) if "GET" in rule.methods else client.send(path, follow=False)
            for client in (stranger, anna)
        )
        assert as_stranger.location.startswith("/login"), path
        assert "game_id" not in rule.arguments or as_other.status_code == 404, path


def test_without_a_mailbox_the_links_come_before_the_roles(club, master, draft):
    with club.world.db.write() as session:
        session.execute(delete(Account))
    press(master, DEAL, "Выдать карточки")

    page = words(master.get(DEAL))
    assert page.index("Личные ссылки") < page.index("мафия, Адвокат")
    assert "В письмах с ролями" not in page


def test_the_page_says_how_long_the_cards_will_take_by_forum_also_after_a_revision(club, master):
    draft = club.new_game(start=False)
    draft.do(lambda tx: [change_address(tx, seat, None) for seat in tx.game.seats])
    with forum_messages(club, "xenforo") as forum:
        for name in TABLE:
            forum.seat(draft, name)
        page = words(press(master, "/games/1/edit", "Сохранить и раздать заново"))

    assert "Личными сообщениями форума: 7." in page
    assert "займёт около 4 мин" in page


@pytest.fixture
def own(club):
    """The form's key for a rulebook of the master's own."""
    with club.world.db.write() as session:
        return f"own-{add_rulebook(session, club.master_id, ready_rulebook('city'), club.clock()).id}"


def test_a_game_by_his_own_rulebook_is_dealt_by_hand_and_keeps_it_when_the_rulebook_goes(club, master, own):
    listed = {
        "title": "Город",
        "players": "list",
        "roster": "\n".join([*TABLE, "Вера", "Глеб", "Марк", "Стас"]),
    }
    press(master, f"/games/new?rules={own}", "Создать игру", listed)
    with club.world.db.write() as session:
        session.execute(delete(OwnRulebook))

    press(master, DEAL + "/by-hand", "Раздать", {"card.1": "maniac/maniac"})
    page = press(master, "/games/1/edit", "Сохранить и раздать заново")

    assert cards(ClubGame(club, 1))["Юля"] == Card("maniac", "maniac")
    assert "Маньяк" in words(page)
    twice = press(master, DEAL + "/by-hand", "Раздать", {"card.2": "maniac/maniac"})
    assert "«Маньяк»" in refusals(twice)


def test_another_masters_rulebook_is_not_on_offer(anna, own):
    page = press(anna, f"/games/new?rules={own}", "Создать игру", {"title": "Чужая", "rules": own})

    assert ("больше нет" in refusals(page), "(мои правила)" in page.text) == (True, False)
