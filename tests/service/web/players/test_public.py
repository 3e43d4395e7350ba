import pytest

from engine.orders import REMOVE, Act
from engine.state import Card
from service.forums.ports import ThreadAddress
from service.play.master.intervene import end_game, intervene
from service.play.master.players import set_note
from service.play.master.take_back import take_back
from service.play.setup.threads import attach_thread
from service.store.models import Purpose
from service.web.players.post_markup import passages
from tests.support.browser import words

SPIRITS = {
    "Мрак": Card("dark", "leader"),
    "Заря": Card("light", "leader"),
    "Олег": Card("dark", "warrior", ("swordsman",)),
    "Паша": Card("dark", "warrior", ("healer",)),
    "Юля": Card("light", "warrior", ("healer",)),
}


def texts(nodes):
    return [" ".join(node.text().split()) for node in nodes]


def test_a_post_is_shown_and_its_vote_counted_with_a_link(club, game, reader):
    assert "Голосую против Паши" in words(reader(game, "Юля").post("Голосую против **Паши**"))
    club.work()
    spectator = reader(game)
    assert texts(spectator.select("", ".count li")) == ["Паша 1 Юля"]
    assert "День 1, крайний срок: понедельник, 10 марта, 21:00" in spectator.read()
    (link,) = spectator.select("/votes", "table a")
    place, _, anchor = spectator.client.get(link.attributes["href"]).location.partition("#")
    assert texts(spectator.select(place.removeprefix(spectator.home), f"#{anchor} p b")) == ["Паши"]


def test_the_thread_is_paged_and_a_post_leads_to_its_page(game, reader, monkeypatch):
    monkeypatch.setattr("service.web.players.public.POSTS_A_PAGE", 2)
    for number in range(4):
        game.post("Юля", f"Реплика {number}", work=False)
    spectator = reader(game)
    assert (
        texts(spectator.select("", ".post p"))
        == texts(spectator.select("?page=99", ".post p"))
        == ["Реплика 3"]
    )
    assert "началась" in spectator.read("?page=-1")
    assert spectator.get("/posts/3").location.endswith("?page=2#post-3")
    assert spectator.get(f"/posts/{10**30}").status_code == 404


def test_a_players_html_stays_text(game, reader):
    attack = '<script>alert(1)</script> **<img src=x onerror="y">** [quote=<i>]<a href="z">q</a>[/quote]'
    lawyer = reader(game, "Дима")
    for send in (lawyer.post, lawyer.whisper, lawyer.order):
        send(attack)
    for path in ("", "/me"):
        assert lawyer.select(path, ".post :is(script, img, i, a[href=z])") == []
        assert "<script>alert(1)</script>" in lawyer.read(path)


@pytest.mark.parametrize(
    ("typed", "shown"),
    [
        ("за **Пашу** [S]Юлю[/s]", "за <b>Пашу</b> <s>Юлю</s>"),
        ("~~за [b]Пашу[/b]~~", "<s>за </s><s><b>Пашу</b></s>"),
        ("2 ** 3 [/b] [s]", "2 ** 3 [/b] [s]"),
        ("> за Пашу\n> да\nнет", "<q>за Пашу\nда</q>нет"),
        ("[quote=Паша][quote]а[/quote]б[/quote]в", "<q>а\nб</q>в"),
        ("[quote]за Пашу[/quote", "[quote]за Пашу[/quote"),
    ],
)
def test_quotes_bold_and_struck_words_are_told_apart(typed, shown):
    def tag(name, on, text):
        return f"<{name}>{text}</{name}>" if on else text

    def line(passage):
        return "".join(
            tag("s", "struck" in part.styles, tag("b", "bold" in part.styles, part.text))
            for part in passage.fragments
        )

    assert "".join(tag("q", passage.quoted, line(passage)) for passage in passages(typed)) == shown


def test_a_refused_post_is_explained_and_kept_in_the_form(game, reader):
    response = reader(game, "Юля").post("я" * 20_001)
    assert response.status_code == 422
    assert 'role="alert"' in response.text
    assert "я" * 20_001 in response.text


def test_spectators_and_the_dead_cannot_post(night, reader):
    night.finish_round()
    for silent, status in ((reader(night), 403), (reader(night, "Паша"), 422)):
        assert silent.select("", "textarea") == []
        assert silent.post("Это всё Дима").status_code == status
    assert "Это всё Дима" not in reader(night).read()


def test_an_outside_thread_is_linked_in_place_of_the_form(club, game, reader):
    url = "https://forum.example.org/t/1"
    with club.world.change(game.id) as tx:
        attach_thread(tx, club.world.vault, Purpose.TALK, ThreadAddress(url))
    spy = reader(game, "Юля")
    assert spy.select("", "textarea") == []
    assert texts(spy.select("", f'a[href="{url}"]')) == ["Открыть тему"]


def test_of_the_dead_only_what_was_announced_is_shown(club, night, reader):
    night.finish_round()
    assert texts(reader(night).select("", ".gone li")) == ["Паша мирные ночь 1"]
    spirits = club.new_game(
        SPIRITS, ruleset="spirits", title="Лес", table={"dark": 3, "light": 2, "keepers": 0}
    )
    spirits.do(intervene, Act(REMOVE, "Олег"))
    assert texts(reader(spirits).select("", ".gone li")) == ["Олег ночь 0"]
    assert texts(reader(spirits).select("", ".chips li"))[1:3] == ["2. Заря · светлые", "4. Паша"]


@pytest.mark.parametrize("reveal", [True, False])
def test_the_chronicle_explains_the_game_and_names_people_only_if_allowed(club, reader, reveal):
    game = club.new_game(options={"reveal_clones": reveal})
    game.do(lambda tx: set_note(tx, tx.seat("Дима"), "Пётр Иванович"))
    game.all_vote("Паша", but=["Катя"])
    game.close_phase()
    game.reply("Дима", "Дима стреляет в Олега")
    game.finish_round()
    game.do(end_game)

    spectator = reader(game)
    told = spectator.read()
    assert "мафия, Адвокат" in told
    assert "стреляет Дима, цель — Олег" in told
    assert ("Пётр Иванович" in told) == reveal
    assert len(spectator.select("", "svg path")) == 6
    assert texts(spectator.select("", "svg .votes")) == ["5", "1"]
    assert "началась" in spectator.read("?page=1")

    game.do(take_back)
    assert spectator.select("", ".cast, .account") == []


def test_readers_of_the_board_see_the_deadline_but_not_the_mark(stranger, game):
    page = words(stranger.get(game.see(lambda tx: f"/g/{tx.game.slug}")))
    assert "Ночник, №" in game.posts[0]
    assert "Ночник, №" not in page
    assert "крайний срок" in page
