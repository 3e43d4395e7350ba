import textwrap
from html import escape

import pytest

from parsers.document import Document, Flaw
from parsers.letters import CLOSING_MARK, OPENING_MARK, read_letter, split_signature
from parsers.markup import read_markup
from tests.parsers.letters.build import EXAMPLE, ORDER, OUR_LETTER, OUR_WORDS, document_of, multipart, quoted
from tests.support.needs import outside

HOST = "Ведущая <host@example.org>"
ATTRIBUTIONS = [
    f"Четверг, 21 сентября 2017, 14:23 +03:00 от {HOST}:",
    '26.06.2014, 14:41, "Ведущая" <host@example.org>:',
    f"Thu, 26 Jun 2014 14:00:51 +0400 от {HOST}:",
    f"2:25 ПП, 24 января 2018 г., {HOST}:",
    f"ср, 30 апр. 2025 г. в 15:19, {HOST}:",
    f"ср, 30 апр. 2025\u202fг., 15:19 {HOST}:",
    "09.08.2018 18:44, Ведущая пишет:",
    f"23 апр. 2017 г., в 2:08, {HOST} написал(а):",
    '28/10/2021, 12:46 пользователь "Ведущая" <host@example.org> написал:',
    '14 марта 2025 г., 21:02 пользователь "Ведущая игры" <\nhost@example.org> написал:',
    f"14 марта 2025 г. 21:02:00 GMT+03:00, {HOST}\nпишет:",
    f"В пятница, 14 марта 2025 г., 21:02:00 GMT+3, {HOST} написал(-а):",
    "В Пт, 14/03/2025 в 21:02 +0300, Ведущая пишет:",
    f"2025-03-14 21:02 GMT+03:00 {HOST}:",
    f"14.03.2025, 21:02, {HOST}",
    f"14 березня 2025, 21:02:00, від {HOST}:",
    f"On Fri, Mar 14, 2025 at 9:02 PM {HOST} wrote:",
    f"Am 14.03.25 um 21:02 schrieb {HOST}:",
    "Вы писали 14 марта 2025 г., 21:02:00:",
]
HEADER_BLOCKS = [
    "-----Исходное сообщение-----",
    f"-------- Исходное сообщение --------От: {HOST} Дата: 14.03.2025 21:02 Кому: Инна Тема: Ночь 2",
    f"________________\nОт: {HOST}\nОтправлено: 14 марта 2025 г. 21:02\nКому: Инна\nТема: Ночь 2",
    "*От:* Ведущая\n*Отправлено:* \u200e14\u200e \u200eмарта 2025 г. 21:02\n*Кому:* Инна",
    f"----- Original Message -----\nFrom: {HOST}\nTo: Инна\nSent: March 14, 2025 9:02 PM\nSubject: Ночь",
    f"----------------\nКому: inna@example.com;\nТема: Ночь 2;\n14.03.2025, 21:02, {HOST}:",
    f"---- Пт, 14 мар 2025 21:02:00 +0300 {HOST} написал(а) ----",
    "Ведущая писал(а) 2025-03-14 21:02:",
    f"{HOST} 14 марта 2025 г. 21:02:00 написал:",
    f"Цитирую {HOST}:",
]
HTML = "text/html; charset=utf-8"


def as_html(text):
    return escape(text).replace("\n", "<br>")


@pytest.mark.parametrize("header", ATTRIBUTIONS + HEADER_BLOCKS)
def test_an_answer_is_found_beside_any_clients_quote(header):
    plain = [
        f"{ORDER}\n\n{header}\n\n{quoted(OUR_WORDS)}",
        f"{ORDER}\n\n{header}\n{OUR_WORDS}",
        f"{ORDER}\n\n{quoted(header)}\n{quoted(OUR_WORDS)}",
        f"{header}\n{quoted(OUR_WORDS)}\n\n{ORDER}",
        f"{header}\n\n{OUR_LETTER}\n\n{ORDER}",
    ]
    html = [
        f"<div>{ORDER}</div><div>{as_html(header)}</div><blockquote>{as_html(OUR_WORDS)}</blockquote>",
        f"<div>{ORDER}</div><hr><p>{as_html(header)}</p><p>{as_html(OUR_WORDS)}</p>",
        f"{as_html(header)}<blockquote>{as_html(OUR_WORDS)}</blockquote>{ORDER}",
    ]
    documents = [document_of(body) for body in plain] + [document_of(body, kind=HTML) for body in html]
    assert documents == [Document(ORDER)] * len(documents)


@pytest.mark.parametrize("header", ATTRIBUTIONS + HEADER_BLOCKS[:2])
@pytest.mark.parametrize("answer", [ORDER, "С 12.03.2025 иду к Нине."])
def test_a_header_may_be_glued_to_the_answer(header, answer):
    assert document_of(f"{answer}{header}\n{quoted(OUR_WORDS)}") == Document(answer)


def test_an_original_message_needs_no_quote_marks():
    text = f"{ORDER}\n-----Исходное сообщение-----\n{EXAMPLE}"
    assert document_of(text) == read_markup(text, "plain") == Document(ORDER)


@pytest.mark.parametrize("above", ["", "Добрый вечер!", "Ответ ниже"])
def test_an_answer_somewhere_in_an_unmarked_quote_is_doubtful(above):
    document = document_of(f"{above}\n-----Исходное сообщение-----\n{OUR_WORDS}\n{ORDER}", [OUR_WORDS])
    assert document == Document(above, doubtful=ORDER, flaws=(Flaw.BROKEN_MARKUP,))


@pytest.mark.parametrize("mark", ["> ", ">", "В> "])
def test_an_answer_may_stand_between_quoted_lines(mark):
    first, second = OUR_LETTER.split(f"\n{EXAMPLE}\n")
    body = f"{quoted(first, mark)}\n{ORDER}\n{quoted(EXAMPLE, mark)}\n{quoted(second, mark)}"
    assert document_of(body) == document_of(body, [OUR_LETTER]) == Document(ORDER)


def test_gmails_wrapper_may_hold_the_answer():
    inner = f"<blockquote>Например:</blockquote>{ORDER}<blockquote>{EXAMPLE}</blockquote>"
    body = f'<div class="gmail_quote">{inner}</div>'
    assert document_of(body, kind=HTML) == Document(ORDER)


@pytest.mark.parametrize("width", [20, 45, 1000])
@pytest.mark.parametrize(("letter", "ours"), [(OUR_LETTER, []), (OUR_WORDS, [OUR_WORDS])])
def test_our_letter_is_cut_however_it_was_wrapped(width, letter, ours):
    echo = textwrap.fill(letter, width)
    for answer in (ORDER, EXAMPLE):
        assert document_of(f"{answer}\n\n{echo}", ours) == document_of(f"{echo}\n\n{answer}", ours)
        assert document_of(f"{answer}\n\n{echo}", ours) == Document(answer)
    assert document_of(echo, ours) == Document("")


@pytest.mark.parametrize(
    "echo",
    [
        quoted(OUR_WORDS, "| "),
        OUR_WORDS.upper(),
        OUR_WORDS.replace("например", "напри мер"),
        OUR_WORDS.replace("23:00", "23:00<tel:2300>"),
        f"обычными словами, например:\n{EXAMPLE}",
    ],
)
def test_a_mangled_passage_of_ours_is_cut(echo):
    assert document_of(f"{ORDER}\n\n{echo}", [OUR_LETTER]) == Document(ORDER)


@pytest.mark.parametrize(
    "order", ["Проверяю Юлю, результат пусть получит Олег", "Шпионю за Олегом.\nПаша стреляет в Инну."]
)
def test_a_player_may_copy_our_examples_or_repeat_an_order_that_we_confirmed(order):
    ours = [f"{OPENING_MARK}\nПримеры:\n{order}\n{CLOSING_MARK}", f"Принято: «{order}». Ждите утра."]
    assert document_of(order, ours) == Document(order)


def test_the_end_of_a_quoted_line_that_spilled_over_is_not_his():
    line = "Ответьте на это письмо обычными словами, как живому ведущему, например:"
    body = f"{ORDER}\n\n> {line}\n{EXAMPLE}\n> Дважды подряд нельзя."
    assert document_of(body, [f"{line} {EXAMPLE}\nДважды подряд нельзя."]) == Document(ORDER)
    assert document_of(body) == Document(ORDER, doubtful=EXAMPLE, flaws=(Flaw.BROKEN_MARKUP,))


@pytest.mark.parametrize("body", [f"{OPENING_MARK}\n{EXAMPLE}", f"{EXAMPLE}\n{CLOSING_MARK}"])
def test_a_lone_mark_makes_the_adjoining_text_doubtful(body):
    assert document_of(body) == Document("", doubtful=EXAMPLE, flaws=(Flaw.BROKEN_MARKUP,))


def test_an_answer_typed_into_our_unmarked_letter_is_doubtful():
    body = OUR_LETTER.replace(EXAMPLE, f"{EXAMPLE}\n{ORDER}")
    assert document_of(body, [OUR_LETTER]) == Document("", doubtful=ORDER, flaws=(Flaw.BROKEN_MARKUP,))


@pytest.mark.parametrize(
    "forward",
    [
        f"---------- Forwarded message ---------\nОт: {HOST}\nDate: 14.03.2025\nSubject: Ход\n\n{EXAMPLE}",
        f"-------- Пересылаемое сообщение --------\n{ATTRIBUTIONS[1]}\n\n{EXAMPLE}\n"
        "-------- Конец пересылаемого сообщения --------",
        f"Начало переадресованного сообщения:\n\n> {EXAMPLE}",
    ],
)
def test_forwarded_words_are_doubtful(forward):
    document = document_of(f"Вот\n\n{forward}")
    assert (document.text, document.flaws) == ("Вот", (Flaw.FORWARDED,))
    assert document.doubtful.endswith(EXAMPLE)


def test_a_letter_forwarded_as_an_attachment_is_doubtful():
    raw = multipart("mixed", ("text/plain", "Вот"), ("message/rfc822", f"Subject: x\n\n{EXAMPLE}"))
    assert read_letter(raw).document == Document("Вот", doubtful=EXAMPLE, flaws=(Flaw.FORWARDED,))


@pytest.mark.parametrize("letter", [OUR_LETTER, quoted(OUR_LETTER)])
def test_pressing_forward_in_place_of_reply_does_no_harm(letter):
    body = f"{ORDER}\n\n---------- Forwarded message ---------\n{letter}"
    assert document_of(body, subject="Fwd: Ночь 2") == Document(ORDER)


@pytest.mark.parametrize(
    "signature",
    [
        "\n\nС уважением, Паша",
        " С уважением, Паша.",
        "\n\nСпасибо,\nПаша",
        "\nЗаранее спасибо, Паша",
        "\nс уважением,\n\nПаша",
        "\n\nС наилучшими пожеланиями,\nПавел Иванов\nначальник охраны\n\nтел. +7 900 000-00-00",
        "\n\nВиктор Белов\nНачальник охраны\nООО «Ромашка»",
        "\n\nОтправлено с iPhone",
        "Отправлено с моего устройства Samsung Galaxy.",
        "\nПолучить Outlook для Android<https://aka.ms/x>",
        f"\n-- \nПаша\n\n«{EXAMPLE}» (с)",
        "\n--\nПаша Иванов\nОтправлено из Почты Mail.ru",
    ],
)
@pytest.mark.parametrize("postscript", ["", "P.S. Нет, к Оле", "ЗЫ: к Оле", "Ой, лучше к Оле"])
def test_a_signature_is_cut_and_a_postscript_kept(signature, postscript):
    document = document_of(f"{ORDER}{signature}\n{postscript}")
    assert document.text.split() == f"{ORDER} {postscript}".split()


@pytest.mark.parametrize(
    "above", ["Отправлено с iPhone", "С уважением, Паша", "--\nОтправлено из Почты Mail.ru"]
)
def test_an_answer_typed_under_the_signature_is_kept(above):
    assert document_of(f"{above}\n{ORDER}") == Document(ORDER)


def test_a_lone_name_is_left_for_the_grammar():
    assert document_of(f"{ORDER}\n\nНаташа").text == f"{ORDER}\n\nНаташа"


def test_real_clients_replies_yield_only_their_new_text():
    letters = sorted(outside("replies").glob("*.eml"))
    assert {read_letter(path.read_bytes()).document for path in letters} <= {
        Document("Hello"),
        Document("Hello", subject="Test"),
    }
    pages = [document_of(path.read_bytes(), kind=HTML) for path in outside("replies").glob("*.html")]
    assert {(" ".join(page.text.split()), page.flaws) for page in pages} == {
        ("Hi. I am fine. Thanks, Alex", ())
    }
    assert letters


@pytest.mark.parametrize(
    "answer",
    [
        "14 марта иду к Нине",
        "14.03.2025 иду к Нине",
        "14.03.2025 в 21:00 иду к Нине, вот почему:",
        "Паша писал ерунду, иду к нему:",
        f"Привет\n--\n{ORDER}",
        "Привет\n--\nОхраняю Рому",
        "Привет\n--\nЯд Стасу",
        "Привет\n--\nПас",
        "Привет\n\nОхраняю Рому\nтел. +7 900 000-00-00",
    ],
)
def test_his_own_words_are_not_taken_for_a_header_or_a_signature(answer):
    assert document_of(f"{answer}\n> {EXAMPLE}") == Document(answer)
    assert document_of(f"{answer}\n{ATTRIBUTIONS[1]}\n> {EXAMPLE}") == Document(answer)


def test_an_afterthought_needs_no_postscript_mark():
    assert document_of(f"{EXAMPLE}\nС уважением, Паша\nЛучше к Нине").text.endswith("Лучше к Нине")


def test_a_postscript_may_share_the_signatures_line():
    assert document_of(f"{ORDER}, с уважением, Паша. P.S. Нет, к Оле").text == f"{ORDER}\nP.S. Нет, к Оле"


def test_gmail_may_wrap_its_header_before_the_closing_bracket():
    header = "пт, 14 мар. 2025 г. в 21:02, Ведущая игры Великолепный век <\nhost@example.org\n>:"
    assert document_of(f"{ORDER}\n\n{header}\n\n{quoted(OUR_WORDS)}") == Document(ORDER)


@pytest.mark.parametrize(
    "header",
    ["----- Messaggio inoltrato -----\nDa: Eva <eva@example.com>", "Nadawca: Eva <eva@example.com>"],
)
def test_a_forward_is_known_in_any_language(header):
    document = document_of(f"Вот\n\n{header}\n\n{EXAMPLE}", subject="Fwd: Ночь 1")
    assert document == Document("Вот", doubtful=EXAMPLE, flaws=(Flaw.FORWARDED,))


@pytest.mark.parametrize(
    ("said", "rest"),
    [
        ("Давайте сегодня Олега, он опасен", ""),
        ("Олега", ""),
        ("Давайте Олега.\nОн вчера слишком много всего понял", ""),
        ("Давайте Олега", "\n\nМария Иванова"),
        ("Давайте Олега", "\nМаша"),
        ("Давайте Олега", "\nведущий специалист отдела продаж по Уральскому округу"),
        ("Давайте Олега", "\n\nЖизнь прекрасна, если правильно её готовить"),
        ("Давайте Олега.", " Маша И."),
        ("Давайте Олега.", " пишите на masha@example.com"),
        ("", "Это Мария, давайте Олега"),
    ],
)
def test_whatever_might_be_a_signature_is_set_apart(said, rest):
    assert split_signature(said + rest, "Мария Иванова") == (said, rest.strip())
