import json
import logging
import threading
from contextlib import closing
from dataclasses import replace
from datetime import UTC, datetime, timedelta
from itertools import count
from types import SimpleNamespace

import pytest

from parsers.document import Document, Flaw
from service.private_channel import Button, ChannelError, ChannelFault, Parcel
from service.telegram.channel import TelegramChannel
from service.telegram.check import check_bot, typed_bot
from service.telegram.splitting import split_text
from tests.support.dovecot import free_port
from tests.support.telegram import DROP_AFTER, TOKEN, BotApiError, Telegram, too_many_requests
from tests.support.telegram_spec import fits

START = datetime(2025, 3, 14, 18, 0, tzinfo=UTC)
INNA = 5_000_000_001
PARCEL = Parcel("a" * 24, str(INNA), "Осень: ночь 2", "Жду ваш <b>ход</b>", START)
FILE = {"file_id": "x", "file_unique_id": "x"}


@pytest.fixture
def clock():
    return SimpleNamespace(now=START)


@pytest.fixture
def telegram(clock):
    with Telegram(lambda: clock.now) as telegram:
        yield telegram


@pytest.fixture
def channel(telegram):
    with closing(TelegramChannel(telegram.credentials, telegram.now)) as channel:
        yield channel


@pytest.fixture
def store(channel):
    """Fetches as the service does: the cursor goes through JSON, and a known key is a repeat."""
    store = SimpleNamespace(cursor={}, keys=set(), lost=[])

    def fetch():
        new, complete = [], False
        while not complete:
            batch = channel.fetch(store.cursor, START)
            store.cursor, complete = json.loads(json.dumps(batch.cursor)), batch.complete
            store.lost += filter(None, [batch.lost_since])
            for arrival in batch.arrivals:
                new += [] if arrival.key in store.keys else [arrival]
                store.keys.add(arrival.key)
        return new

    store.fetch = fetch
    store.opened = lambda: [channel.open(arrival.raw) for arrival in fetch()]
    store.texts = lambda: [opened.document.text for opened in store.opened()]
    return store


def error_of(act, *arguments):
    with pytest.raises(ChannelError) as caught:
        act(*arguments)
    return caught.value


def test_an_update_stays_at_telegram_until_its_cursor_comes_back(telegram, channel):
    telegram.write(INNA, "Иду к Нине")
    assert channel.wait(0)
    never_stored, again = channel.fetch({}, START), channel.fetch({}, START)
    assert never_stored.arrivals == again.arrivals
    assert [arrival.stamp for arrival in again.arrivals] == [START]
    assert channel.fetch(again.cursor, START).arrivals == channel.fetch({}, START).arrivals == ()


def test_a_backlog_comes_whole_and_in_order(telegram, store):
    for number in range(130):
        telegram.write(INNA, str(number))
    assert (store.texts(), store.lost) == ([str(number) for number in range(130)], [])


def test_waiting_is_a_long_poll_that_ends_with_the_first_message(telegram, channel):
    assert not channel.wait(0.01)
    threading.Timer(0.1, telegram.write, (INNA, "Да")).start()
    assert channel.wait(30)
    assert telegram.calls[-1][1]["timeout"] == 30


def test_an_edit_is_a_new_message_at_its_own_time_unless_it_changes_nothing(telegram, store, clock):
    message = telegram.write(INNA, "к Нине")
    store.fetch()
    stamps = []
    for minute, text in enumerate(["к Нине", "к Оле", "к Оле", "к Нине"], start=1):
        clock.now = START + timedelta(minutes=minute)
        telegram.edit(message, text)
        stamps += [arrival.stamp.minute for arrival in store.fetch()]
    assert stamps == [2, 4]


def test_a_lower_random_number_after_a_quiet_week_is_not_swallowed(telegram, store, clock):
    telegram.write(INNA, "раз")
    for _ in range(8):
        store.fetch()
        clock.now += timedelta(hours=23)
    telegram.update_ids = count(7)
    telegram.write(INNA, "два")
    assert (store.texts(), store.lost) == (["два"], [])


def test_an_outage_longer_than_telegram_keeps_updates_is_reported_once(store, clock):
    store.fetch()
    clock.now += timedelta(hours=25)
    store.fetch()
    store.fetch()
    assert store.lost == [START]


def test_updates_that_another_program_took_are_reported_as_lost(telegram, store, channel):
    telegram.write(INNA, "раз")
    store.fetch()
    telegram.write(INNA, "два")
    channel.fetch(channel.fetch({}, START).cursor, START)
    telegram.write(INNA, "три")
    assert (store.texts(), store.lost) == (["три"], [START])


def test_a_cursor_of_another_bot_is_not_used(telegram, channel):
    telegram.write(INNA, "раз")
    assert len(channel.fetch({"bot": "1", "offset": 10**6}, START).arrivals) == 1


def test_a_group_is_not_read(telegram, store):
    telegram.write(INNA, "Иду к Нине", chat={"id": -100, "type": "supergroup", "title": "Клуб"})
    assert store.fetch() == []


def test_styles_are_placed_by_utf16_units(telegram, store):
    entities = [("blockquote", 0, 9), ("strikethrough", 19, 5), ("bold", 25, 4), ("italic", 10, 2)]
    styles = [{"type": kind, "offset": offset, "length": length} for kind, offset, length in entities]
    telegram.write(INNA, "К Оле 🙂!\n🙂 Иду к Олегу Нине <3", entities=styles)
    (opened,) = store.opened()
    assert opened.document == Document("🙂 Иду к Нине <3", bold=((8, 12),))
    assert (opened.sender, opened.vouched) == (str(INNA), True)


@pytest.mark.parametrize(
    "fields",
    [
        {"voice": FILE | {"duration": 3}},
        {"photo": [FILE | {"width": 1, "height": 1}], "caption": "Иду к Нине"},
        {
            "text": "/start secret",
            "forward_origin": {"type": "hidden_user", "date": 1, "sender_user_name": "Х"},
        },
    ],
)
def test_a_voice_a_picture_or_a_forward_is_for_a_person_to_make_out(telegram, store, fields):
    telegram.write(INNA, **fields)
    (opened,) = store.opened()
    assert (opened.document.flaws, opened.invitation) == ((Flaw.NOT_TYPED,), None)


def test_commands_bring_a_link_or_a_word_to_the_team(telegram, store):
    telegram.write(INNA, "/start Ab_3-x")
    telegram.write(INNA, "/team давайте Олега")
    link, talk = store.opened()
    assert (link.invitation, link.document) == ("Ab_3-x", Document(""))
    assert (talk.to_room, talk.document) == (True, Document("давайте Олега"))


def test_a_letter_goes_as_plain_text_and_replies_refer_to_it(telegram, channel, store):
    telegram.write(INNA, "Иду к Н.")
    (asked,) = store.opened()
    ids = channel.send(
        replace(PARCEL, in_reply_to=asked.id, buttons=(Button("Нина", "1"), Button("Надя", "2")))
    )
    given = telegram.calls[-1][1]
    assert given["text"] == "Осень: ночь 2\n\nЖду ваш <b>ход</b>"
    assert (given["reply_parameters"]["message_id"], given["link_preview_options"]) == (
        1,
        {"is_disabled": True},
    )

    telegram.tap(INNA, "Надя")
    telegram.write(INNA, "вторая", reply_to_message=telegram.chats[INNA][-1])
    tap, reply = store.opened()
    assert (tap.document.text, tap.replies_to, reply.replies_to) == ("2", (PARCEL.token, *ids), ids)
    assert "answerCallbackQuery" in dict(telegram.calls)


def test_a_long_letter_is_split_and_no_part_is_repeated_after_a_flood_limit(telegram, channel):
    telegram.write(INNA, "/start")
    parcel = replace(PARCEL, text="\n".join(f"Строка 🙂 {number}" for number in range(800)))
    telegram.answer("sendMessage", None, too_many_requests(7))
    error = error_of(channel.send, parcel)
    assert (error.fault, error.retry_after) == (ChannelFault.TOO_FAST, timedelta(seconds=7))
    assert len(channel.send(parcel)) == 3
    assert "\n".join(telegram.texts(INNA)) == f"{parcel.subject}\n\n{parcel.text}"


def test_a_text_with_no_gaps_is_cut_between_characters():
    assert [len(part) for part in split_text("я" + "🙂" * 3000)] == [2048, 953]


@pytest.mark.parametrize(
    ("reply", "fault"),
    [
        (BotApiError(403, "Forbidden: bot was blocked by the user"), ChannelFault.CONTACT_CLOSED),
        (BotApiError(400, f"Bad Request: /bot{TOKEN}"), ChannelFault.REFUSED),
        (BotApiError(401, "Unauthorized"), ChannelFault.NEEDS_MASTER),
        (BotApiError(502, "Bad Gateway"), ChannelFault.OUTAGE),
        (DROP_AFTER, ChannelFault.UNCLEAR),
    ],
)
def test_a_failed_send_says_what_to_do_and_never_shows_the_token(telegram, channel, caplog, reply, fault):
    caplog.set_level(logging.DEBUG)
    telegram.write(INNA, "/start")
    telegram.answer("sendMessage", reply)
    error = error_of(channel.send, PARCEL)
    assert error.fault is fault
    assert TOKEN not in error.why + caplog.text + repr(telegram.credentials) + repr(telegram.bot)


def test_a_second_poller_is_named(telegram, channel):
    def other_program():
        while not telegram.calls:
            threading.Event().wait(0.01)
        threading.Event().wait(0.1)
        telegram.serve(TOKEN, "getUpdates", {})

    threading.Thread(target=other_program).start()
    error = error_of(channel.wait, 30)
    assert error_of(channel.fetch, {}, START) is error
    assert (error.fault, "ещё одна программа" in error.why) == (ChannelFault.NEEDS_MASTER, True)


def test_a_check_finds_the_bots_name_and_disturbs_no_poller(telegram):
    pasted = f"21:05 Use this token to access the HTTP API:\n{TOKEN}\nKeep it secure"
    assert check_bot(typed_bot(pasted, f" {telegram.url}/ ")) == telegram.credentials
    assert "getUpdates" not in dict(telegram.calls)


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"token": "бот"}, "не похоже на токен"),
        ({"token": "1:wrong"}, "не принял токен"),
        ({"api_url": "127.0.0.1"}, "с https://"),
        ({"proxy": "http://127.0.0.1:{port}"}, "с https://"),
        ({"api_url": "http://127.0.0.1:{port}"}, "укажите прокси"),
        ({"api_url": "https://127.0.0.1:{port}", "proxy": "tg://proxy"}, "Не понимаю адрес прокси"),
        ({"api_url": "https://127.0.0.1:{port}", "proxy": "socks5://127.0.0.1:{port}"}, "работает ли прокси"),
    ],
)
def test_bad_settings_are_told_apart(telegram, changes, words):
    changes = {key: value.format(port=free_port()) for key, value in changes.items()}
    assert words in error_of(check_bot, replace(telegram.bot, **changes)).why


def test_a_bot_that_serves_a_webhook_is_not_taken_over(telegram, channel):
    telegram.webhook = "https://shop.example/hook"
    assert "webhook" in error_of(check_bot, telegram.bot).why
    assert "webhook" in error_of(channel.fetch, {}, START).why


@pytest.mark.parametrize("update", [{}, {"update_id": "1"}, {"update_id": 1, "mesage": {}}])
def test_the_specification_rejects_what_telegram_would_not_send(update):
    assert fits({"update_id": 1}, "Update")
    assert not fits(update, "Update")
