from datetime import timedelta

from service.mail.ports import MailError, MailFault
from service.upkeep.emergency_mail import STALLED_ROUNDS, EmergencyMailer
from tests.support.club import MASTER_EMAIL


def rounds(mailer, count):
    for _ in range(count):
        mailer.look()


def test_nothing_is_mailed_while_the_worker_reports(club):
    mailer = EmergencyMailer(club.world)
    for _ in range(2 * STALLED_ROUNDS):
        club.at(club.clock() + timedelta(seconds=15))
        mailer.look()
    assert club.mail.sent == []


def test_a_database_that_is_gone_is_reported_to_the_masters_it_had_once_a_day(club):
    mailer = EmergencyMailer(club.world)
    mailer.look()
    club.world.db.engine.dispose()
    (club.world.data_dir / "nochnik.db").write_bytes(b"\xff" * 4096)
    rounds(mailer, 2 * STALLED_ROUNDS)
    (letter,) = club.letters_to(MASTER_EMAIL)
    assert "nochnik doctor" in letter.text
    club.clock.jump_to(club.clock() + timedelta(days=1))
    rounds(mailer, 2)
    assert len(club.mail.sent) == 2


def test_a_mailbox_that_asks_for_a_pause_gets_it(club):
    mailer = EmergencyMailer(club.world)
    club.mail.send_error = lambda letter: MailError(
        MailFault.DAILY_LIMIT, "smtp", retry_after=timedelta(hours=1)
    )
    rounds(mailer, STALLED_ROUNDS + 1)
    club.mail.send_error = lambda letter: None
    for minutes, letters in ((59, 0), (1, 1)):
        club.clock.jump_to(club.clock() + timedelta(minutes=minutes))
        mailer.look()
        assert len(club.mail.sent) == letters
