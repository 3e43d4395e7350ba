from selectolax.lexbor import LexborHTMLParser

from engine.orders import REMOVE, Act
from service.play.master.intervene import intervene
from service.store.models import Delivery, Letter
from tests.service.forums.pretend_messages import forum_messages
from tests.support.browser import words
from tests.support.club import address_of


def receipt(response):
    return LexborHTMLParser(response.text).css_first(".receipt").text()


def test_an_order_gets_its_receipt_at_once_and_then_stands(night, reader):
    spy = reader(night, "Юля")
    assert "обязателен, а его пока нет" in spy.read("/me")
    assert "Принято: «слежка: Дима»" in receipt(spy.order("Шпионю за Димой"))
    assert "Дима" in spy.select("/me", "#standing")[0].text()
    assert "обязателен, а его пока нет" not in spy.read("/me")


def test_an_empty_order_is_refused(night, reader):
    response = reader(night, "Юля").order("  ")
    assert response.status_code == 422
    assert 'role="alert"' in response.text


def test_an_answer_goes_to_the_question_that_it_was_typed_under(night, reader):
    lawyer = reader(night, "Дима")
    lawyer.order("Защищаю Лену или Катю")
    lawyer.order("Стреляем в Олега")
    assert len(lawyer.select("/me", ".question")) == 2
    assert "Принято" in receipt(lawyer.answer("Лену", question=0))
    assert ["Дима", "defend", "Лена"] in night.standing
    assert ["Стреляем в Олега" in question.text() for question in lawyer.select("/me", ".question")] == [True]


def test_letters_come_newest_first_and_dropped_ones_not_at_all(night, reader):
    spy = reader(night, "Юля")
    spy.order("Шпионю за Димой")
    spy.order("Шпионю за Леной")
    newest, older, *_ = spy.select("/me", ".letter")
    assert "Леной" in newest.text()
    assert "Димой" in older.text()
    with night.club.world.change(night.id) as tx:
        tx.session.query(Letter).filter(Letter.text.contains("слежка: Дима")).one().status = Delivery.DROPPED
    assert "Димой" not in spy.read("/me")


def test_questions_about_a_letter_that_may_be_for_another_game_stay_off_the_page(club, night, reader):
    other = club.new_game(title="Другая")
    club.deliver(address_of("Юля"), "Охраняю Олега, пароль фиалка")
    assert any("фиалка" in letter.text for letter in club.letters_to(address_of("Юля")))
    for game in (night, other):
        assert "фиалка" not in reader(game, "Юля").read("/me")


def test_the_room_is_for_the_living_members_alone(night, reader):
    lawyer, avenger, spy = (reader(night, name) for name in ("Дима", "Лена", "Юля"))
    lawyer.whisper("Встречаемся у фонтана")
    assert avenger.select("/me", "details[open]") == []
    assert "у фонтана" in avenger.read("/me")
    assert spy.whisper("Пустите").status_code == 422
    assert "Пустите" not in avenger.read("/me")
    for path in ("", "/votes", "/me", "/card"):
        assert "у фонтана" not in spy.get(path).text
    assert "у фонтана" not in lawyer.get().text

    night.do(intervene, Act(REMOVE, "Лена"))
    assert "у фонтана" not in avenger.read("/me")
    assert avenger.whisper("Я ещё тут").status_code == 422


def test_an_order_said_in_the_room_counts_only_after_a_yes(night, reader):
    lawyer = reader(night, "Дима")
    assert "Нужно уточнить" in words(lawyer.whisper("Лена стреляет в Олега"))
    assert ["Дима", "mafia_shot", "Лена", "Олег"] not in night.standing
    lawyer.answer(lawyer.select("/me", ".question [name=text]")[0].attributes["value"])
    assert ["Дима", "mafia_shot", "Лена", "Олег"] in night.standing


def test_a_receipt_is_no_longer_shown_as_current_once_its_phase_is_over(game, reader):
    spy = reader(game, "Юля")
    sent = "/me?" + spy.order("Голосую против Паши").request.query_string.decode()
    assert len(spy.select(sent, "#receipt .receipt, #letters > .letter:has(blockquote)")) == 2

    game.close_phase()

    assert spy.select(sent, "#receipt .receipt, #letters > .letter:has(blockquote)") == []
    assert "Голосую против Паши" in spy.select(sent, "#earlier-letters")[0].text()
    assert "Сейчас в силе" not in spy.select(sent, "#letters")[0].text()


def test_a_receipt_goes_when_a_partner_replaces_the_teams_order(night, reader):
    lawyer = reader(night, "Дима")
    sent = "/me?" + lawyer.order("Дима стреляет в Олега").request.query_string.decode()
    assert lawyer.select(sent, ".receipt")

    reader(night, "Лена").order("Лена стреляет в Инну")

    assert lawyer.select(sent, ".receipt") == []


def test_an_open_room_drops_no_message_and_a_long_one_is_paged(night, reader, monkeypatch):
    monkeypatch.setattr("service.web.players.room.LATEST", 2)
    monkeypatch.setattr("service.web.players.room.MOST_SHOWN", 4)
    lawyer, avenger = reader(night, "Дима"), reader(night, "Лена")

    def shown(address):
        page = LexborHTMLParser(avenger.client.get(address).text)
        links = {link.parent.id: link.attributes["href"] for link in page.css("#talk a")}
        return [said.text() for said in page.css("#talk p")], links

    for word in ("раз", "два", "три"):
        lawyer.whisper(word)
    refresh = avenger.select("/me", "#talk")[0].attributes["data-live"]
    for word in ("четыре", "пять", "шесть"):
        lawyer.whisper(word)

    said, links = shown(refresh)
    assert said == ["два", "три", "четыре", "пять"]
    assert shown(links["said-later"])[0] == ["шесть"]
    assert shown(links["said-earlier"])[0][0] == "раз"
    assert shown(avenger.at("/me"))[0] == ["пять", "шесть"]


def test_numbers_too_large_for_the_database_break_no_page(night, reader):
    query = "&".join(f"{name}={10**30}" for name in ("after", "skip", "from", "page", "quote"))
    assert {reader(night, "Дима").get(f"{path}?{query}").status_code for path in ("", "/me")} == {200}


def test_a_player_sees_his_channels_and_picks_where_to_be_written_to(club, game, reader, monkeypatch):
    monkeypatch.setattr("service.forums.forms.sleep", lambda seconds: None)
    with forum_messages(club) as forum:
        forum.seat(game, "Юля")
        spy, mailed = reader(game, "Юля"), len(game.letters("Юля"))
        assert "Куда вам писать: Личные сообщения форума" in spy.read("/me")

        mailbox = spy.select("/me", "#channels [name=account]")[0].attributes["value"]
        assert "Куда вам писать: Почта" in words(spy.client.send(spy.at("/me/channel"), account=mailbox))
        game.all_vote("Паша")
        game.close_phase()

        assert (len(game.letters("Юля")), forum.letters_to("Юля")[2:]) == (mailed + 1, [])
