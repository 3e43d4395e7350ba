"""A restored game goes on from its backup, and nobody hears anything twice."""

import shutil
from collections import Counter
from datetime import timedelta

import pytest

from service.play.master.timekeeping import close_early, pause, resume
from service.store.models import Base
from service.upkeep.backup import make_backup
from service.upkeep.folder import DataFolder
from service.upkeep.restore import restore
from service.upkeep.storage_errors import UpkeepError
from service.wiring import open_world
from tests.support.club import ACCOUNT, TABLE, address_of
from tests.support.postgres import Postgres


@pytest.fixture
def file(tmp_path):
    return tmp_path / "backup.zip"


def back_up(club, file, url=None):
    make_backup(DataFolder(club.world.data_dir, url), file, club.clock())


def bring_back(club, file, url=None, *, lose_the_folder=False):
    folder = club.world.data_dir
    club.world.close()
    if lose_the_folder:
        shutil.rmtree(folder)
    restored = restore(DataFolder(folder, url), file, club.clock())
    club.world = open_world(folder, club.clock, url)
    club.world.connections.open_inbox = club.world.connections.open_sender = lambda account: club.mail
    club.work()
    return restored


def repeated(club):
    return [
        key for key, copies in Counter(letter.message_id for letter in club.mail.sent).items() if copies > 1
    ]


def mornings(letters):
    return [letter for letter in letters if "итоги" in letter.subject.lower()]


def all_rows(world):
    with world.db.read() as session:
        return {
            table.name: session.execute(table.select().order_by(*table.primary_key)).all()
            for table in Base.metadata.sorted_tables
            if table.name != "claims"
        }


def play_a_night_after_the_backup(club, forum, file):
    game = forum.host()
    forum.all_vote(game, "Паша")
    game.close_phase()
    back_up(club, file)
    game.reply("Юля", "Шпионю за Димой")
    game.reply("Дима", "Дима стреляет в Катю")
    game.finish_round()
    return game


def settle_again(game):
    game.do(close_early)
    game.finish_round()
    game.club.at(game.club.clock() + timedelta(minutes=1))


def test_a_game_in_which_nothing_has_happened_since_goes_on_unpaused(club, game, file):
    back_up(club, file)
    club.at("15:00")
    sent = len(club.mail.sent)
    assert bring_back(club, file).paused == []
    assert (len(club.mail.sent), club.alarms()) == (sent, {})


def test_letters_that_were_waiting_in_the_backup_and_have_left_since_do_not_leave_again(club, game, file):
    with club.world.change(game.id) as tx:
        pause(tx)
    back_up(club, file)
    club.work()
    sent, posts = len(club.mail.sent), game.posts
    bring_back(club, file)
    assert len(club.mail.sent) == sent
    assert game.posts == posts  # The board went back with the rest, and has got its post anew.


def test_orders_mailed_after_the_backup_are_read_again_and_not_answered_again(club, night, file):
    back_up(club, file)
    night.reply("Юля", "Шпионю за Димой")
    letters = night.letters("Юля")
    assert bring_back(club, file).paused == ["Осенняя игра"]
    assert "из резервной копии" in club.alarms()["stopped"]
    assert ["Юля", "spy", "Дима"] in night.standing
    assert night.letters("Юля") == letters

    bring_back(club, file)
    assert night.letters("Юля") == letters


def test_a_morning_that_comes_out_the_same_is_neither_mailed_nor_posted_again(club, forum, file):
    game = play_a_night_after_the_backup(club, forum, file)
    told = mornings(club.mail.sent)
    assert len(told) == len(TABLE)
    bring_back(club, file)
    settle_again(game)
    assert game.phase == ("day", 2, "open")
    assert game.see(lambda tx: tx.phase.announced_at)
    assert (mornings(club.mail.sent), repeated(club)) == (told, [])
    assert max(Counter(forum.ours).values()) == 1


def test_players_learn_the_new_deadline_of_a_morning_that_is_not_sent_again(club, forum, file):
    game = play_a_night_after_the_backup(club, forum, file)
    first_deadline = game.deadline
    club.at(club.clock() + timedelta(hours=20))
    bring_back(club, file)
    settle_again(game)
    assert game.deadline > first_deadline
    assert game.see(lambda tx: tx.when(tx.phase.deadline)) in game.last_letter("Олег")


def test_a_morning_that_comes_out_differently_is_told_under_new_message_ids(club, forum, file):
    game = play_a_night_after_the_backup(club, forum, file)
    sent, posts = len(club.mail.sent), len(forum.ours)
    bring_back(club, file)
    game.do(resume)
    game.reply("Дима", "Дима стреляет в Инну")
    game.finish_round()
    assert set(TABLE) - set(game.alive) == {"Паша", "Инна"}
    assert address_of("Инна") in {letter.to for letter in mornings(club.mail.sent[sent:])}
    assert any("Инна" in post for post in forum.ours[posts:])
    assert repeated(club) == []


def test_with_the_old_data_lost_the_forum_gets_no_second_post_and_letters_keep_their_ids(club, forum, file):
    game = play_a_night_after_the_backup(club, forum, file)
    told = {letter.message_id for letter in mornings(club.mail.sent)}
    restored = bring_back(club, file, lose_the_folder=True)
    assert (restored.paused, restored.kept) == (["Осенняя игра"], None)
    settle_again(game)
    assert game.phase == ("day", 2, "open")
    assert {letter.message_id for letter in mornings(club.mail.sent)} == told
    assert max(Counter(forum.ours).values()) == 1


def test_a_fresh_backup_moves_to_another_server_unpaused_with_its_passwords(club, game, file):
    back_up(club, file)
    assert bring_back(club, file, lose_the_folder=True).paused == []
    with club.world.look(game.id) as tx:
        assert club.world.connections.account(tx.game.master.mailbox) == ACCOUNT


def test_what_was_replaced_can_be_restored_in_its_turn(club, night, file):
    back_up(club, file)
    night.finish_round()
    kept = bring_back(club, file).kept
    assert night.phase == ("night", 1, "open")
    bring_back(club, kept)
    assert night.phase == ("day", 2, "open")


def test_games_move_from_sqlite_to_postgres_and_back_whole(club, night, file, tmp_path):
    night.reply("Юля", "Шпионю за Димой")
    back_up(club, file)
    bring_back(club, file)
    rows = all_rows(club.world)
    with Postgres() as postgres:
        url = postgres.empty_database()
        bring_back(club, file, url, lose_the_folder=True)
        assert all_rows(club.world) == rows

        back_up(club, file, url)
        night.finish_round()  # New rows get ids after the old ones.
        with pytest.raises(UpkeepError, match="сейчас работает"):
            restore(DataFolder(tmp_path / "another machine", url), file, club.clock())
        assert bring_back(club, file, url).kept.is_file()
        assert night.phase == ("night", 1, "open")
        club.world.close()
    bring_back(club, file, lose_the_folder=True)
    assert all_rows(club.world)["messages"][: len(rows["messages"])] == rows["messages"]
    assert repeated(club) == []
