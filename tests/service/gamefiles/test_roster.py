import io
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.gamefiles.faults import BadInput
from service.gamefiles.roster import read_reserve, read_roster, read_table
from service.gamefiles.roster_text import roster_text
from service.gamefiles.similar_names import families
from service.gamefiles.text import LARGEST_FILE
from service.play.setup.create import Player

PAIRS = [("Юля", "yulia@example.org"), ("Старый Ворон", "raven@example.org"), ("Олег", "oleg@example.org")]
TABLE = """\
Имя;Почта;Другие имена;Заметка
Юля;yulia@example.org;Юлька, Юлёк;Маша
Старый Ворон;raven@example.org;;Пётр
Олег;oleg@example.org;;
"""
FULL = [
    ("Юля", "yulia@example.org", ("Юлька", "Юлёк"), "Маша"),
    ("Старый Ворон", "raven@example.org", (), "Пётр"),
    ("Олег", "oleg@example.org", (), ""),
]
BODY = TABLE.partition("\n")[2]


def read(source):
    return [(entry.name, entry.email, entry.aliases, entry.note) for entry in read_roster(source)]


def refusal(source):
    with pytest.raises(BadInput) as caught:
        read_roster(source)
    return str(caught.value)


def lines(pattern, separator="\n"):
    return separator.join(
        pattern.format(n=n, name=name, mail=mail) for n, (name, mail) in enumerate(PAIRS, 1)
    )


@pytest.mark.parametrize(
    "source",
    [
        TABLE,
        BODY,
        *(TABLE.encode(encoding) for encoding in ("utf-8-sig", "utf-16", "cp1251", "koi8-r", "cp866")),
        TABLE.replace(";", "\t"),
        TABLE.replace(";", " | "),
        TABLE.replace("Юлька, Юлёк", '"Юлька, Юлёк"').replace(";", ","),
        TABLE.replace("Юлька, Юлёк", '"Юлька\nЮлёк"'),
        TABLE.replace("\n", ";;\r\n"),
        TABLE.replace("\n", "\n;;;\n\n"),
        TABLE.replace("@example.org", "@EXAMPLE.org\xa0"),
        TABLE.replace(";;Пётр", ";-;Пётр"),
        "sep=;\n" + TABLE,
        "Осенняя мафия;;;\nзапись до пятницы\n\n" + TABLE,
        TABLE + "Итого: 3;;;\n",
        "NAME;E-Mail;Aliases;Notes\n" + BODY,
        "Ник клона;Адрес эл. почты;Прозвища;Кто за клоном\n" + BODY,
        "Клон;email;Псевдонимы;Игрок\n" + BODY,
        "№;Заметка;Почта;Город;Имя;Другие имена\n1;Маша;yulia@example.org;Тверь;Юля;Юлька / Юлёк\n"
        "2;Пётр;raven@example.org;;Старый Ворон;\n3;;oleg@example.org;;Олег;\n4;;;;;\n",
    ],
)
def test_a_table_reads_the_same_however_it_was_saved(source):
    assert read(source) == FULL


@pytest.mark.parametrize(
    "source",
    [
        lines("{name} {mail}"),
        lines("{name} <{mail}>"),
        lines('"{name}" <{mail}>', ", "),
        lines("{name} ({mail})"),
        lines("{name}: {mail}"),
        lines("{mail}\t{name}"),
        lines("{mail} {name}"),
        lines("{n}. {name} — {mail}"),
        lines("{n}) {name}, {mail}"),
        lines("{n} {name} {mail}"),
        lines("{n};{name};{mail}"),
        lines("- {name} - mailto:{mail}"),
        lines("{name}     {mail}"),
        "| Имя | Почта |\n|---|---|\n" + lines("| {name} | {mail} |"),
        "Имя и почта\n" + lines("{name} {mail}"),
        "Состав на осень\n" + lines("{name}, {mail}"),
        "Топкапы\n\n" + lines("{name}, {mail}"),
        "Топкапы\n" + lines("{n}. {name}, {mail}"),
        "Юля, yulia@example.org\nСтарый Ворон <raven@example.org>\nОлег; oleg@example.org",
    ],
)
def test_a_typed_list_reads_the_same_however_it_was_typed(source):
    assert read(source) == [(name, mail, (), "") for name, mail in PAIRS]


@pytest.mark.parametrize(
    "source", [lines("{name}"), lines("{name}", ", "), "Игроки:\n" + lines("{n}. {name}")]
)
def test_names_alone_are_a_roster(source):
    assert read(source) == [(name, None, (), "") for name, _ in PAIRS]


@pytest.mark.parametrize("name", ["007", "7 гномов", "M@x", "Ник", "Игрок", "Анна-Мария", "Нет", "#1"])
def test_an_odd_nick_stays_as_it_is(name):
    assert read(f"{name}, odd@example.org\n" + lines("{name}, {mail}"))[0] == (
        name,
        "odd@example.org",
        (),
        "",
    )


@pytest.mark.parametrize("source", ["Ник, нет\nЮля\nМаска, Маша", "Ник, нет\nЮля\nМаска"])
def test_a_player_named_like_a_heading_is_not_lost(source):
    assert [entry.name for entry in read_roster(source)] == ["Ник", "Юля", "Маска"]


def test_without_headings_a_real_name_is_never_taken_for_an_alias():
    typed = "Юля, yulia@example.org, Маша, сестра Олега\nОлег, oleg@example.org, Пётр\nИнна, нет"

    assert read(typed) == [
        ("Юля", "yulia@example.org", (), "Маша, сестра Олега"),
        ("Олег", "oleg@example.org", (), "Пётр"),
        ("Инна", None, (), ""),
    ]


@pytest.mark.parametrize(
    ("source", "message"),
    [
        (TABLE.replace("raven@example.org", "raven@example"), "Строка 3: «raven@example» не похоже на адрес"),
        (BODY.replace("raven@example.org", "raven"), "Строка 2: «raven» не похоже на адрес"),
        (lines("{name} {mail}").replace("oleg@", "oleg."), "Строка 3: «oleg.example.org» не похоже"),
        (TABLE.replace("Олег", ""), "Строка 4: не указано имя"),
        (TABLE.replace("Олег", "юлек"), "Строка 4: «юлек» уже есть в строке 2"),
        ("\n\n" + TABLE.replace("oleg@", "yulia@"), "Строка 6: «yulia@example.org» уже есть в строке 4"),
        (TABLE.replace(";", ","), "Строка 2: ячеек здесь больше, чем заголовков"),
        (TABLE.replace("Маша", '"Маша'), "Строка 2: кавычка открыта"),
        ("Юля a@example.org b@example.org\nОлег c@example.org", "Строка 1: здесь два адреса"),
        ("Топкапы\n" + lines("{name}, {mail}"), "Строка 1: «Топкапы» — это заголовок или игрок без почты?"),
        (lines("{name};{mail};а;б;в"), "в каком столбце имена для игры: №1"),
        ("\n".join(f"Гость{n}" for n in range(60)), "Строка 51: игроков слишком много"),
        (lines("Маша;{name};{mail}"), "в каком столбце имена для игры: №1"),
        ("Ник\nЮля\nОлег", "Строка 1: «Ник» — это заголовок или игрок"),
        ("Маска, maska@\n" + lines("{name}, {mail}"), "Строка 1: «maska@» не похоже на адрес"),
        ("Имя;Почта\n", "нет ни одного игрока"),
        (" \n", "нет ни одного игрока"),
        (b"PK\x03\x04\x14\x00", "Сохраните её в формате .xlsx или CSV"),
        (b"a" * (LARGEST_FILE + 1), "слишком большой"),
    ],
    ids=lambda value: str(len(value)),
)
def test_a_fault_names_its_row(source, message):
    assert message in refusal(source)


def test_all_bad_rows_are_named_at_once():
    assert refusal(TABLE.replace(".org", "")).count("не похоже на адрес") == 3


def test_a_roster_that_was_written_out_reads_back_the_same():
    players = [*FULL, ('Кот; "Учёный"', None, (), "без почты, по ссылке")]

    assert read(roster_text([Player(*player) for player in players])) == players


@pytest.mark.parametrize(
    "text",
    [
        "Юля\nОлег\nИнна\n",
        "Юля, yulia@example.org, Маша\nОлег, oleg@example.org\nИнна\nПаша\n",
        "Имя; Другие имена\nЮля; Юлька, Юлёк\nОлег\n",
        "Имя; Почта; Другие имена\nЮля; —; Юлька\nОлег; oleg@example.org\nИнна\n",
    ],
)
def test_a_roster_is_written_out_as_a_person_would_type_it(text):
    assert roster_text([Player(*player) for player in read(text)]) == text


@given(
    st.binary(max_size=60)
    | st.lists(st.sampled_from([*';,|\t\n\r"<># .1-', "Имя", "Почта", "Юля", "a@b.ru"])).map("".join)
)
def test_anything_gives_players_or_a_message(source):
    try:
        assert all(entry.name for entry in read_roster(source))
    except BadInput as error:
        assert str(error)


TWO_NAMES = "Маша;Хюррем;m@example.org\nПётр;Султан;p@example.org"
CLONES = [("Хюррем", "m@example.org", (), "Маша"), ("Султан", "p@example.org", (), "Пётр")]


@pytest.mark.parametrize("headings", ["Ваше имя;Имя в игре", "Ник на форуме;Имя в игре", "Игрок;Клон"])
def test_a_heading_that_names_the_game_decides_between_two_names(headings):
    assert read(f"{headings};Почта\n{TWO_NAMES}") == CLONES


@pytest.mark.parametrize(
    "headings", ["Ник;Имя;Почта", "Имя;Ник;Почта", "Ваше имя;Кем будете;Почта", "Клон;Персонаж;Почта", ""]
)
def test_otherwise_the_master_chooses(headings):
    source = f"{headings}\n{TWO_NAMES}"

    assert read_table(source).could_be_name == [0, 1]
    assert "в каком столбце имена для игры" in refusal(source)
    for columns in (["note", "name", "email"], ["Заметка", " имя", "почта"]):
        assert [(e.name, e.email, e.aliases, e.note) for e in read_roster(source, columns)] == CLONES


@pytest.mark.parametrize(
    ("columns", "message"),
    [
        (["name"], "Столбцов в таблице — 3"),
        (["name", "name", "email"], "ровно у одного"),
        (["name", "город", "email"], "Допустимо: имя в игре, почта"),
    ],
)
def test_a_choice_of_columns_that_cannot_be_is_refused(columns, message):
    with pytest.raises(BadInput, match=message):
        read_roster(TWO_NAMES, columns)


@pytest.mark.parametrize(
    "address",
    ["olga. petrova@mail.ru", "olga_ petrova@mail.ru", "olga petrova@mail.ru", "olga .petrova@mail.ru"],
)
@pytest.mark.parametrize("line", ["Ольга {}", "Ольга, {}", "Ольга <{}>", "4. Ольга — {}"])
def test_an_address_with_a_space_is_never_cut_to_a_strangers(address, line):
    source = lines(line.replace("Ольга", "{name}").replace("{}", "{mail}")) + "\n" + line.format(address)

    assert f"Строка 4: «{address}» не похоже на адрес" in refusal(source)


def test_nor_is_one_with_a_comma():
    assert "«olga,petrova@mail.ru» не похоже" in refusal(
        lines("{name}, {mail}") + "\nОльга, olga,petrova@mail.ru"
    )


def test_a_latin_nick_before_an_address_is_a_name():
    assert [name for name, *_ in read("kotofey k@example.org\nSilver Moon s@example.org")] == [
        "kotofey",
        "Silver Moon",
    ]


@pytest.mark.parametrize("heading", ["", "Имя, Почта\n", "Ведущая: Оливка\nОсновной состав:\n"])
@pytest.mark.parametrize(
    "reserve",
    [
        "Запасные:\nВася, v@example.org",
        "\nРЕЗЕРВ\n1. Вася",
        "В запасе: Вася, Петя",
        "Вася (запасной), v@example.org",
    ],
)
def test_the_reserve_is_not_seated(heading, reserve):
    source = f"{heading}{lines('{name}, {mail}')}\n{reserve}"

    assert read(source) == [(name, mail, (), "") for name, mail in PAIRS]
    assert "Вася" in read_table(source).left_out[-1].cells[0]
    assert read_reserve(source)[0].name == "Вася"


def test_any_other_heading_inside_a_list_is_asked_about():
    assert "Строка 3: «Думают:» похоже на заголовок" in refusal("Юля\nОлег\nДумают:\nИнна")


def test_a_comment_takes_only_its_own_line():
    assert [name for name, *_ in read("# — осень —\nЮля\nОлег")] == ["Юля", "Олег"]


def workbook(rows):
    book, saved = openpyxl.Workbook(), io.BytesIO()
    sheet = book.create_sheet()
    for row in rows:
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def test_a_workbook_is_read_like_any_table():
    rows = [[None, *line.replace(", ", "\n").split(";")] for line in TABLE.splitlines()]

    assert read(workbook([["Осенняя игра"], [], *rows, [None, 7.0]])) == [*FULL, ("7", None, (), "")]
    assert "Строка 5: «x» не похоже" in refusal(workbook([*rows, [None, "Инна", "x"]]))


def test_a_workbook_that_unpacks_to_a_huge_size_is_refused():
    packed = io.BytesIO(workbook([["Юля"]]))
    with zipfile.ZipFile(packed, "a", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("xl/media/blank", bytes(20 * 2**20))

    assert "слишком большой" in refusal(packed.getvalue())


def test_look_alike_names_make_one_family():
    players = ["Маска 1", "Стас", "Маска 2", "Коля", "Маска 3", "Толя"]

    assert families(players, {}) == [["Маска 1", "Маска 2", "Маска 3"], ["Коля", "Толя"]]
