"""Starting, counting, copying, downloading and deleting a master's rulebooks."""

import io

import pytest

from engine.rulebook.reading import read_rulebook
from service.gamefiles.rulebook_file import read_rulebook_file
from service.play.setup.masters import add_master
from tests.engine.small_rulebook import SMALL
from tests.service.web.setup.forms import refusals
from tests.support.browser import visitor, words


def test_a_rulebook_starts_from_a_ready_one_under_a_name_of_its_own(master):
    pages = [master.send("/rulebooks", **{"from": "century"}) for _ in range(2)]

    assert "Великолепный век (копия)" in pages[0].text
    assert "Великолепный век (копия 2)" in pages[1].text
    assert "мирные 7 · 70% мафия 3 · 30%" in words(pages[0])


def test_a_rulebook_started_from_nothing_says_what_it_lacks(master):
    assert "За победу борется меньше двух сторон" in words(master.send("/rulebooks"))


def test_the_table_and_the_sides_shares_follow_the_counts(editor):
    assert "За столом 11 игроков" in words(page := editor.send("/count", role="goon", step="more"))
    assert "мирные 8 · 73% мафия 3 · 27%" in words(page)
    assert "мирные 7 · 70% мафия 3 · 30%" in words(editor.send("/count", role="", step="fewer"))
    assert editor.book.roles["goon"].count == 3


def test_a_downloaded_file_reads_as_the_same_rulebook(editor):
    assert read_rulebook_file(editor.get("/download").data).book == editor.book


@pytest.mark.parametrize(
    ("content", "message"), [(b"", "Выберите файл"), (b"sides: {a: {}}\nroles:\n  b: {side: c}\n", "трока 3")]
)
def test_a_bad_file_is_refused_with_its_line(master, content, message):
    assert message in refusals(master.send("/rulebooks/upload", file=(io.BytesIO(content), "rules.yaml")))


def test_a_copy_changes_apart_and_outlives_its_original(editor, master):
    copy = editor.send("/copy").request.path
    master.send(f"{copy}/count", role="goon", step="more")
    assert editor.book.roles["goon"].count == 2

    editor.send("/delete")
    assert (editor.get().status_code, master.get(copy).status_code) == (404, 200)


def test_another_master_can_neither_see_nor_change_it(club, app, editor):
    with club.world.db.write() as session:
        add_master(session, "anna", "long enough")
    anna, before = visitor(app), editor.book
    anna.log_in("anna", "long enough")
    urls = app.url_map.bind("localhost")
    rules = [rule for rule in app.url_map.iter_rules() if "rulebook_id" in rule.arguments]

    assert len(rules) > 10
    for rule in rules:
        method = "POST" if "POST" in rule.methods else "GET"
        path = urls.build(rule.endpoint, {"rulebook_id": editor.id, "section": "roles", "key": "cop"}, method)
        assert (anna.send(path) if method == "POST" else anna.get(path)).status_code == 404, path
    assert "Проба" not in anna.get("/rulebooks").text
    assert editor.book == before


def test_an_uploaded_game_file_gives_its_rulebook(editor_of):
    editor = editor_of({"title": "Мафия 52", "rules": SMALL, "players": ["Аня"]})

    assert editor.book == read_rulebook(SMALL)


def test_a_fault_in_an_uploaded_game_files_rulebook_has_its_line(master):
    content = b"title: x\nrules:\n  sides: {a: {}}\n  roles:\n    b: {side: c}\n"

    assert "трока 5" in refusals(master.send("/rulebooks/upload", file=(io.BytesIO(content), "game.yaml")))


def test_a_teams_order_stands_above_its_roles(editor):
    assert "мафия Ход команды: выстрел Бандит" in words(editor.get())
