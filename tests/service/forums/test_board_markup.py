import re
from html import escape

import pytest
from hypothesis import given
from hypothesis import strategies as st

from service.forums.board_markup import spell

POST = """<p><b>Итог </b>дня<br>
    Аня: <a href="https://forum.example/t?a=1&amp;b=[2]">голос</a></p>
<p>Ночник 12</p>"""
URL = "https://forum.example/t?a=1&b=%5B2%5D"


@pytest.mark.parametrize(
    ("dialect", "source"),
    [
        ("bbcode", f"[b]Итог[/b] дня\nАня: [url={URL}]голос[/url]\n\nНочник 12"),
        ("markdown", f"**Итог** дня  \nАня: [голос]({URL})\n\nНочник 12"),
        ("plain", f"Итог дня\nАня: голос ({URL})\n\nНочник 12"),
        (
            "html",
            f'<p><strong>Итог</strong> дня<br> Аня: <a href="{escape(URL)}">голос</a></p> <p>Ночник 12</p>',
        ),
    ],
)
def test_a_post_is_spelt_in_the_boards_markup(dialect, source):
    assert spell(POST, dialect) == source


@given(
    st.lists(st.sampled_from(["[", "]", "/", "b", "quote", "plain", "<", ">", "&", "#91;", "*", " ", "Аня"])),
    st.sampled_from(["bbcode", "xenforo", "html"]),
)
def test_no_name_adds_a_tag_of_its_own(pieces, dialect):
    source = spell(f"<b>Игрок {escape(''.join(pieces))}</b>", dialect)

    inner = re.fullmatch(r"\[b\](?:\[plain\](.*)\[/plain\]|(.*))\[/b\]|<strong>(.*)</strong>", source)
    assert not re.search(r"[\[\]]|<[a-z/]|&#", inner[inner.lastindex])


def test_only_web_addresses_become_links():
    assert spell('<a href="javascript:alert(1)">голос</a>', "html") == "голос"
