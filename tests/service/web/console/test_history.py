import pytest
from sqlalchemy import event, insert

from engine.orders import REMOVE, Act
from service.play.intake.pages import write_in_room
from service.play.master.intervene import intervene
from service.store.models import Channel, Message, Reason, Status


def store_old_messages(game, numbers):
    """Talk, orders that he has confirmed and strangers' letters, in turn."""
    now, seated = game.club.clock(), {"game_id": game.id, "seat_id": 1, "phase_id": 1, "source": "thread-1"}
    kinds = [
        {**seated, "status": Status.IGNORED, "reason": Reason.TALK},
        {**seated, "status": Status.CONFIRMED, "reason": None},
        {**dict.fromkeys(seated), "source": "mailbox-1", "status": Status.IGNORED, "reason": Reason.STRANGER},
    ]
    common = {"channel": Channel.MAIL, "stamp": now, "seen_at": now}
    rows = [
        {**kinds[number % 3], **common, "key": f"old-{number}", "text": str(number)} for number in numbers
    ]
    with game.club.world.db.write() as session:
        session.execute(insert(Message), rows)


@pytest.fixture
def steps_for(club, master):
    """How many steps SQLite takes for a page: a measure of work that no clock disturbs."""
    if not club.world.db.sqlite:
        pytest.skip("counts SQLite's own steps")
    steps = []

    @event.listens_for(club.world.db.engine, "checkout")
    def count(connection, *_):
        connection.set_progress_handler(lambda: steps.append(1), 10)

    def steps_for(path):
        steps.clear()
        assert master.get(path).status_code == 200
        return len(steps)

    return steps_for


def test_every_phase_keeps_its_account_and_the_masters_acts_are_logged(console, night):
    night.reply("Юля", "Шпионю за Димой")
    night.finish_round()
    night.do(intervene, Act(REMOVE, "Олег"))
    screen = console(night, "/history")
    assert [text.partition(" итоги")[0] for text in screen.texts(".card > summary")] == [
        "День 2 решения ведущего",
        "Ночь 1",
    ]
    assert any("Адвокат" in text for text in screen.texts("dd"))
    assert (
        "master Решение ведущего: Вывести из игры: Олег" in console(night, "/history/log").texts("main li")[0]
    )


def test_the_master_reads_the_teams_room(console, game):
    game.do(lambda tx: write_in_room(tx, tx.seat("Дима"), "Сидим тихо"))
    assert "Комната" in console(game, "/history").texts("main .tabs a")
    assert console(game, "/history/room").texts(".said") == ["Сидим тихо"]


def test_paging_shows_each_message_once_and_keeps_the_filter(console, game):
    store_old_messages(game, range(100))
    path, shown = "/history/messages?seat=1&talk=on", []
    while path:
        screen = console(game, path)
        shown += map(int, screen.texts(".said"))
        older = screen.html.css_first(".pager [href*=before]")
        path = older and older.attributes["href"].removeprefix(f"/games/{game.id}")
    assert shown == [number for number in reversed(range(100)) if number % 3 != 2]


def test_pages_cost_the_same_however_many_messages_are_stored(night, steps_for):
    pages = ("", "/preview", "/players", "/players/1", "/history", "/history/messages")
    filters = ("/history/messages?talk=on", "/history/messages?seat=2", "/history/messages?before=200")
    paths = ["/", *(f"/games/{night.id}{page}" for page in (*pages, *filters))]
    store_old_messages(night, range(300))
    few = {path: steps_for(path) for path in paths}
    store_old_messages(night, range(300, 6000))
    assert [path for path in paths if steps_for(path) > 1.2 * few[path]] == []
