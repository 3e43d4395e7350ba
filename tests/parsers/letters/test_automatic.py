import pytest

from parsers.document import Document, Flaw
from parsers.letters import read_letter
from tests.parsers.letters.build import EXAMPLE, ORDER, OUR_LETTER, multipart, quoted, raw_letter
from tests.support.needs import outside


def automatic(body, **options):
    return read_letter(raw_letter(body, **options)).automatic


@pytest.mark.parametrize(
    "header",
    [
        "Auto-Submitted: auto-replied",
        "X-Autoreply: yes",
        "Precedence: bulk",
        "List-Id: <a.b>",
        "Return-Path: <>",
    ],
)
def test_a_header_gives_away_an_automatic_letter(header):
    assert automatic(ORDER, headers=f"{header}\n") == "auto_reply"


@pytest.mark.parametrize("subject", ["Автоответ: Ночь 2", "Прочитано: Ночь 2", "Out of Office"])
def test_so_does_a_subject(subject):
    assert automatic("Спасибо", subject=subject) == "auto_reply"


@pytest.mark.parametrize(
    "text",
    [
        "Я в отпуске до 10 января. По срочным вопросам обращайтесь к Олегу.",
        "Здравствуйте! Меня нет в офисе, почту проверяю редко. Отвечу по возвращении.\nС уважением, Инна",
        "Ваше письмо получено. Я отвечу Вам в ближайшее время.",
        "Нахожусь в командировке с 1 по 9 марта, доступ к почте ограничен.",
        "Это автоматический ответ.",
        "I am out of the office until Monday and will reply when I am back.",
    ],
)
def test_the_usual_wording_only_sounds_automatic(text):
    letter = read_letter(raw_letter(f"{text}\n\n{quoted(OUR_LETTER)}"))
    assert (letter.automatic, letter.sounds_automatic) == (None, True)


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("Я в командировке, по срочным вопросам пишите в телеграм, слежу за Димой", {}),
        (ORDER, {"subject": "Re: Автоответ: Ночь 2"}),
        (ORDER, {"headers": "X-Auto-Response-Suppress: All\n"}),
    ],
)
def test_an_order_is_never_lost_for_how_its_letter_sounds(text, options):
    letter = read_letter(raw_letter(text, **options))
    assert (letter.automatic, letter.document.text) == (None, text)


@pytest.mark.parametrize(
    "text",
    [
        "[like]\tЕва Белова reacted to your message:",
        "[heart] Ева Белова отреагировал(а) на ваше сообщение:",
        "👍\n\nЕва reacted via Gmail",
    ],
)
def test_a_tap_on_an_emoji_is_no_answer(text):
    assert automatic(text) == "auto_reply"


@pytest.mark.parametrize(
    ("prefix", "text"),
    [("Recall", "Eva would like to recall the message"), ("Отзыв", "Ева хотел(а) бы отозвать сообщение")],
)
def test_a_recall_does_not_repeat_the_order_that_it_takes_back(prefix, text):
    letter = read_letter(raw_letter(f'{text} "{ORDER}".', subject=f"{prefix}: {ORDER}"))
    assert letter.document == Document("", flaws=(Flaw.RECALLED,))


@pytest.mark.parametrize(
    "text",
    [
        "я в отпуске, но иду к Олегу",
        "Я в отпуске до 10 января, лечу Олега",
        "я в отпуске до 10 января, кара на свету",
        "Я в отпуске до 10 января, отвечу позже. Олега.",
        "Я в командировке до 5-го, поэтому ход пропускаю",
        "Я в отпуске до 10 января, можно меня заменить?",
        "Это автоматический ответ? А мастер его увидит?",
    ],
)
def test_a_person_who_mentions_his_holiday_is_not_automatic(text):
    letter = read_letter(raw_letter(text, headers="Auto-Submitted: no\n"))
    assert (letter.automatic, letter.sounds_automatic) == (None, False)


@pytest.mark.parametrize(("action", "failed"), [("failed", ("oleg@example.com",)), ("delayed", ())])
def test_a_report_names_who_is_unreachable_unless_it_is_only_a_delay(action, failed):
    raw = multipart(
        "report; report-type=delivery-status",
        (
            "message/delivery-status",
            f"Reporting-MTA: x\n\nFinal-Recipient: rfc822; Oleg@example.com\nAction: {action}",
        ),
        ("text/rfc822-headers", "Message-ID: <ours@nochnik.test>"),
    )
    letter = read_letter(raw)
    assert (letter.automatic, letter.failed_recipients) == ("bounce", failed)
    assert letter.returned_ids == ("<ours@nochnik.test>",)


@pytest.mark.parametrize(
    ("subject", "failed"), [("failure notice", ("oleg@example.com",)), ("Warning: delayed", ())]
)
def test_a_bounce_in_free_text_is_read_too(subject, failed):
    letter = read_letter(
        f"From: MAILER-DAEMON@example.com\nSubject: {subject}\n\nHi. This is the qmail-send program.\n\n"
        "<oleg@example.com>:\nno mailbox\n\n"
        f"--- Below this line is a copy.\nFrom: a@b.c\nMessage-ID: <ours@x>\n\n{EXAMPLE}".encode()
    )
    assert (letter.failed_recipients, letter.returned_ids, letter.document) == (
        failed,
        ("<ours@x>",),
        Document(""),
    )


def test_real_bounces_and_auto_replies_are_known():
    bounces = [read_letter(path.read_bytes()) for path in outside("bounces").glob("lhost-*.eml")]
    replies = [read_letter(path.read_bytes()) for path in outside("bounces").glob("rfc3834-*.eml")]
    assert {letter.automatic for letter in bounces} == {"bounce"}
    assert all(letter.failed_recipients and letter.returned_ids for letter in bounces)
    assert {letter.automatic for letter in replies} == {"auto_reply"}
