import pytest

from parsers.document import MAX_OWN_CHARACTERS, MAX_QUOTE_DEPTH, Document, Flaw
from parsers.markup import read_markup

VOTE = "Голосую за Олега"
OWN = "А почему?"


def bold_words(text, markup):
    document = read_markup(text, markup)
    return [document.text[start:end] for start, end in document.bold]


@pytest.mark.parametrize(
    ("markup", "not_his"),
    [
        *((markup, f"> {VOTE}\n") for markup in ("plain", "bbcode", "markdown")),
        *((markup, f"[quote=Паша]{VOTE}[/quote] ") for markup in ("plain", "bbcode", "markdown", "html")),
        ("plain", f"  >> {VOTE}\n"),
        ("plain", f"Паша написал(а):\n> {VOTE}\n"),
        ("plain", "".join(f"{letter}\u0336" for letter in VOTE)),
        ("bbcode", f'[QUOTE="[ЧК] Паша, post: 1"][quote]x[/quote][b]{VOTE}[/QUOTE]'),
        ("bbcode", f"[quote=Паша post_id=4 time=1][s]{VOTE}[/quote]"),
        ("bbcode", f"[b]> {VOTE}[/b]\n"),
        ("bbcode", f"[s][b]{VOTE}[/b][/s][img]https://example.com/a.gif[/img]"),
        ("bbcode", f"[code][quote]{VOTE}[/code]"),
        ("markdown", f"~~{VOTE}~~ `{VOTE}` ![смайл](/a.png)"),
        ("markdown", f"```\n{VOTE}\n```\n<del>{VOTE}</del>"),
        ("html", f"<p>&gt; {VOTE}</p>"),
        ("html", '<code style="text-decoration: line-through">Олег</code>'),
        ("html", f'<span style="text-decoration: line-through">{VOTE}</span><img alt=":)">'),
        ("html", f"<pre>{VOTE}</pre><code>{VOTE}</code><script>{VOTE}</script><!-- <blockquote> -->"),
        ("html", f"<blockquote><div><cite>Паша писал(а):</cite>{VOTE}</div></blockquote>"),
        (
            "html",
            f'<div class="quote-box"><cite>Паша написал(а):</cite><blockquote>{VOTE}</blockquote></div>',
        ),
        ("html", f'<div class="bbCodeBlock bbCodeBlock--quote"><div>Паша:</div><div>{VOTE}</div></div>'),
        ("html", f'<div class="bbcode_container"><div class="bbcode_quote">{VOTE}</div></div>'),
        (
            "html",
            f'<div class="smallfont">Цитата:</div>'
            f'<table><td class="alt2" style="border:1px inset">{VOTE}</table>',
        ),
        ("html", f'<blockquote class="ipsQuote"><div class="ipsQuote_contents">{VOTE}</div></blockquote>'),
        ("html", f'<dl class="post-sig"><dd>{VOTE}</dd></dl>'),
    ],
)
def test_what_is_not_the_authors_is_left_out(markup, not_his):
    assert read_markup(not_his + OWN, markup) == Document(OWN)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("bbcode", f"[spoiler=Мастеру][color=black]{VOTE}[/color][/spoiler]"),
        ("bbcode", f"{VOTE}[/b][/i]"),
        ("markdown", f">!{VOTE}!<"),
        ("markdown", f"## ||{VOTE}||"),
        ("markdown", "Голосую за [Олега](https://example.com/u/7)"),
        ("html", f"<details><summary>Спойлер</summary>{VOTE}</details>"),
        (
            "html",
            f'<div class="quote-box spoiler-box"><div>Свёрнуто</div><blockquote>{VOTE}</blockquote></div>',
        ),
        ("html", f'<blockquote class="postcontent restore">{VOTE}</blockquote>'),
        ("markdown", "Голосую за `Олега`"),
        ("html", "Голосую за <code>Олега</code>"),
        ("html", "<p>Голо&shy;сую\n  за&nbsp;<i>Оле</i>га"),
    ],
)
def test_spoilers_and_decoration_are_his_own_words(markup, text):
    assert read_markup(text, markup) == Document(VOTE)


@pytest.mark.parametrize(
    "text",
    [
        f">_< {VOTE}",
        f">>> {VOTE} <<<",
        "[Ночь 2] *кланяется* за __Night_Owl, привет~~",
        "От: Инна\nКому: Олег\nПроверка: Юля",
        f"Долго думал\n--\n{VOTE}",
        f"С уважением к Паше, но {VOTE}",
        f"Итог на 14.03.2025, 21:00:\n{VOTE}",
        f"Паша написал чушь, поэтому так:\n{VOTE}",
    ],
)
def test_text_that_only_resembles_markup_is_untouched(text):
    assert read_markup(text, "plain") == Document(text)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        *(
            ("bbcode", f"[quote=Паша]{VOTE}{end} {OWN}")
            for end in ("[/quote", "/quote]", "[quote]", "[/qu]", "")
        ),
        ("bbcode", f"quote=Паша]{VOTE}[/quote] {OWN}"),
        ("bbcode", f"[quote=Паша {VOTE}"),
        ("bbcode", f"[quote][quote]Нет[/quote]{VOTE}"),
        ("bbcode", f"[quote]Нет[/quote]{VOTE}[/quote]"),
        ("bbcode", f"[s]{VOTE}"),
        ("bbcode", f"{VOTE}[/s]"),
        ("markdown", f"~~{VOTE}"),
        ("markdown", f"```\n{VOTE}"),
        ("html", f"<blockquote>{VOTE} {OWN}"),
        ("html", f"<blockquote>{VOTE}</blockquote {OWN}<br>"),
        ("html", f"{VOTE}</blockquote>{OWN}"),
        ("html", f"<div><blockquote>Нет</div>{VOTE}</blockquote>"),
        ("html", f"<s>{VOTE}"),
        ("html", f"[quote=Паша]<b>{VOTE}</b>[/quote {OWN}"),
    ],
)
def test_broken_markup_never_makes_quoted_words_his_own(markup, text):
    document = read_markup(text, markup)
    assert VOTE not in document.text
    assert VOTE in document.doubtful
    assert document.flaws == (Flaw.BROKEN_MARKUP,)


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("bbcode", "За [b] Старого [i]Ворона[/i] [/b], да"),
        ("bbcode", "За [b]Старого Ворона"),
        ("markdown", "За ***Старого Ворона***!"),
        ("markdown", "За __Старого Ворона__"),
        ("html", "За <b>Старого</b><strong> Ворона"),
        ("html", '<b style="font-weight:normal">За <span style="font-weight: 700">Старого Ворона</span></b>'),
    ],
)
def test_bold_is_found_even_if_unclosed(markup, text):
    assert bold_words(text, markup) == ["Старого Ворона"]
    assert read_markup(text, markup).flaws == ()


def test_lines_are_kept_and_a_quote_separates_what_surrounds_it():
    assert read_markup("<p>а<br>б<br><br>в</p><ul><li>г<li>д</ul>", "html").text == "а\nб\n\nв\nг\nд"
    assert read_markup("не[quote]x[/quote]голосую", "bbcode").text.splitlines()[::2] == ["не", "голосую"]
    assert bold_words("[b]Оля\nОлег[/b]", "bbcode") == ["Оля", "Олег"]


@pytest.mark.parametrize(
    ("markup", "opening", "closing"),
    [("bbcode", "[quote]", "[/quote]"), ("html", "<blockquote>", "</blockquote>"), ("markdown", "> ", "")],
)
def test_quotes_may_be_only_so_deep(markup, opening, closing):
    def nested(depth):
        return read_markup(f"{opening * depth}{VOTE}{closing * depth}\n{OWN}", markup)

    assert nested(MAX_QUOTE_DEPTH) == Document(OWN)
    assert nested(MAX_QUOTE_DEPTH + 1).flaws == nested(10_000).flaws == (Flaw.QUOTES_TOO_DEEP,)


def test_only_own_text_counts_towards_the_length_limit():
    longest = "я" * MAX_OWN_CHARACTERS
    assert read_markup(f"> {VOTE}\n" * 10_000 + longest, "plain") == Document(longest)
    assert read_markup(longest + "я", "plain") == Document(longest, flaws=(Flaw.TEXT_TOO_LONG,))


def test_html_nested_beyond_reason_is_not_parsed():
    assert read_markup("<div>" * 50_000, "html").flaws == (Flaw.TEXT_TOO_LONG,)


@pytest.mark.parametrize(
    ("text", "asked"),
    [("> Кто мирный?)\n\nМила", True), ("[quote]Кто? Никто.[/quote]Мила", False), ("Мила\n> Кто?", False)],
)
def test_a_text_under_a_quoted_question_is_known(text, asked):
    assert read_markup(text, "markdown").asked is asked


@pytest.mark.parametrize("markup", ["plain", "html"])
def test_a_letter_typed_as_two_characters_is_one(markup):
    assert read_markup("Андреи\u0306 и Соловье\u0308ва", markup) == Document("Андрей и Соловьёва")
