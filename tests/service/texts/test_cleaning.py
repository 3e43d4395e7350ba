import pytest

from service.texts.cleaning import one_line


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        (" Рыжая\u00a0\n Лиса\t", "Рыжая Лиса"),
        ("\ufeffО\u200bл\u200dя\u200d", "Оля"),
        ("Андреи\u0306", "Андрей"),
        ("Оля 👩\u200d🎨 ❤️\u200d🔥", "Оля 👩\u200d🎨 ❤️\u200d🔥"),
        ("👩\u200dОля", "👩Оля"),
    ],
)
def test_a_field_keeps_what_can_be_seen_in_it(typed, kept):
    assert one_line(typed) == kept
