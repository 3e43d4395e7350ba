import json
import logging
import threading
from contextlib import closing
from dataclasses import replace
from datetime import UTC, timedelta

import pytest
from imapclient.exceptions import IMAPClientError

from parsers.document import MAX_LETTER_BYTES
from service.mail.imap import ImapInbox
from service.mail.imap_login import Client
from service.mail.ports import MailError, MailFault, Withheld
from service.private_channel import Arrival
from tests.service.mail.conftest import EVENING, LONG_AGO, raw_letter
from tests.support.dovecot import PASSWORD, SPAM, Dovecot


class Poller:
    """Keeps the cursor between fetches as the store does: as JSON."""

    def __init__(self, account, **options):
        self.inbox = ImapInbox(account, **options)
        self.cursor = {}
        self.close = self.inbox.close

    def batch(self, since=LONG_AGO):
        batch = self.inbox.fetch(self.cursor, since)
        self.cursor = json.loads(json.dumps(batch.cursor))
        return batch

    def letters(self, since=LONG_AGO):
        batch = self.batch(since)
        assert batch.complete
        return [arrival.raw for arrival in batch.arrivals]


@pytest.fixture
def reader(dovecot):
    with closing(Poller(dovecot.account())) as reader:
        yield reader


def before_each(monkeypatch, method, act):
    original = getattr(Client, method)

    def preceded(client, *arguments, **options):
        act(*arguments)
        return original(client, *arguments, **options)

    monkeypatch.setattr(Client, method, preceded)


def fault_of(account, **options):
    with closing(ImapInbox(account, **options)) as inbox, pytest.raises(MailError) as caught:
        inbox.fetch({}, LONG_AGO)
    return caught.value.fault


@pytest.mark.parametrize("security", ["tls", "starttls", "plain"])
def test_a_letter_comes_once_with_the_servers_stamp_and_stays_unread(dovecot, security):
    dovecot.deliver(raw_letter(1), EVENING)
    with closing(Poller(dovecot.account(security=security))) as reader:
        (arrival,) = reader.batch().arrivals
        assert arrival == Arrival(raw_letter(1), EVENING)
        assert arrival.stamp.tzinfo is UTC
        assert reader.letters() == []
    assert dovecot.unread() == 1


def test_letters_from_before_the_game_are_left_alone(dovecot, reader):
    for number, seconds in enumerate([-10 * 86400, -1, 0]):
        dovecot.deliver(raw_letter(number), EVENING + timedelta(seconds=seconds))
    assert reader.letters(since=EVENING) == [raw_letter(2)]


def test_a_letter_opened_in_webmail_first_is_still_fetched(dovecot, reader):
    dovecot.deliver(raw_letter(1), EVENING)
    dovecot.mark_read()
    assert reader.letters() == [raw_letter(1)]


def test_a_letter_moved_out_of_spam_has_the_same_bytes_and_stamp(dovecot, reader):
    dovecot.deliver(raw_letter(1), EVENING, folder=SPAM)
    in_spam = reader.batch().arrivals
    dovecot.move()
    assert in_spam == reader.batch().arrivals == (Arrival(raw_letter(1), EVENING),)


def test_a_spam_folder_is_known_by_name_too(dovecot, reader):
    with dovecot.client() as owner:
        owner.create_folder("Спам")
    dovecot.deliver(raw_letter(1), EVENING, folder="Спам")
    assert reader.letters() == [raw_letter(1)]


@pytest.mark.parametrize(
    ("method", "argument"),
    [
        ("folder_status", SPAM),
        ("select_folder", SPAM),
        ("search", "UID"),
        ("fetch", "INTERNALDATE"),
        ("fetch", "BODY"),
    ],
)
def test_a_letter_moved_in_the_middle_of_a_fetch_is_not_missed(
    dovecot, reader, monkeypatch, method, argument
):
    reader.letters()
    dovecot.deliver(raw_letter(1), EVENING, folder=SPAM)
    moves = [dovecot.move]
    before_each(monkeypatch, method, lambda *given: argument in str(given) and moves and moves.pop()())
    assert set(reader.letters()) == {raw_letter(1)}
    assert not moves


@pytest.mark.parametrize("folder", ["INBOX", SPAM])
def test_a_refused_letter_holds_up_no_other_and_comes_when_it_can(dovecot, reader, monkeypatch, folder):
    def refuse(uids, items):
        if refused.intersection(uids) and "BODY" in str(items):
            raise IMAPClientError("FETCH failed: [UNAVAILABLE]")

    refused = {1}
    before_each(monkeypatch, "fetch", refuse)
    for number in (1, 2):
        dovecot.deliver(raw_letter(number), EVENING, folder=folder)
    first, second = reader.batch(), reader.batch()
    assert (first.arrivals, first.complete) == ((Arrival(raw_letter(2), EVENING),), True)
    assert first.withheld == second.withheld == (Withheld(folder, 1, EVENING),)
    refused.clear()
    last = reader.batch()
    assert (last.arrivals, last.withheld) == ((Arrival(raw_letter(1), EVENING),), ())
    assert reader.letters() == []


def test_a_letter_that_the_server_cannot_read_is_withheld_until_it_is_deleted(dovecot, reader):
    for number in (1, 2, 3):
        dovecot.deliver(raw_letter(number), EVENING)
    dovecot.make_unreadable(b"Letter 2")
    batch = reader.batch()
    assert [each.raw for each in batch.arrivals] == [raw_letter(1), raw_letter(3)]
    assert [each.uid for each in batch.withheld] == [2]
    with dovecot.client() as owner:
        owner.select_folder("INBOX")
        owner.delete_messages([2])
        owner.expunge()
    assert reader.batch().withheld == ()


def test_a_new_uidvalidity_has_the_folder_read_again(dovecot, reader):
    dovecot.deliver(raw_letter(1), EVENING)
    reader.letters()
    dovecot.change_uidvalidity()
    dovecot.deliver(raw_letter(2), EVENING)
    assert reader.letters() == [raw_letter(1), raw_letter(2)]


def test_a_backlog_comes_in_bounded_batches(dovecot):
    for number in range(5):
        dovecot.deliver(raw_letter(number), EVENING, folder="INBOX" if number < 4 else SPAM)
    with closing(Poller(dovecot.account(), batch_size=2)) as reader:
        batches = [reader.batch() for _ in range(3)]
    assert [(len(batch.arrivals), batch.complete) for batch in batches] == [(2, False), (2, False), (1, True)]
    assert [each.raw for batch in batches for each in batch.arrivals] == [raw_letter(n) for n in range(5)]


def test_an_idle_fetch_opens_no_folder_and_downloads_nothing(dovecot, reader, monkeypatch):
    dovecot.deliver(raw_letter(1), EVENING)
    reader.letters()
    reader.letters()
    commands = []
    for method in ("select_folder", "fetch"):
        before_each(monkeypatch, method, lambda *given: commands.append(given))
    assert reader.letters() == commands == []


def test_a_huge_letter_is_cut_just_past_the_limit(dovecot, reader):
    dovecot.deliver(raw_letter(1) + (b"x" * 998 + b"\r\n") * 11_000, EVENING)
    assert [len(raw) for raw in reader.letters()] == [MAX_LETTER_BYTES + 1]


@pytest.mark.parametrize("idle", [True, False])
def test_waiting_ends_when_mail_comes_and_not_otherwise(idle):
    with Dovecot(idle=idle) as dovecot, closing(Poller(dovecot.account(), poll_seconds=0.05)) as reader:
        reader.letters()
        assert [reader.inbox.wait(0.05) for _ in range(3)] == [False] * 3
        postman = threading.Timer(0.1, dovecot.deliver, [raw_letter(1), EVENING])
        postman.start()
        assert reader.inbox.wait(30)
        postman.join()
        assert reader.letters() == [raw_letter(1)]


def test_mail_that_came_between_fetch_and_wait_is_noticed(dovecot, reader):
    reader.letters()
    dovecot.deliver(raw_letter(1), EVENING)
    assert reader.inbox.wait(0)


def test_mail_that_came_just_as_idling_began_is_noticed(dovecot, reader, monkeypatch):
    reader.letters()
    before_each(monkeypatch, "idle", lambda: dovecot.deliver(raw_letter(1), EVENING))
    assert reader.inbox.wait(30)


def test_a_connection_dropped_while_waiting_is_made_again(dovecot, reader):
    reader.letters()
    assert not reader.inbox.wait(0.05)
    dovecot.drop_connections()
    dovecot.deliver(raw_letter(1), EVENING)
    assert reader.inbox.wait(30)
    assert reader.letters() == [raw_letter(1)]


def test_an_outage_is_an_error_and_then_passes(dovecot, reader):
    reader.letters()
    dovecot.stop()
    with pytest.raises(MailError) as caught:
        reader.letters()
    assert caught.value.fault is MailFault.UNREACHABLE
    dovecot.start()
    dovecot.deliver(raw_letter(1), EVENING)
    assert reader.letters() == [raw_letter(1)]


def test_bad_settings_are_told_apart(dovecot):
    good = dovecot.account()
    assert fault_of(replace(good, password="wrong")) is MailFault.PASSWORD
    assert fault_of(replace(good, password="пароль")) is MailFault.PASSWORD_NOT_ASCII
    assert fault_of(replace(good, ca_file=None)) is MailFault.TLS
    assert fault_of(replace(good, imap=replace(good.imap, host="localhost"))) is MailFault.TLS
    starttls = dovecot.account(security="starttls")
    assert fault_of(replace(starttls, ca_file=None)) is MailFault.TLS
    assert fault_of(replace(good, imap=replace(starttls.imap, security="tls"))) is MailFault.TLS


@pytest.mark.parametrize("security", ["tls", "starttls"])
def test_a_server_that_hangs_times_out(smtp, mute_server, security):
    account = replace(smtp.account(), imap=replace(mute_server, security=security))
    assert fault_of(account, timeout=0.1) is MailFault.TIMEOUT


def test_logs_hold_neither_password_nor_letter(dovecot, reader, caplog):
    caplog.set_level(logging.DEBUG)
    dovecot.deliver(raw_letter(1), EVENING)
    assert reader.letters()
    assert PASSWORD not in caplog.text
    assert "Letter 1" not in caplog.text
