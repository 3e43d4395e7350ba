"""The game's side of an outside forum, against a thread in memory."""

from dataclasses import replace
from datetime import timedelta

import pytest

from engine.orders import Order
from service.forums.ports import FetchedPosts, ForumError, ForumFault, ForumPost, ThreadAddress
from service.play.core.errors import PlayError
from service.play.delivery.posts import text_to_paste
from service.play.master import review
from service.play.master.take_back import take_back
from service.play.setup.start import start_game
from service.play.setup.threads import attach_thread, link_account
from service.store.models import Delivery, Message, Post, Purpose
from tests.support.club import TABLE

VOTE = ["Юля", "vote", "Паша"]


class FakeThread:
    """Its tail is the last two posts, so anything older changes unseen until it is read whole."""

    def __init__(self, club):
        self.club, self.posts, self.written = club, {}, 0
        self.precision, self.read_error, self.write_error = "second", None, None

    def say(self, author, body, markup="bbcode", *, work=True, **fields):
        self.written += 1
        stamp = self.club.clock().replace(microsecond=0)
        stamp = stamp.replace(second=0) if self.precision == "minute" else stamp
        url = f"https://forum.example/p/{self.written}"
        post = ForumPost(str(self.written), f"id-{author}", author, stamp, body, markup, url, self.precision)
        self.posts[post.id] = replace(post, **fields)
        if work:
            self.poll()
        return post.id

    def edit(self, post_id, body):
        self.posts[post_id] = replace(self.posts[post_id], body=body)

    def poll(self):
        self.club.at(self.club.clock() + timedelta(minutes=1))

    def read_tail(self, cursor):
        posts = self.read_since(None).posts
        unseen = sum(int(post.id) > cursor.get("last", 0) for post in posts)
        return FetchedPosts(posts[-max(unseen, 2) :], {"last": self.written})

    def read_since(self, moment):
        if self.read_error:
            raise self.read_error
        return FetchedPosts(tuple(self.posts.values()), {"last": self.written})

    def publish(self, html):
        error, self.write_error = self.write_error, None
        if error and error.fault != ForumFault.UNCLEAR_WRITE:
            raise error
        post_id = self.say("Ведущая", html, "html", work=False)
        if error:
            raise error
        return self.posts[post_id]

    def source(self, html):
        return html

    def close(self):
        pass

    @property
    def ours(self):
        return [post.body for post in self.posts.values() if post.author == "Ведущая"]


@pytest.fixture
def threads(club):
    threads = {purpose: FakeThread(club) for purpose in Purpose}
    club.world.connections.open_forum = lambda address: threads[address.url.rpartition("/")[2]]
    return threads


@pytest.fixture
def talk(threads):
    return threads[Purpose.TALK]


@pytest.fixture
def start(club, threads):
    def start(*purposes, **settings):
        game = club.new_game(start=False, **settings)
        for purpose in (Purpose.TALK, *purposes):
            game.do(
                attach_thread, club.world.vault, purpose, ThreadAddress(f"https://forum.example/{purpose}")
            )
        for name in TABLE:
            game.do(lambda tx, name=name: link_account(tx, tx.seat(name), f"id-{name}", name))
        game.do(start_game)
        return game

    return start


def bury(thread):
    for _ in range(3):
        thread.say("Олег", "Думаю")


def test_a_changed_vote_gets_a_private_receipt_and_a_first_one_does_not(start, talk):
    game = start()
    sent = len(game.letters("Юля"))
    talk.say("Юля", "Голосую за Олега")
    assert len(game.letters("Юля")) == sent
    talk.say("Юля", "Голосую за Пашу")
    assert "Принято: «голос: Паша»" in game.last_letter("Юля")


def test_the_count_links_each_vote_to_its_post_and_is_not_read_back_as_a_vote(start, talk):
    game = start()
    post_id = talk.say("Юля", "[b]Паша[/b]")
    talk.say("Ведущая", "Голосую за Олега — так пишется голос")
    game.close_phase()
    talk.poll()
    assert f'<a href="https://forum.example/p/{post_id}">Юля</a>' in talk.ours[-1]
    assert (game.standing, game.held) == ([VOTE], {})


@pytest.mark.parametrize("after_deadline", [False, True])
@pytest.mark.parametrize(("body", "reason"), [("Голосую за Олега", "edited"), (None, "deleted")])
def test_a_changed_vote_goes_to_the_master_with_both_texts(start, talk, after_deadline, body, reason):
    game = start()
    post_id = talk.say("Юля", "Голосую за Пашу")
    bury(talk)
    if after_deadline:
        game.close_phase()
    talk.edit(post_id, body) if body else talk.posts.pop(post_id)
    game.close_phase()

    [(message_id, held_for)] = game.held.items()
    texts = game.see(lambda tx: [version.text for version in tx.session.get(Message, message_id).versions])
    assert (held_for, texts) == (reason, ["Голосую за Пашу", body or ""])
    game.on_message(message_id, review.accept, [Order("vote", ("Паша",))])
    assert (game.standing, game.held) == ([VOTE], {})


def test_where_an_edit_voids_a_vote_the_player_is_told(start, talk):
    game = start(house_rules={"edited_vote": "void"})
    talk.edit(talk.say("Юля", "Голосую за Пашу"), "Голосую за Олега")
    talk.poll()
    assert game.standing == []
    assert "не считается" in game.last_letter("Юля")


def test_a_post_approved_late_is_found_before_the_phase_closes(club, start, talk):
    game = start()
    hidden = talk.posts.pop(talk.say("Юля", "Голосую за Пашу", work=False))
    bury(talk)
    talk.posts = {hidden.id: hidden, **talk.posts}
    game.close_phase()
    assert game.standing == [VOTE]


@pytest.mark.parametrize(("added_at", "counts"), [("20:55", True), ("21:00:20", False)])
def test_a_vote_added_to_an_older_post_is_timed_by_when_we_saw_it(club, start, talk, added_at, counts):
    game = start()
    club.at("20:50")
    post_id = talk.say("Юля", "Надо подумать.")
    club.at(added_at, work=False)
    talk.edit(post_id, "Надо подумать.\nГолосую за Пашу")
    talk.poll()
    assert (game.standing, list(game.held.values())) == (([VOTE], []) if counts else ([], ["edited"]))


def test_a_post_first_seen_edited_after_the_deadline_goes_to_the_master(club, start, talk):
    game = start()
    club.at("20:59:30")
    talk.say("Юля", "Голосую за Пашу", edited=True)
    assert (game.standing, list(game.held.values())) == ([], ["edited"])


@pytest.mark.parametrize(
    ("last_look", "posted", "reason"),
    [
        ("20:59:30", "20:59:50", None),
        ("20:59:30", "21:00:00", "deadline_minute"),
        ("21:00:10", "21:00:20", "late"),
    ],
)
def test_a_vote_in_the_deadlines_minute_goes_to_the_master_unless_our_fetches_settle_it(
    club, start, talk, last_look, posted, reason
):
    talk.precision = "minute"
    game = start()
    club.at(last_look)
    club.at(posted, work=False)
    talk.say("Юля", "Голосую за Пашу")
    assert (game.standing, list(game.held.values())) == (([], [reason]) if reason else ([VOTE], []))


def test_a_dead_players_or_a_strangers_vote_is_shown_and_does_not_count(start, talk):
    game = start()
    for name in TABLE:
        talk.say(name, "Голосую за Пашу")
    game.finish_round()
    talk.say("Паша", "Голосую за Диму")
    talk.say("Зритель", "Голосую за Диму")
    talk.say("Зритель", "Отличная игра!")
    assert (game.standing, list(game.held.values())) == ([], ["not_playing", "no_seat"])

    game.do(lambda tx: link_account(tx, tx.seat("Юля"), "id-Зритель"))
    assert game.standing == [["Юля", "vote", "Дима"]]


def test_a_voting_thread_takes_the_votes_and_the_counts(start, threads, talk):
    game = start(Purpose.VOTES, options={"votes_in": ["votes"]})
    talk.say("Олег", "Голосую за Пашу")
    threads[Purpose.VOTES].say("Юля", "Голосую за Пашу")
    assert "в теме для голосования" in game.last_letter("Олег")
    game.close_phase()
    assert game.standing == [VOTE]
    assert "голоса" in threads[Purpose.VOTES].ours[-1]


def test_orders_count_in_private_threads_and_nothing_is_written_there(start, threads):
    game = start(Purpose.TEAM, Purpose.SEAT)
    game.close_phase()
    threads[Purpose.TEAM].say("Лена", "Ну и денёк")
    threads[Purpose.TEAM].say("Дима", "Лена стреляет в Катю")
    threads[Purpose.SEAT].say("Юля", "Дима")
    assert (game.standing, game.held) == (
        [["Дима", "mafia_shot", "Лена", "Катя"], ["Юля", "spy", "Дима"]],
        {},
    )
    game.finish_round()
    assert threads[Purpose.TEAM].ours == threads[Purpose.SEAT].ours == []


@pytest.mark.parametrize("fault", [ForumFault.UNCLEAR_WRITE, ForumFault.FLOOD])
def test_a_write_that_failed_or_may_have_is_posted_exactly_once(start, talk, fault):
    talk.write_error = ForumError(fault)
    game = start()
    talk.poll()
    talk.poll()
    assert len(talk.ours) == 1
    assert game.see(lambda tx: tx.phase.announced_at)


def test_a_refused_post_is_handed_to_the_master_and_the_day_starts_when_it_appears(club, start, talk):
    talk.write_error = ForumError(ForumFault.CANNOT_POST)
    game = start()
    club.at("21:30")
    assert game.phase == ("day", 1, "open")
    assert "опубликуйте сами" in club.alarms()["post-1"]

    talk.say(
        "Ведущая",
        game.see(
            lambda tx: text_to_paste(
                club.world, tx, *tx.session.query(Post).filter_by(status=Delivery.BY_HAND)
            )
        ),
        "html",
    )
    assert club.alarms() == {}
    assert game.deadline == club.moment("21:00")
    game.close_phase()
    assert game.phase == ("night", 1, "open")


def test_a_forum_that_is_down_across_a_deadline_stops_the_game(club, start, talk):
    game = start()
    talk.read_error = ForumError(ForumFault.LAYOUT)
    for moment in ("20:00", "21:01", "21:30"):
        club.at(moment)
    assert {"thread-2", "waiting"} <= set(club.alarms())
    talk.read_error = None
    club.at("22:00")
    assert game.phase == ("day", 1, "open")
    assert "паузу" in club.alarms()["stopped"]


def test_account_ids_do_not_follow_a_game_to_another_forum(club, start):
    game, elsewhere = start(), ThreadAddress("https://other.example/votes")
    with pytest.raises(PlayError, match="на одном форуме"):
        game.do(attach_thread, club.world.vault, Purpose.VOTES, elsewhere)
    game.do(attach_thread, club.world.vault, Purpose.TALK, elsewhere)
    assert game.see(lambda tx: {seat.account_id for seat in tx.game.seats}) == {None}


@pytest.mark.parametrize("said", ["Голосую против Олега", "Голосую против Олега или Инны"])
def test_talk_in_the_teams_thread_does_not_touch_the_public_count(start, threads, talk, said):
    game = start(Purpose.TEAM)
    talk.say("Дима", "Голосую против Паши")
    threads[Purpose.TEAM].say("Дима", said)
    game.close_phase()
    assert game.standing == [["Дима", "vote", "Паша"]]
    assert "уточняется" not in talk.ours[-1]


def test_a_vote_carried_over_a_take_back_is_still_watched(club, start, talk):
    game = start()
    game.finish_round()
    post_id = talk.say("Юля", "Голосую против Паши")
    club.at("23:50")
    game.do(take_back)
    game.confirm()
    del talk.posts[post_id]
    game.close_phase()
    assert list(game.held.values()) == ["deleted"]


@pytest.mark.parametrize("partner_speaks", [False, True])
def test_a_number_in_the_teams_thread_answers_the_question_about_its_order(start, threads, partner_speaks):
    game, team = start(Purpose.TEAM), threads[Purpose.TEAM]
    game.close_phase()
    team.say("Дима", "Я стреляю в Катю или Инну")
    [second] = [line for line in game.last_letter("Дима").splitlines() if line.startswith("2.")]
    if partner_speaks:
        team.say("Лена", "Сколько их ещё осталось?")
        team.say("Дима", "2")
        assert (game.standing, list(game.held.values())) == ([], ["unsure"])
    team.say("Дима", "2")
    [(*_, victim)] = game.standing
    assert (victim in second, game.held) == (True, {})
