from service.play.master.players import replace_player
from service.play.setup.start import send_cards
from service.store.models import Installation
from tests.support.browser import words


def link_of(game, name):
    return game.see(lambda tx: f"/l/{tx.seat(name).link}")


def cookies_of(client):
    return [cookie for cookie in client._cookies.values() if cookie.key.startswith("seat")]


def everything_stored(club):
    with club.world.db.engine.connect() as connection:
        return list(connection.connection.iterdump())


def test_a_link_becomes_a_guarded_cookie_and_a_tokenless_address(game, stranger):
    response = stranger.get(link_of(game, "Юля"))
    home = game.see(lambda tx: f"/g/{tx.game.slug}")
    assert response.location.startswith(f"{home}/me?as=")
    assert link_of(game, "Юля")[3:] not in str(response.headers)
    assert {"HttpOnly", "SameSite=Lax", f"Path={home}"} <= set(response.headers["Set-Cookie"].split("; "))
    assert link_of(game, "Юля")[3:] not in stranger.get(response.location).text


def test_the_cookie_is_secure_behind_https(club, game, stranger):
    with club.world.db.write() as session:
        session.get_one(Installation, 1).public_url = "https://mafia.example.org"
    assert "Secure" in stranger.get(link_of(game, "Юля")).headers["Set-Cookie"]


def test_a_link_preview_changes_nothing(club, game, stranger):
    before = everything_stored(club)
    assert stranger.get(link_of(game, "Юля"), follow_redirects=True).status_code == 200
    assert stranger.head(link_of(game, "Юля"), follow_redirects=True).status_code == 200
    assert everything_stored(club) == before


def test_opening_the_card_tells_the_master_that_it_arrived(club, reader):
    game = club.new_game(start=False)
    game.do(send_cards)
    spy = reader(game, "Юля")
    assert "Шпион" not in spy.read("/me")
    assert game.see(lambda tx: tx.seat("Юля").heard_at) is None
    assert "Шпион" in spy.read("/card")
    assert game.see(lambda tx: tx.seat("Юля").heard_at) == club.clock()


def test_a_draft_and_an_unknown_game_do_not_exist(club, reader, stranger):
    draft = club.new_game(start=False)
    early = reader(draft, "Юля")
    assert {early.get(path).status_code for path in ("", "/votes", "/me", "/card", "/posts/1")} == {404}
    assert {stranger.get(path).status_code for path in (early.link, "/l/guess", "/g/guess", "/g/%00")} == {
        404
    }


def test_a_replaced_players_link_and_cookie_are_dead(game, reader):
    old = reader(game, "Дима")
    game.do(lambda tx: replace_player(tx, tx.seat("Дима"), "new@example.com"))
    dead = old.client.get(old.link)
    assert (dead.status_code, "попросите у ведущего новую" in dead.text) == (404, True)
    refused = [old.get("/me"), old.get("/card"), old.post("Привет"), old.order("Юля"), old.whisper("Привет")]
    assert {response.status_code for response in refused} == {403}
    assert "Адвокат" in reader(game, "Дима").read("/card")


def test_one_browser_holds_seats_in_two_games_and_leaves_them_one_by_one(club, game, reader, stranger):
    here, there = reader(game, "Юля", stranger), reader(club.new_game(title="Другая"), "Дима", stranger)
    assert "Шпион" in here.read("/card")
    assert "Адвокат" in there.read("/card")
    assert "как зритель" in words(stranger.send(here.home + "/leave"))
    assert (here.get("/me").status_code, there.get("/me").status_code) == (403, 200)


def test_a_link_opens_nothing_in_another_game(club, game, reader, stranger):
    other = reader(club.new_game(title="Другая"), client=stranger)
    stranger.get(link_of(game, "Юля"))
    for cookie in cookies_of(stranger):
        stranger.set_cookie(cookie.key, cookie.value, path=other.home)
    assert other.get("/me").status_code == 403


def test_a_form_without_its_token_is_refused(game, reader):
    spy = reader(game, "Юля")
    assert spy.client.post(spy.home + "/me", data={"text": "Голосую за Пашу"}).status_code == 400
    assert game.standing == []


def test_each_tab_keeps_its_seat_when_two_links_are_opened_in_one_browser(night, reader, stranger):
    spy, lawyer = reader(night, "Юля", stranger), reader(night, "Дима", stranger)
    lawyer.whisper("Встречаемся у фонтана")

    for path in ("", "/votes", "/me", "/card"):
        nodes = spy.select(path, ":is(a[href^='/g/'], form, [data-live])")
        addresses = [node.attributes.get(name) for node in nodes for name in ("href", "action", "data-live")]
        assert all(f"as={spy.query['as']}" in address for address in filter(None, addresses))
    assert "у фонтана" not in spy.read("/me")
    spy.order("Шпионю за Леной")
    assert ["Юля", "spy", "Лена"] in night.standing
    assert stranger.send(spy.home, text="Кто я?").status_code == 403


def test_a_tab_whose_login_has_ended_does_not_become_the_next_players(night, reader, stranger):
    spy = reader(night, "Юля", stranger)
    stranger.send(spy.at("/leave"))
    reader(night, "Дима", stranger)

    assert (spy.get("/me").status_code, spy.post("Привет").status_code) == (403, 403)


def test_leaving_ends_every_login_of_the_browser_even_for_a_copy_of_its_cookies(game, reader, stranger):
    phone = reader(game, "Юля")
    spy, lawyer = reader(game, "Юля", stranger), reader(game, "Дима", stranger)
    copied = cookies_of(stranger)

    stranger.send(lawyer.at("/leave"))
    for cookie in copied:
        stranger.set_cookie(cookie.key, cookie.value, path=spy.home)

    assert [each.get("/me").status_code for each in (spy, lawyer, phone)] == [403, 403, 200]
    assert reader(game, "Юля", stranger).get("/me").status_code == 200


def test_a_newcomer_is_led_to_his_card_until_he_has_opened_it(game, reader):
    spy = reader(game, "Юля")
    spy.post("Всем привет")
    assert all(spy.select(path, ".welcome a[href*='/card']") for path in ("", "/me"))
    spy.get("/card")
    assert spy.select("/me", ".welcome") == reader(game).select("", ".welcome") == []
