"""The lines with which mail clients introduce an earlier letter."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from parsers.markup.voiced_text import Line

_FLAGS = re.IGNORECASE | re.VERBOSE
_LONGEST_HEADER = 400
_MOST_FIELD_LINES = 16

_REPLY = r"""(?:исходное|оригинальное|первоначальное|вихідне|оригінальне)\ (?:сообщение|письмо|повідомлення)
    | original\ (?:message|e?mail) | reply\ message | ursprüngliche\ nachricht | message\ d.origine"""
_FORWARD = r"""(?:начало\ )?(?:пересылаем|пересланн|переслан|перенаправленн|переадресованн
    |перенаправлен)[ое][гое]{0,2}\ (?:сообщени[ея]|письм[оа]|повідомлення) | (?:begin\ )?forwarded\ message"""
_TITLE = rf"(?:{_REPLY}|(?P<forward>{_FORWARD}))"
_RULED_TITLE = re.compile(
    rf"(?<![-—_=*])[-—_=*]{{2,}}+\ *+{_TITLE}(?:[^-—_=*]{{0,120}}+[-—_=*]{{2,}}+)?", _FLAGS
)
# In any language: the address that follows tells it from a player's own heading.
_ANY_RULED_TITLE = re.compile(r"-{4,}+ ?[^\W\d][^-]{5,60}+-{4,}+")
_BARE_TITLE = re.compile(rf"{_TITLE}\ ?:?", _FLAGS)
FORWARD_END = re.compile(r"--\ *(?:(?:конец|завершение)\ пересы?л|end\ (?:of\ )?forwarded)[^\n]*", _FLAGS)

_FIELD = re.compile(
    r"""\*?(?: (?P<sender>от|от\ кого|отправитель|від|from|von|de)
             | (?P<date>отправлено|дата|дата\ отправки|когда|надіслано|відправлено
               |sent|date|gesendet|datum|envoyé)
             | (?P<recipient>кому|to|an|à) | (?P<subject>тема|subject|betreff|objet)
             | (?P<other>копия|cc|reply-to|ответ-кому|важность|importance)
    )\ ?:""",
    _FLAGS,
)
_GLUED_FIELDS = re.compile(
    r"(?:От|From): [^\n]{0,200}?(?:Отправлено|Дата|Кому|Sent|Date|To): .{0,200}?(?:Тема|Subject):"
)
_RULE = re.compile(r"[-_=—]{4,}")

_MONTH = r"""(?:янв|фев|мар|апр|ма[йя]|июн|июл|авг|сен|окт|ноя|дек
    |січ|лют|бер|кві|тра|чер|лип|сер|вер|жов|лис|гру
    |jan|feb|m[aä]r|apr|ma[yi]|jun|jul|aug|sep|o[ck]t|nov|de[cz])[^\W\d]{0,6}\.?"""
_WEEKDAY = r"""(?:понедельник|вторник|сред[ау]|четверг|пятниц[ау]|суббот[ау]|воскресенье
    |\b(?:пн|вт|ср|чт|пт|сб|вс|нд|пон|втр|срд|чтв|птн|суб|вск|(?:mon|tue|wed|thu|fri|sat|sun)[a-z]{0,6})
    |(?:пн|вт|ср|чт|пт|сб|вс|mon|tue|wed|thu|fri|sat|sun)(?=,))\.?,?\ """
_TIME = r"\d{1,2}:\d\d"
_DATE = rf"""(?:(?:[0-2]?\d|3[01])[./-]\d{{1,2}}[./-](?:20)?\d\d|20\d\d[./-]\d{{1,2}}[./-]\d{{1,2}}
    |(?:[0-2]?\d|3[01])\.?[\ -]{_MONTH}|\b{_MONTH}\ \d{{1,2}}\b|\b(?:сегодня|вчера)(?=,\ {_TIME}))"""
_WROTE = r"\b(?:(?:на)?писа(?:л[аи]?|в)|пишет|пише|wrote|writes|schrieb|a\ écrit)\b(?:\ ?\(-?(?:а|ла)\))?"
_ADDRESS = r"[\w.+-]@[\w-]+\.\w"

_DATED_START = re.compile(
    rf"""(?:(?:\b|(?=(?-i:[A-ZВ]))(?<=(?-i:[а-я])))
    (?:вы\ писали|в\ письме\ от|you\ wrote|on|am|le|во?|вкл\.)\ )?
    (?:{_TIME}\ ?(?:[дп]п|[ap]m)?,\ )?
    (?:{_WEEKDAY}\ *)?{_DATE}""",
    _FLAGS,
)
_HAS_TIME = re.compile(_TIME)
_HAS_TIME_OR_YEAR = re.compile(rf"{_TIME}|\b20\d\d\b")
_HAS_ADDRESS = re.compile(_ADDRESS)
# Only a date may follow the verb: «Паша писал ерунду, поэтому:» is a person's own sentence.
_WROTE_LAST = rf"{_WROTE}(?=[\ :-]*$|,?\ (?:(?:в|on)\ )?(?:{_WEEKDAY}|{_DATE}))"
_HAS_WROTE = re.compile(rf"{_WROTE_LAST}|\bschrieb\b", _FLAGS)
_NAME = r"""(?:(?-i:[A-ZА-ЯЁ"«])[^\s.!?]*\ )"""
_NAMED_START = re.compile(
    rf"""{_NAME}{{1,4}}{_WROTE_LAST} | (?:\*\ )?{_NAME}{{0,4}}<[^<>]*@[^<>]*> | \S+@\S+\ {_WROTE_LAST}
       | (?:quoting|цитирую|цитата\ от)\ .{{0,80}}@""",
    _FLAGS,
)
_DATE_AND_NAME = re.compile(rf"{_TIME}[\d :+-]*,? (?:от )?{_NAME}{{0,3}}[A-ZА-ЯЁ]\S*:$")


class Header(NamedTuple):
    start: int
    end: int
    forward: bool = False
    certain: bool = True  # False: a person could have typed these words himself.


def header_at(lines: Sequence[Line], index: int) -> Header | None:
    """The header that begins in this line, perhaps glued to the end of the answer."""
    return (
        _title(lines[index]) or _fields(lines, index) or _attribution(lines, index) or _foreign(lines, index)
    )


def _title(line: Line) -> Header | None:
    """-----Исходное сообщение-----"""
    title = _BARE_TITLE.fullmatch(line.text) or _RULED_TITLE.search(line.text, 0, 25_000)
    if not title:
        return None
    end = line.end if _FIELD.match(line.text[title.end() :].lstrip()) else line.start + title.end()
    return Header(line.start + title.start(), end, forward=bool(title["forward"]))


def _foreign(lines: Sequence[Line], index: int) -> Header | None:
    """----- Messaggio inoltrato -----, with the sender's address beside or under it."""
    title = _ANY_RULED_TITLE.match(lines[index].text)
    addressed = (line for line in lines[index : index + 3] if has_address(line.text))
    last = next(addressed, None) if title else None
    return Header(lines[index].start, last.end) if last else None


def _fields(lines: Sequence[Line], index: int) -> Header | None:
    """От: … / Отправлено: … / Кому: … / Тема: …, perhaps under a rule."""
    line = lines[index]
    if glued := _GLUED_FIELDS.search(line.text, 0, 25_000):
        return Header(line.start + len(line.text[: glued.start()].rstrip("-_ ")), line.end)
    first = index + bool(_RULE.fullmatch(line.text))
    seen: set[str | None] = set()
    last = first - 1
    for position in range(first, min(len(lines), first + _MOST_FIELD_LINES)):
        field = _FIELD.match(lines[position].text)
        if field and field.lastgroup not in seen:
            seen.add(field.lastgroup)
            last = position
        elif not seen or position > last + 1:  # One line may be the wrapped end of a field.
            break
    # «От: Инна / Кому: Олег» alone may be a player's labelled order.
    technical = "date" in seen or any(has_address(lines[at].text) for at in range(first, last + 1))
    if len(seen) >= 3 or (len(seen) == 2 and technical):
        return Header(line.start, lines[last].end)
    return None


def _attribution(lines: Sequence[Line], index: int) -> Header | None:
    """14.03.2025 21:02, Ведущая пишет:, which may be wrapped over up to three lines."""
    line = lines[index]
    found = _attribution_start(line.text)
    if found is None:
        return None
    start, end, text = line.start + found, line.end, line.text[found:]
    for following in [*lines[index + 1 : index + 3], None]:
        if header := _whole_attribution(start, end, text):
            return header
        if (
            following is None
            or following.start > end + 2
            or _attribution_start(following.text, named=False) == 0
        ):
            break
        end, text = following.end, f"{text} {following.text}"
    # Rambler ends the line with the address, and no colon.
    if line.text.endswith(">") and has_address(line.text) and _HAS_TIME.search(line.text):
        return Header(start, line.end)
    return None


def _whole_attribution(start: int, end: int, text: str) -> Header | None:
    if len(text) > _LONGEST_HEADER:
        return None
    addressed, wrote = has_address(text), bool(_HAS_WROTE.search(text))
    # Gmail may wrap before the address's closing bracket, and that line then passes for a quote.
    if addressed and (wrote or text.endswith(":") or text.rfind("<") > text.rfind(">")):
        return Header(start, end)
    if text.endswith(":") and (wrote or _DATE_AND_NAME.search(text)):
        return Header(start, end, certain=bool(_HAS_TIME_OR_YEAR.search(text)))
    return None


def _attribution_start(text: str, *, named: bool = True) -> int | None:
    if named and _NAMED_START.match(text[:_LONGEST_HEADER]):
        return 0
    tail = max(0, len(text) - _LONGEST_HEADER)
    if not _HAS_TIME_OR_YEAR.search(text, tail):
        return None
    # The last date: an answer glued before the header may name one of its own.
    dates = [date.start() for date in _DATED_START.finditer(text, tail)]
    if not dates:
        return None
    return dates[-1] if text[: dates[-1]].strip("-— ") else 0


def has_address(text: str) -> bool:
    return "@" in text and bool(_HAS_ADDRESS.search(text[:_LONGEST_HEADER]))
