"""Every page is compared between games, or between players, that differ only in what is hidden."""

import re

from selectolax.lexbor import LexborHTMLParser

from service.play.master.players import set_note
from tests.support.club import TABLE, address_of

PUBLIC = ("", "/votes")
PRIVATE = ("/me", "/card")
# Катя and Паша keep their cards: she is the onlooker, and his side is announced.
SWAPPED = TABLE | {"Юля": TABLE["Дима"], "Дима": TABLE["Юля"], "Олег": TABLE["Лена"], "Лена": TABLE["Олег"]}


def without_ids(html):
    """What differs between any two games: slugs, tokens and marks."""
    return re.sub(r'(?<=/g/)\w+|(?<=as=)\w+|(?<=value=")[^"]{24,}|(?<=letter-)\w+|\d{10}', "*", html)


def test_these_tests_know_every_page(app):
    pages = {
        rule.rule.removeprefix("/g/<slug>")
        for rule in app.url_map.iter_rules()
        if rule.endpoint.startswith("players.") and "GET" in rule.methods
    }
    assert pages == {*PUBLIC, *PRIVATE, "/l/<link>", "/posts/<int:number>"}


def test_hidden_facts_change_nothing_that_a_spectator_or_a_townsman_sees(club, reader):
    busy, quiet = games = club.new_game(TABLE), club.new_game(SWAPPED)

    def compare():
        for name, paths in ((None, PUBLIC), ("Катя", PUBLIC + PRIVATE)):
            for path in paths:
                first, second = (without_ids(reader(game, name).get(path).text) for game in games)
                assert first == second

    for game in games:
        game.all_vote("Паша")
    compare()
    busy.close_phase()
    reader(busy, "Дима").whisper("Встречаемся у фонтана")
    reader(busy, "Дима").order("Дима стреляет в Олега")  # The armour takes it.
    reader(busy, "Юля").order("Шпионю за Леной или Димой")
    compare()
    reader(busy, "Юля").answer("За Леной")
    busy.close_phase()
    quiet.confirm()
    busy.finish_round()
    assert busy.phase == quiet.phase == ("day", 2, "open")
    compare()


def test_titles_navigation_and_addresses_are_the_same_for_every_role(night, reader):
    def outwardly(name):
        player, seen = reader(night, name), []
        for path in PUBLIC + PRIVATE:
            page = LexborHTMLParser(player.get(path).text)
            addresses = {
                without_ids(node.attributes.get("href") or node.attributes["action"])
                for node in page.css("a, form")
            }
            seen += [page.css_first("head").html, without_ids(page.css_first(".tabs").html), addresses]
        return [*seen, without_ids(LexborHTMLParser(player.get().text).css_first("main").html)]

    assert outwardly("Дима") == outwardly("Юля") == outwardly("Инна")


def test_writing_in_the_room_leads_to_the_same_address_as_an_order(night, reader):
    lawyer = reader(night, "Дима")
    addresses = {
        lawyer.client.send(lawyer.home + "/me", follow=False, form=form, text="Привет").location
        for form in ("talk", "order")
    }
    assert len(addresses) == 1


def test_no_page_holds_an_address_a_note_a_code_or_a_link(night, reader):
    night.do(lambda tx: set_note(tx, tx.seat("Лена"), "Мария Петровна"))
    night.finish_round()
    keys = night.see(lambda tx: [key for seat in tx.game.seats for key in (seat.code, seat.link)])
    secrets = [*keys, *map(address_of, TABLE), "Мария Петровна"]
    for name in (None, "Дима", "Юля", "Паша"):
        for path in PUBLIC + PRIVATE:
            response = reader(night, name).get(path)
            assert response.status_code == (403 if name is None and path in PRIVATE else 200)
            assert response.headers["Cache-Control"] == "no-store"
            assert [secret for secret in secrets if secret in response.text] == []
