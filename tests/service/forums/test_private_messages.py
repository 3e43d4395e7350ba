"""The channel against each engine's stand-in."""

from contextlib import closing
from dataclasses import replace
from datetime import timedelta

import pytest

from parsers.document import Flaw
from service.forums.messages.channel import ForumMessages, credentials_for
from service.forums.ports import Member
from service.private_channel import ChannelError, ChannelFault, Parcel
from tests.service.forums.loopback import Answer, posted
from tests.service.forums.message_pages import ENGINES, HOST
from tests.service.forums.pretend import ACCOUNT, START
from tests.service.forums.pretend_messages import MessageBoard

every_engine = pytest.mark.parametrize("engine", ENGINES)
every_sending_engine = pytest.mark.parametrize("engine", [name for name in ENGINES if name != "mybb"])


class Exchange:
    """A board, the channel to it, and the cursor between fetches. Юля plays; Гость does not."""

    def __init__(self, engine, serve):
        self.now, self.cursor = START + timedelta(hours=1), {}
        self.board = MessageBoard(engine, lambda: self.now)
        self.server = serve(self.board)
        self.player = str(self.board.id_of("Юля"))
        self.parcel = Parcel("ab" * 12, self.player, "[Игра] Ночь 1", "Ваша роль: [b]Шпион[/b]", self.now)

    def connect(self, **settings):
        return ForumMessages(credentials_for(self.board.address(self.server.url), **settings))

    def fetch(self):
        self.batch = self.channel.fetch(self.cursor, START, [self.player])
        self.cursor = self.batch.cursor
        return [self.channel.open(arrival.raw).document.text for arrival in self.batch.arrivals]

    def fault_of_sending(self, **changes):
        with pytest.raises(ChannelError) as caught:
            self.channel.send(replace(self.parcel, **changes))
        return caught.value


@pytest.fixture
def start(serve, cleanup, monkeypatch):
    monkeypatch.setattr("service.forums.forms.sleep", lambda seconds: None)

    def start(engine, **settings):
        it = Exchange(engine, serve)
        monkeypatch.setattr("service.forums.visit.monotonic", lambda: it.now.timestamp())
        it.channel = cleanup.enter_context(closing(it.connect(**settings)))
        return it

    return start


@every_engine
def test_a_players_message_comes_with_his_id_and_the_boards_time(start, engine):
    it = start(engine)
    it.board.write("Юля", "Слежу за Олегом")

    assert it.fetch() == ["Слежу за Олегом"]
    (arrival,) = it.batch.arrivals
    assert (it.channel.open(arrival.raw).sender, arrival.stamp) == (it.player, it.now)
    assert arrival.to_the_minute == (engine in ("phpbb", "vbulletin"))
    it.fetch()
    assert it.batch.arrivals in ((), (arrival,))


@every_engine
def test_other_members_messages_our_own_and_old_ones_are_not_taken(start, engine):
    it = start(engine)
    it.now = START - timedelta(days=1)
    it.board.write("Юля", "Как дела?")
    it.now = START + timedelta(hours=1)
    personal = it.board.write("Гость", "Это личное")
    it.board.send(it.player, "Вопрос", "Следишь за Олегом?")

    assert it.fetch() == []
    assert personal.opened == (engine == "invision")  # Its list gives no ids.


@every_engine
def test_messages_on_later_pages_of_the_list_and_of_a_conversation_are_found(start, engine):
    it = start(engine)
    first = it.board.write("Юля", "Первое")
    it.fetch()
    said = [f"Ход {number}" for number in range(7)]
    for text in said:
        it.now += timedelta(minutes=1)
        it.board.write("Юля", text, reply_to=first)
    for number in range(7):
        it.board.write(f"Гость {number}", "Привет")

    assert [text for text in it.fetch() if text != "Первое"] == said


@every_engine
def test_a_board_that_is_down_or_shows_another_page_never_means_no_messages(start, engine):
    it = start(engine)
    it.fetch()
    for answer in (Answer(status=503), it.board.page(it.board.skin.member)):
        it.server.respond = lambda request, answer=answer: answer
        with pytest.raises(ChannelError):
            it.fetch()


@pytest.mark.parametrize("engine", ["xenforo", "xenforo api", "invision"])
def test_a_silent_edit_comes_as_another_version_of_the_same_message(start, engine):
    it = start(engine)
    messages = [it.board.write("Юля", f"Ход {number}") for number in range(5)]
    it.fetch()
    keys = [arrival.key for arrival in it.batch.arrivals]
    messages[4].body = "Слежу за Димой"

    assert "Слежу за Димой" not in it.fetch()
    texts = it.fetch()
    assert it.batch.arrivals[texts.index("Слежу за Димой")].key == keys[4]


def test_a_message_that_shows_an_edit_is_marked_so(start):
    it = start("phpbb")
    it.board.write("Юля", "Слежу за Олегом").edited = True

    assert (it.fetch(), it.batch.arrivals[0].edited) == (["Слежу за Олегом"], True)


def test_one_message_that_cannot_be_opened_goes_to_the_master_and_holds_up_no_other(start):
    it = start("phpbb")
    it.board.write("Юля", "Первое")
    it.board.write("Юля", "Второе")
    broken = it.board.page(it.board.skin.member)
    it.server.respond = lambda request: broken if request.query.get("p") == "1" else it.board(request)

    assert it.fetch() == ["", "Второе"]
    assert it.channel.open(it.batch.arrivals[0].raw).document.flaws == (Flaw.UNDECODABLE,)
    it.server.respond = it.board
    assert it.fetch() == ["Первое"]


@pytest.mark.parametrize("engine", ["phpbb", "vbulletin", "invision"])
def test_a_full_inbox_is_an_outage_and_nothing_is_deleted_unasked(start, engine):
    it = start(engine)
    it.board.rules.capacity = 2
    it.board.write("Юля", "Первое")
    assert (it.fetch(), it.batch.outage) == (["Первое"], "")

    it.board.write("Юля", "Второе")
    it.board.write("Юля", "Третье")
    it.fetch()

    assert "переполнена" in it.batch.outage
    assert "deleted" not in [message.place for message in it.board.messages]


def test_with_leave_only_stored_messages_of_players_are_deleted_and_held_ones_come_in(start):
    it = start("phpbb", may_delete=True)
    it.board.rules.capacity = 3
    personal, first = it.board.write("Гость", "Это личное"), it.board.write("Юля", "Первое")
    it.fetch()
    it.cursor = {}  # The worker died before it stored the batch.
    assert (it.fetch(), first.place) == (["Первое"], "inbox")

    it.board.write("Юля", "Второе")
    it.board.write("Юля", "Третье")

    assert (it.fetch(), it.batch.outage) == (["Второе", "Третье"], "")
    assert (personal.place, first.place) == ("inbox", "deleted")


@every_sending_engine
def test_a_letter_is_sent_once_as_text_and_a_reply_refers_to_it(start, engine):
    it = start(engine)

    ids = it.channel.send(it.parcel)

    (letter,) = it.board.letters_to("Юля")
    assert (letter.sender, "(b)Шпион(/b)" in letter.body) == (HOST, True)
    it.board.write("Юля", "Да", reply_to=letter)
    it.fetch()
    opened = it.channel.open(it.batch.arrivals[0].raw)
    assert (opened.replies_to, opened.document.subject) == (ids, "")


@every_sending_engine
@pytest.mark.parametrize("answer", [None, Answer(status=504)], ids=["hang-up", "504"])
def test_a_letter_that_went_is_found_among_the_sent_whatever_the_answer(start, engine, answer):
    it = start(engine)
    it.board.after_sending = lambda _: answer

    it.channel.send(it.parcel)

    assert len(it.board.letters_to("Юля")) == 1


@every_sending_engine
def test_after_an_unclear_send_the_sent_folder_is_read_before_another_try(start, engine):
    it = start(engine)
    it.board.after_sending = lambda _: setattr(it.board, "is_down", True)
    assert it.fault_of_sending().fault == ChannelFault.UNCLEAR

    it.board.is_down = False
    it.channel.send(replace(it.parcel, tried_since=it.now))

    assert len(it.board.letters_to("Юля")) == 1


@every_sending_engine
def test_once_the_board_has_named_its_flood_limit_it_is_kept_without_asking(start, engine):
    it = start(engine)
    it.board.rules.flood = timedelta(seconds=10)
    it.channel.send(it.parcel)
    refused = it.fault_of_sending(token="cd" * 12)
    it.now += refused.retry_after
    it.channel.send(replace(it.parcel, token="cd" * 12))
    requests = len(it.server.requests)

    assert (refused.fault, it.fault_of_sending(token="ef" * 12).fault) == (ChannelFault.TOO_FAST,) * 2
    assert (len(it.server.requests), len(it.board.letters_to("Юля"))) == (requests, 2)


def test_a_long_letter_goes_in_parts_and_none_twice_across_the_flood_limit(start):
    it = start("phpbb")
    it.board.rules.flood = timedelta(seconds=15)
    text = " ".join(f"слово{number}" for number in range(700))
    it.now += it.fault_of_sending(text=text).retry_after

    it.channel.send(replace(it.parcel, text=text))

    assert " ".join(letter.body for letter in it.board.letters_to("Юля")) == text


def test_the_thread_and_the_messages_share_one_login(start, connect):
    it = start("phpbb")
    connect(it.server.url + it.board.skin.thread, **ACCOUNT).publish("<p>Утро</p>")
    it.channel.send(it.parcel)
    with closing(it.connect()) as it.channel:
        it.fetch()

    assert sum("password" in request.form() for request in posted(it.server)) == 1


@pytest.mark.parametrize(
    ("engine", "setting", "advice"),
    [
        *((engine, "switched_off", "включить") for engine in ENGINES if engine != "mybb"),
        ("vbulletin", "full", "освободить место"),
        ("invision", "full", "освободить место"),
    ],
)
def test_a_recipient_who_takes_no_messages_is_told_from_a_fault_of_ours(start, engine, setting, advice):
    it = start(engine)
    getattr(it.board.rules, setting).add("Юля")

    error = it.fault_of_sending()

    assert (error.fault, advice in error.why) == (ChannelFault.CONTACT_CLOSED, True)


@every_sending_engine
def test_an_account_too_new_to_send_needs_the_master(start, engine):
    it = start(engine)
    it.board.rules.host_is_new = True

    error = it.fault_of_sending()

    assert (error.fault, "слишком новая" in error.why) == (ChannelFault.NEEDS_MASTER, True)


def test_nothing_is_sent_to_mybb(start):
    it = start("mybb")

    assert "защита от роботов" in it.channel.check().cannot_send
    assert it.fault_of_sending().fault == ChannelFault.NEEDS_MASTER
    assert [request.path for request in posted(it.server)] == ["/login.php"]


def test_a_letter_follows_the_id_when_a_name_has_passed_to_another_member(start):
    it = start("xenforo")
    it.board.members |= {"Юлия": int(it.player), "Юля": 555}

    it.channel.send(it.parcel)

    assert [message.to for message in it.board.messages] == [int(it.player)]


@pytest.mark.parametrize("engine", ["phpbb", "xenforo", "xenforo api"])
def test_a_member_is_found_by_his_name(start, engine):
    it = start(engine)

    assert [it.channel.find_member(name) for name in ("Юля", "Никто")] == [Member(it.player, "Юля"), None]
