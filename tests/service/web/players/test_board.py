"""What a post shows of itself, and what is taken from it."""

import pytest

from service.web.request_stamps import ARRIVED_AT
from tests.support.browser import words

LONG_VOTE = "Он весь день молчит и прячется за спинами других, мне это не нравится.\nГолосую против Паши"


def marks(player):
    return [" ".join(mark.text().split()) for mark in player.select("", ".vote")]


def test_a_post_that_voted_is_marked_at_once_for_everyone_and_a_replaced_vote_says_so(club, game, reader):
    spy = reader(game, "Юля")
    assert "✓" in words(spy.post("Голосую против Паши"))
    club.at("08:01")
    spy.post("Олег, привет")
    spy.post("Голосую против Олега")

    first, second = marks(reader(game))
    assert ("Паш" in first, "позже изменено" in first) == (True, True)
    assert ("Олег" in second, "позже изменено" in second) == (True, False)


def test_only_its_author_sees_that_a_vote_was_late(night, reader):
    spy = reader(night, "Юля")
    assert "Опоздание" in words(spy.post("Голосую против Олега"))
    assert all("Опоздание" not in reader(night, name).read() for name in (None, "Дима"))


def test_a_question_about_a_post_is_answered_under_it(game, reader):
    spy = reader(game, "Юля")
    spy.post("Голосую против Паши или Олега")
    assert reader(game, "Дима").select("", ".question") == []

    form = next(form for form in spy.select("", "#post-2 .question form") if "Олег" in form.text())
    fields = {field.attributes["name"]: field.attributes["value"] for field in form.css("input")}
    page = spy.client.post(form.attributes["action"], data=fields, follow_redirects=True)

    assert (page.request.path, game.standing) == (spy.home, [["Юля", "vote", "Олег"]])
    assert (spy.select("", ".question"), len(marks(spy))) == ([], 1)


@pytest.mark.parametrize("button", [0, 1], ids=["reply", "quote"])
@pytest.mark.parametrize("said", ["Голосую против **Паши**", "Голосую против Паши [code] ~~ ``` [quote]"])
def test_reply_and_quote_cite_the_post_and_take_no_vote_from_it(game, reader, button, said):
    reader(game, "Олег").post(said)
    spy = reader(game, "Юля")
    link = spy.select("", "#post-2 footer a")[button]
    assert link.attributes["data-quote"] in words_of_form(spy, link.attributes["href"])

    spy.post(link.attributes["data-quote"] + "\n\nПочему?")
    assert [order for order in game.standing if order[0] == "Юля"] == []
    assert spy.select("", "#post-3 cite a")[0].text() == "Олег, №2"

    spy.post(link.attributes["data-quote"] + "\n\nГолосую против Димы")
    assert ["Юля", "vote", "Дима"] in game.standing


def words_of_form(player, address):
    return player.select(address.removeprefix(player.home).partition("#")[0], "textarea")[0].text()


@pytest.mark.parametrize(
    "pasted",
    [
        "О\nОлег\n10.03, 08:00:00 · №2\nГолосую против Паши\n✓ голос против: Паша\n↩ Ответить ❝ Цитировать",
        "Смотрите: Олег 10.03, 08:00:00 · №2\n\nГолосую против Паши и зачем он это?",
        "10.03, 08:00:00 · №2 Голосую против Паши",
        LONG_VOTE,
        f"{LONG_VOTE}\n\nСерьёзно?",
    ],
)
def test_a_pasted_post_is_drawn_as_a_quote_and_is_not_the_pasters_vote(game, reader, pasted):
    game.post("Олег", "Голосую против **Паши**")
    game.post("Инна", LONG_VOTE)
    spy = reader(game, "Юля")

    assert "показана как цитата" in words(spy.post(pasted))
    assert "против Паши" in spy.select("", "#post-4 blockquote")[0].text()
    assert ([order[0] for order in game.standing], game.held) == (["Инна", "Олег"], {})


@pytest.mark.parametrize(
    ("text", "candidate"),
    [
        ("Голосую против Паши", "Паша"),
        ("Олег 10.03, 08:00:00 · №2\nГолосую против Паши\n\nГолосую против Олега", "Олег"),
    ],
)
def test_the_same_short_vote_and_words_after_a_paste_are_his_own(game, reader, text, candidate):
    game.post("Олег", "Голосую против Паши")
    reader(game, "Юля").post(text)
    assert ["Юля", "vote", candidate] in game.standing


@pytest.mark.parametrize(
    ("typed", "selector", "shown"),
    [
        ("это *важно*, а 2*3*4 нет", "i", ["важно"]),
        ("***всё сразу*** и [I]так[/i]", "i", ["всё сразу", "так"]),
        ("||он **мафия**|| [spoiler=Тайна]и она[/spoiler]", ".spoiler", ["он мафия", "и она"]),
        ("(см. https://a.test/?a&b).", "a[href='https://a.test/?a&b']", ["https://a.test/?a&b"]),
        (
            "[тут](https://a.test/) [url=https://a.test/]там[/url]",
            "a[href='https://a.test/']",
            ["тут", "там"],
        ),
        ("[тут](javascript:x) [url=javascript:x]там[/url]", "a", []),
        ("[color=#f00]Паша[/color] [color=x onclick]Олег[/color]", "span", ["Паша"]),
    ],
)
def test_links_italics_spoilers_and_colours_are_drawn(game, reader, typed, selector, shown):
    game.post("Юля", typed, work=False)
    assert [node.text() for node in reader(game).select("", f"#post-2 .words {selector}")] == shown


def test_where_votes_must_be_in_a_colour_the_form_writes_it_and_such_a_name_is_a_vote(club, reader):
    game = club.new_game(options={"vote_colour": "red"})
    spy = reader(game, "Юля")
    assert "выделяйте красным" in spy.read()
    button = spy.select("", "button.in-red")[0].attributes

    assert "Не принято" in words(spy.post("Голосую против Олега"))
    spy.post(f"Всё-таки {button['data-open']}Паша{button['data-close']}")

    assert game.standing == [["Юля", "vote", "Паша"]]
    assert spy.select("", "#post-3 .in-red")[0].text() == "Паша"


@pytest.mark.parametrize("send", ["post", "order"])
def test_a_vote_is_timed_by_its_arrival_however_long_it_waited(club, game, reader, send):
    spy = reader(game, "Юля")
    spy.client.environ_base[ARRIVED_AT] = club.moment("20:59:57")
    club.at("21:00:07", work=False)

    getattr(spy, send)("Голосую против Паши")

    assert game.standing == [["Юля", "vote", "Паша"]]
