import pytest

from parsers.markup import read_markup


def coloured(text, markup):
    document = read_markup(text, markup)
    return [(document.text[start:end], colour) for start, end, colour in document.coloured]


@pytest.mark.parametrize(
    ("markup", "text"),
    [
        ("bbcode", "Ну, [color=red]Старый Ворон[/color]!"),
        ("bbcode", 'Ну, [COLOR="#BF0000"][b]Старый[/b] Ворон[/COLOR]!'),
        ("bbcode", "[color=#333]Ну, [color=rgb(226, 80, 65)]Старый Ворон[/color]![/color]"),
        ("html", 'Ну, <font color="DarkRed">Старый Ворон</font>!'),
        ("html", 'Ну, <span style="background-color: blue; color:#f00">Старый Ворон</span>!'),
    ],
)
def test_any_shade_of_red_is_red(markup, text):
    assert coloured(text, markup) == [("Старый Ворон", "red")]


def test_each_colour_has_its_own_range():
    text = "[color=#0040FF]Юля[/color] [color=green]Олег[/color] [color=gray]Инна[/color]"
    assert coloured(text, "bbcode") == [("Юля", "blue"), ("Олег", "green")]


def test_a_colour_left_open_in_a_quote_does_not_reach_the_answer():
    assert coloured("[quote][color=red]Юля[/quote]Олег", "bbcode") == []


def test_a_required_colour_stands_in_place_of_bold():
    document = read_markup("[b]Юля[/b], [color=red]Олег[/color], [color=blue]Инна[/color]", "bbcode")
    assert [document.text[start:end] for start, end in document.marked_by("red").bold] == ["Олег"]
