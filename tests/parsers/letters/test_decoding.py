from base64 import b64encode

import pytest

from parsers.document import MAX_LETTER_BYTES, Document, Flaw
from parsers.letters import Headers, read_headers, read_letter
from tests.parsers.letters.build import EXAMPLE, ORDER, document_of, multipart, raw_letter


@pytest.mark.parametrize("actual", ["utf-8", "koi8-r", "windows-1251", "cp866", "iso-8859-5"])
@pytest.mark.parametrize("declared", ["{}", "iso-8859-1", "us-ascii", "bogus", ""])
def test_any_charset_reads_the_same_with_its_label_or_with_none(actual, declared):
    for text in (ORDER, "Узнаю спецроль Кати", "проверяю юлю", "Шпионю за Max77"):
        label = f'charset="{declared.format(actual)}"'
        plain = document_of(text.encode(actual), kind=f"text/plain; {label}")
        html = document_of(f"<p>{text}</p>".encode(actual), kind=f"text/html; {label}")
        assert plain == html == Document(text)


@pytest.mark.parametrize("actual", ["utf-8", "koi8-r", "windows-1251", "cp866", "iso-8859-5"])
@pytest.mark.parametrize("declared", ["utf-8", "koi8-r", "windows-1251", ""])
def test_a_wrong_label_or_a_wrong_guess_never_passes_for_his_words(actual, declared):
    for text in (ORDER, "Узнаю спецроль Кати", "проверяю юлю", "СТРЕЛЯЮ В ОЛЕГА", "ГОЛОСУЮ ЗА НАТАШУ!!!"):
        document = document_of(text.encode(actual), kind=f'text/plain; charset="{declared}"')
        assert document == Document(text) or (actual != "utf-8" and Flaw.UNDECODABLE in document.flaws)


@pytest.mark.parametrize("charset", ["koi8-r", "windows-1251"])
@pytest.mark.parametrize("text", ["да", "ДА", "Юлю", "Хюррем", "ЮЛЯ"])
def test_one_word_is_read_as_declared(charset, text):
    assert document_of(text.encode(charset), kind=f"text/plain; charset={charset}") == Document(text)


@pytest.mark.parametrize(
    ("actual", "misread"), [("utf-8", "cp1251"), ("utf-8", "latin-1"), ("cp1251", "latin-1")]
)
def test_a_gateways_misreading_goes_to_the_master(actual, misread):
    assert Flaw.UNDECODABLE in document_of("Проверяю Юлю".encode(actual).decode(misread)).flaws


@pytest.mark.parametrize("body", [bytes(range(256)), b"??? ? ????", "Иду к Ол\ufffdе"])
def test_what_cannot_be_decoded_is_flagged(body):
    assert Flaw.UNDECODABLE in document_of(body).flaws


def test_soft_line_breaks_are_joined():
    flowed = "text/plain; charset=utf-8; format=flowed"
    assert document_of(f"Иду к \nНине\n> Например: \n> {EXAMPLE}", kind=flowed) == Document(ORDER)
    assert document_of("Иду к Ни \nне", kind=f"{flowed}; delsp=yes") == Document(ORDER)
    wrapped = "Весь вечер перечитывал тему и в итоге решил, что проверяю Старого\nВорона\nРезультат Оле"
    assert document_of(wrapped).text == wrapped.replace("\n", " ", 1)


def test_html_is_preferred_because_it_shows_what_was_struck():
    parts = ("text/plain", "Иду к Олегу Нине"), ("text/html", "Иду к <s>Олегу</s> Нине")
    assert read_letter(multipart("alternative", *parts)).document == Document(ORDER)


@pytest.mark.parametrize(
    ("plain", "html"), [(ORDER, "<div><br></div>"), ("Please use another client", ORDER)]
)
def test_an_empty_or_stub_alternative_is_passed_over(plain, html):
    raw = multipart("alternative", ("text/plain", plain), ("text/html", html))
    assert read_letter(raw).document == Document(ORDER)


def test_a_picture_is_a_flaw_only_if_there_are_no_words():
    def flaws(*texts):
        return read_letter(
            multipart("mixed", ("image/png", "x"), *(("text/plain", t) for t in texts))
        ).document.flaws

    assert flaws() == flaws("[image: ход.png]\nОтправлено с iPhone") == (Flaw.ONLY_ATTACHMENT,)
    assert flaws(ORDER) == ()


def test_a_huge_letter_keeps_its_headers():
    letter = read_letter(raw_letter(b"x" * MAX_LETTER_BYTES))
    assert (letter.sender, letter.document.flaws) == ("inna@example.com", (Flaw.LETTER_TOO_LARGE,))


@pytest.mark.parametrize("prefix", ["Re: ", "RE[2]: ", "Re(3):", "Отв: ", "[SPAM] Re: ", "Fwd: ", "Ре: "])
def test_an_inherited_subject_is_not_his(prefix):
    letter = read_letter(raw_letter("", subject=prefix + ORDER))
    assert (letter.subject, letter.document.subject) == (prefix + ORDER, "")


def test_a_fresh_subject_is_his():
    assert document_of("", subject=f"Ответ: {ORDER}").subject == f"Ответ: {ORDER}"
    assert document_of("", subject=f"Ответ: {ORDER}", headers="In-Reply-To: <a@b>\n").subject == ""


def test_a_subject_may_be_raw_or_split_inside_a_character():
    data = "Охраняю Юлю".encode()
    split = b"\r\n ".join(b"=?utf-8?B?" + b64encode(half) + b"?=" for half in (data[:3], data[3:]))
    for subject in (data, "Охраняю Юлю".encode("cp1251"), split):
        assert read_headers(b"Subject: " + subject + b"\r\n\r\n").subject == "Охраняю Юлю"


def test_headers_are_read_in_order():
    headers = "In-Reply-To: <b@x>\nReferences: <b@x>\n <a@x>\nMessage-Id:\n <c@x>\n"
    assert read_headers(raw_letter("", headers=headers)) == Headers(
        "inna@example.com", "Re: Ночь 2", "<c@x>", ("<a@x>", "<b@x>"), "Inna"
    )


@pytest.mark.parametrize(
    ("field", "sender"),
    [
        ('"inna@example.com" <other@example.com>', "other@example.com"),
        ("Иванова, Инна <inna@example.com>", "inna@example.com"),
        ("inna@example.com, other@example.com", ""),
        ("inna@example.com <other@example.com>", ""),
        ("inna@example.com\nFrom: other@example.com", ""),
        ("Инна", ""),
        ("inna@почта.рф", "inna@xn--80a1acny.xn--p1ai"),
    ],
)
def test_the_sender_is_one_address_or_none(field, sender):
    assert read_headers(f"From: {field}\n\n".encode()).sender == sender
