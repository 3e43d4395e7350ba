"""Sorts a colour, as BBCode or CSS writes it, into one of the few that a master can ask for."""

import colorsys
import re

from parsers.document import Colour

_NAMES: dict[Colour, str] = {
    "red": "red darkred crimson maroon firebrick brown tomato orangered indianred красный",
    "orange": "orange darkorange coral chocolate sienna sandybrown оранжевый",
    "yellow": "yellow gold goldenrod olive khaki желтый жёлтый",
    "green": "green darkgreen lime limegreen seagreen forestgreen darkolivegreen yellowgreen зеленый зелёный",
    "blue": "blue navy darkblue mediumblue royalblue dodgerblue deepskyblue steelblue cyan aqua teal синий",
    "purple": "purple indigo violet darkviolet darkorchid magenta fuchsia deeppink pink plum фиолетовый",
}
_BY_NAME = {name: colour for colour, names in _NAMES.items() for name in names.split()}
# The hue, in degrees, at which each colour ends.
_HUES: tuple[tuple[int, Colour], ...] = (
    (18, "red"),
    (42, "orange"),
    (70, "yellow"),
    (172, "green"),
    (255, "blue"),
    (335, "purple"),
    (361, "red"),
)
_LEAST_CHROMA = 0.2  # Below it a colour passes for black, grey or white.
_HEX = re.compile(r"#?([0-9a-f]{6}|[0-9a-f]{3})")
_RGB = re.compile(r"rgba?\((\d{1,3}),(\d{1,3}),(\d{1,3})")


def colour_of(written: str) -> Colour | None:
    """None for the colours of ordinary text, and for what is no colour."""
    value = written[:60].lower().replace(" ", "").removesuffix("!important").strip("\"'")
    if digits := _HEX.fullmatch(value):
        full = digits[1] if len(digits[1]) == 6 else "".join(2 * digit for digit in digits[1])
        return _by_hue(*bytes.fromhex(full))
    if numbers := _RGB.match(value):
        return _by_hue(*map(int, numbers.groups()))
    return _BY_NAME.get(value)


def _by_hue(red: int, green: int, blue: int) -> Colour | None:
    hue, saturation, value = colorsys.rgb_to_hsv(red / 255, green / 255, blue / 255)
    if saturation * value < _LEAST_CHROMA:
        return None
    return next(colour for end, colour in _HUES if hue * 360 < end)
