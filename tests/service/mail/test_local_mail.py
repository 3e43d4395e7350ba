import threading
from contextlib import closing
from dataclasses import replace

from service.demo.servers import LocalMail
from service.mail.check import check_account
from service.mail.imap import ImapInbox
from service.mail.ports import MailFault
from service.mail.smtp import SmtpSender
from service.private_channel import Arrival
from tests.service.mail.conftest import EVENING, LONG_AGO, outgoing, raw_letter


def test_a_player_can_answer_the_master_as_soon_as_he_hears_from_him(tmp_path):
    crossed = []

    def on_letter(recipient, _raw):
        crossed.append(recipient)
        if recipient == "inna@example.com":
            mail.post(recipient, raw_letter(1))

    with (
        LocalMail(tmp_path, lambda: EVENING, on_letter=on_letter) as mail,
        closing(ImapInbox(mail.account)) as inbox,
        closing(SmtpSender(mail.account)) as sender,
    ):
        cursor = inbox.fetch({}, LONG_AGO).cursor
        assert not inbox.wait(0.05)
        sender.send(outgoing())
        assert inbox.wait(30)
        batch = inbox.fetch(cursor, LONG_AGO)
    assert (batch.arrivals, batch.complete) == ((Arrival(raw_letter(1), EVENING),), True)
    assert crossed == ["inna@example.com", "master@nochnik.test"]


def test_both_servers_want_the_password(tmp_path):
    with LocalMail(tmp_path, lambda: EVENING) as mail:
        errors = check_account(replace(mail.account, password="wrong"))
    assert [error.fault for error in errors] == [MailFault.PASSWORD] * 2


def test_it_stops_even_with_clients_still_connected(tmp_path):
    with LocalMail(tmp_path, lambda: EVENING) as mail:
        inbox, sender = ImapInbox(mail.account), SmtpSender(mail.account)
        inbox.fetch({}, LONG_AGO)
        inbox.wait(0.05)
        sender.connect()
    inbox.close()
    sender.close()
    assert [error.fault for error in check_account(mail.account)] == [MailFault.UNREACHABLE] * 2
    assert "local-mail" not in [thread.name for thread in threading.enumerate()]
