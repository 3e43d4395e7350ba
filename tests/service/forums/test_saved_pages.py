"""`nochnik forum read` on small pages of our own."""

import json
import os
from datetime import UTC, datetime
from email.message import EmailMessage

import pytest
from typer.testing import CliRunner

from service.cli.main import app
from tests.service.forums.pretend import facts
from tests.service.forums.skins import PROSILVER, SKINS, VBULLETIN_3

VOTE = "Голосую за Аню, она всё время молчит"


def page(skin=PROSILVER, body=VOTE, **changes):
    return skin.frame.format(skin.post.format(**facts(4, body, "Борис") | changes))


@pytest.fixture
def read(tmp_path):
    def run(content, *options):
        path = tmp_path / "topic.html"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        saved_at = datetime(2025, 3, 1, 22, tzinfo=UTC).timestamp()
        os.utime(path, (saved_at, saved_at))
        return CliRunner().invoke(app, ["forum", "read", str(path), *options])

    return run


@pytest.fixture
def read_one(read):
    return lambda content, *options: json.loads(read(content, "--json", *options).stdout)


def test_a_post_is_one_json_line(read_one):
    assert read_one(page()) == {
        "id": "4",
        "author": "Борис",
        "posted_at": "2025-03-01T09:04:00+00:00",
        "precision": "second",
        "text": VOTE,
        "author_id": "5",
        "edited": False,
    }


def test_without_json_it_is_a_table_in_local_time(read):
    assert f"4     01.03.2025 12:04:00  Борис  {VOTE}" in read(page()).stdout


@pytest.mark.parametrize("declared", ["", '<meta charset="utf-8">', '<meta charset="windows-1251">'])
@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1251", "koi8-r", "cp866"]
)
def test_the_encoding_is_found_whatever_the_page_declares(read_one, encoding, declared):
    assert read_one((declared + page(VBULLETIN_3)).encode(encoding))["text"] == VOTE


def test_a_page_saved_as_one_file_is_unpacked(read_one):
    archive = EmailMessage()
    archive["From"] = "Saved by a browser"
    archive.add_related(page(), subtype="html", cte="quoted-printable")

    assert read_one(archive.as_bytes())["text"] == VOTE


def test_a_page_that_went_through_an_xml_tool_is_read(read_one):
    assert read_one('<script src="a.js"/><iframe/>' + page())["text"] == VOTE


@pytest.mark.parametrize(
    ("skin", "others"),
    [
        ("prosilver", "<blockquote><div><cite>Аня писала:</cite>За Веру</div></blockquote>"),
        ("prosilver", '<span style="text-decoration: line-through">За Веру</span>'),
        ("subsilver", '<div class="quotetitle">Аня писала:</div><div class="quotecontent">За Веру</div>'),
        ("xenforo", '<div class="bbCodeBlock bbCodeBlock--quote">За Веру</div>'),
        (
            "vbulletin3",
            '<div style="margin:20px"><div class="smallfont">Цитата:</div>'
            '<table><tr><td class="alt2">За Веру</td></tr></table></div>',
        ),
        ("vbulletin4", '<div class="bbcode_container"><div class="bbcode_quote">За Веру</div></div>'),
        ("invision", '<blockquote class="ipsQuote"><div class="ipsQuote_citation">Аня:</div>За</blockquote>'),
        ("mybb", '<div class="quote-box"><cite>Аня:</cite><blockquote><p>За Веру</p></blockquote></div>'),
    ],
)
def test_quotes_struck_text_and_signatures_are_left_out(read_one, skin, others):
    assert read_one(page(SKINS[skin], others + VOTE))["text"] == VOTE


def test_a_mybb_spoiler_is_the_authors_own(read_one):
    spoiler = f'<div class="quote-box spoiler-box"><div>Свёрнуто</div><blockquote>{VOTE}</blockquote></div>'

    assert read_one(page(SKINS["mybb"], spoiler))["text"] == VOTE


@pytest.mark.parametrize(
    ("body", "edited"),
    [
        ("Привет<br><b>Добавлено через 5 минут</b><br>За Аню", True),
        ("Привет<br>Отправлено спустя 2 минуты 3 секунды:<br>За Аню", True),
        ("Привет<br>- - - Добавлено - - -<br>За Аню", True),
        ("<blockquote>Добавлено через 5 минут</blockquote>За Аню", False),
    ],
)
def test_a_merged_post_is_flagged(read_one, body, edited):
    assert read_one(page(body=body))["edited"] is edited


def test_a_merge_drawn_as_a_quote_is_flagged(read_one):
    body = f'Привет<div class="doublePost"><blockquote>Позже</blockquote></div>{VOTE}'

    assert read_one(page(SKINS["xenforo"], body))["edited"]


@pytest.mark.parametrize(
    ("options", "moment"),
    [([], "2025-03-01T19:10:00+00:00"), (["--timezone", "Europe/Moscow"], "2025-03-01T21:10:00+00:00")],
)
def test_today_is_the_day_of_saving_in_the_boards_zone(read_one, options, moment):
    footer = '<div id="footer_time">Часовой пояс GMT +5, время: 03:00.</div>'

    post = read_one(page(VBULLETIN_3, local="Сегодня, 00:10") + footer, *options)

    assert (post["posted_at"], post["precision"]) == (moment, "minute")


def test_an_engine_may_be_named_with_its_version(read_one):
    assert read_one(page(), "--engine", "phpBB3")["id"] == "4"


@pytest.mark.parametrize(
    ("content", "options", "reason"),
    [
        ("", [], "пуст"),
        ("<p>Рецепт борща</p>", [], "Не удалось узнать движок"),
        (bytes(range(256)), [], "неизвестная кодировка"),
        (PROSILVER.frame.format(PROSILVER.login), [], "страница входа"),
        (page(), ["--engine", "xenforo"], "Не удалось разобрать"),
        (page(), ["--engine", "smf"], "Нет движка «smf»"),
        (page(), ["--timezone", "Москва"], "Нет часового пояса «Москва»"),
    ],
    ids=["empty", "no forum", "binary", "login", "wrong engine", "unknown engine", "unknown zone"],
)
def test_a_failure_is_one_reason_in_russian(read, content, options, reason):
    result = read(content, "--json", *options)

    assert (result.exit_code, result.stdout) == (1, "")
    assert reason in result.stderr


def test_a_missing_file_is_named(tmp_path):
    result = CliRunner().invoke(app, ["forum", "read", str(tmp_path / "lost.html")])

    assert result.exit_code == 1
    assert "lost.html" in result.stderr
