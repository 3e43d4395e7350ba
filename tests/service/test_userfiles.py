import unicodedata

import pytest

from service.userfiles import FileError, decode, line_of, load_yaml

TEXT = "players:\n  Андрей: {side: town}\n  Юля: {side: mafia}\n  Ёжик: {side: town}\n"
UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", [*UNICODE, "cp1251", "koi8-r", "cp866", "mac-cyrillic"])
def test_any_usual_encoding_gives_the_same_text(encoding):
    assert decode(TEXT.replace("\n", "\r\n").encode(encoding)) == TEXT


@pytest.mark.parametrize("encoding", ["cp1251", "koi8-r"])
@pytest.mark.parametrize("text", ["Юля", "Оля;Яна", "аня, боря, вера"])
def test_a_few_names_are_enough_to_tell_the_code_page(text, encoding):
    assert decode(text.encode(encoding)) == text


def test_letters_are_composed():
    assert decode(unicodedata.normalize("NFD", TEXT).encode()) == TEXT


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"PK\x03\x04\x14", "Это не текстовый файл"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "Это не текстовый файл"),
        (TEXT.encode() + b"x: \xff", "Текст повреждён"),
        ("ИННА, МАРИНА, ОЛЕГ, ЮЛЯ".encode("cp1251"), "кодировку не удалось определить"),
        (b"???;a@example.org\n????;b@example.org", "Текст повреждён"),
    ],
)
def test_what_is_not_text_is_refused(data, message):
    with pytest.raises(FileError, match=message):
        decode(data)


@pytest.mark.parametrize(
    ("text", "data"),
    [
        ("", None),
        ("at: 21:00\non: 2026-02-31", {"at": "21:00", "on": "2026-02-31"}),
        ("No: 007\n007: No\n7: 7\nnull: 1.10", {"No": "007", "007": "No", "7": 7, "null": "1.10"}),
        ("a: [true, False, ~, 2.5, -3, '4']", {"a": [True, False, None, 2.5, -3, "4"]}),
        ("{at: 21:00, to: a@b.ru}", {"at": "21:00", "to": "a@b.ru"}),
        ("a:\n\xa0\xa0b:\xa01", {"a": {"b": 1}}),
        ("a: &x {b: 1, c: 2}\nd: {<<: *x, c: 3}", {"a": {"b": 1, "c": 2}, "d": {"b": 1, "c": 3}}),
        ("---\na: 1\n---\n", {"a": 1}),
        ('{\n\t"a": "http://b"\n}', {"a": "http://b"}),
        ("{a: [1, 2,],}", {"a": [1, 2]}),
    ],
)
def test_a_file_means_what_its_author_meant(text, data):
    assert load_yaml(text) == data


BOMB = "a0: &a0 [x, x]\n" + "".join(f"a{n + 1}: &a{n + 1} [*a{n}, *a{n}, *a{n}]\n" for n in range(40))


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("Юля: 1\nОля: 2\nЮля: 3", "Строка 3: ключ «Юля» повторяется: он уже есть в строке 1"),
        ('{"a": 1,\n"a": 2}', "Строка 2: ключ «a» повторяется"),
        ("a:\n  b: 1\n\tc: 2", "Строка 3: здесь стоит табуляция"),
        ("a:\n\t- b", "Строка 2: здесь стоит табуляция"),
        ("```yaml\na: 1\n```", "Строка 1: .*Строки с ``` и // удалите"),
        ("%YAML 1.3\n---\na: 1", "Не удаётся прочитать"),
        ("a:\n    b: 1\n  c: 2", "Строка 3: сбит отступ"),
        ("a: 1\nb: 'x\nc: 2", "Строка 2: кавычка"),
        ("a: [1, 2\nb: 3", "Строка 2: пропущена запятая или не закрыта скобка"),
        ("a: 1\nb 2\nc: 3", "Строка 2: после ключа нужны двоеточие"),
        ("a: b: c", "Строка 1: двоеточие не на месте"),
        ("a: 1\nb: @x", "Строка 2: не удаётся прочитать"),
        ("a: 1\nb: \x07", "Строка 2: в тексте есть невидимый"),
        ("[x]: 1", "Строка 1: ключом может быть"),
        ("a: *b", "читается как ссылка"),
        ("a: &a [*a]", "слишком большой объём"),
        ("a: 1\n---\nb: 2", "несколько документов"),
        pytest.param(BOMB, "слишком большой объём", id="aliases"),
        pytest.param("[" * 100_000, "слишком много уровней", id="depth"),
    ],
)
def test_a_broken_file_names_the_line_and_the_cause(text, message):
    with pytest.raises(FileError, match=message):
        load_yaml(text)


def test_a_key_path_leads_to_the_line_of_its_deepest_part():
    text = "a: 1\nb:\n  - c: 1\n  - c: 2\n    d: 3"
    assert [line_of(text, path) for path in (["b", 1, "d"], ["b", 1, "x", "y"], ["b"])] == [5, 4, 2]
