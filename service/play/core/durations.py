"""Reads a length of time as people write it: «90m», «1 ч 30 мин», «двое суток», «полтора часа»."""

import re

SECONDS = {
    "w|weeks?|нед|недел[яиюь]": 7 * 86400,
    "d|days?|д|дн|день|дня|дней|сут|сутки|суток": 86400,
    "h|hrs?|hours?|ч|час|часа|часов": 3600,
    "m|mins?|minutes?|м|мин|минут[аыу]?": 60,
    "s|secs?|seconds?|с|сек|секунд[аыу]?": 1,
}
NUMERALS = {
    "один|одна|одну|одни": 1, "два|две|двое": 2, "три|трое": 3, "четыре|четверо": 4, "пять|пятеро": 5,
    "шесть|шестеро": 6, "семь|семеро": 7, "восемь": 8, "девять": 9, "десять": 10, "одиннадцать": 11,
    "двенадцать": 12, "тринадцать": 13, "четырнадцать": 14, "пятнадцать": 15, "шестнадцать": 16,
    "семнадцать": 17, "восемнадцать": 18, "девятнадцать": 19, "двадцать": 20, "тридцать": 30, "сорок": 40,
    "пятьдесят": 50, "шестьдесят": 60, "семьдесят": 70, "восемьдесят": 80, "девяносто": 90,
    "полтора|полторы": 1.5, "пол": 0.5, "четверть": 0.25,
}  # fmt: skip
UNIT = "|".join(SECONDS)
AMOUNT = re.compile(rf"(\d{{1,8}}(?:[.,]\d+)?)\s*({UNIT})(?![a-zа-я])\.?,?\s*(?:и\s+)?")
# With no number, these mean one: «час», but not «часа» or «ч».
ONE = re.compile(r"(?:неделя|неделю|сутки|день|час|минута|минуту)\b")


def seconds_in(text: str) -> float | None:
    """None if it is not understood. A number needs its unit, unless it is zero."""
    if re.search(r"\d\s+\d", text):  # «20 5» is a slip, unlike «двадцать пять».
        return None
    text = _in_figures(" ".join(text.lower().split()))
    if text != "0" and (not text or AMOUNT.sub("", text)):
        return None
    return sum(float(amount.replace(",", ".")) * _seconds(unit) for amount, unit in AMOUNT.findall(text))


def _in_figures(text: str) -> str:
    text = re.sub(rf"\bпол-?(?=(?:{UNIT})\b)", "пол ", text)
    for words, number in NUMERALS.items():
        text = re.sub(rf"\b(?:{words})\b", str(number), text)
    text = re.sub(r"\b([2-9])0 ([1-9])\b", r"\1\2", text)
    text = re.sub(r"\b(\d+) с половиной\b", r"\1.5", text)
    return f"1 {text}" if ONE.match(text) else text


def _seconds(unit: str) -> int:
    return next(seconds for words, seconds in SECONDS.items() if re.fullmatch(words, unit))
