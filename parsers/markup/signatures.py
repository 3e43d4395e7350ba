"""Takes the signature off, and leaves what was written after it."""

import re
from collections.abc import Sequence
from typing import Any

from parsers.document import MAX_OWN_CHARACTERS
from parsers.markup.voiced_text import Line, Voice, VoicedText
from parsers.russian.morphology import analyses

_FLAGS = re.IGNORECASE | re.VERBOSE
_LONGEST_SIGNATURE_LINE = 160

POSTSCRIPT = re.compile(
    r"""^\W{0,3}(?: (?:[pрп]\.?\ ?){1,3}[sс]\b | з\.?\ ?ы\b | upd | апд\b | постскриптум
      | поправка | ой\b | стоп\b
      | нет\b | хотя\b | кстати\b | (?:я\ )?передумал | (?:чуть\ не\ |совсем\ )?забыл | [иа]\ ещ[её]\b
      | (?:а|да|ах\ да),? \ (?:и|нет|да|чуть|точно)\b)""",
    _FLAGS | re.MULTILINE,
)
_BEFORE_POSTSCRIPT = re.compile(r" (?=(?:P\.? ?S|З\.?Ы)\b)")
_DEVICE = re.compile(
    r"""(?: (?:отправлено|послано|надіслано|sent)\ (?:с|со|из|через|з|із|from|with|via|using)[ ]
            (?=[^\n]{0,50}?(?:[a-z]{3}|почт|мобильн|телефон|смартфон|планшет|устройств|приложени
      |айфон|яндекс))
          | (?:получить|получите|скачать|скачайте|загрузить|get)\ (?:outlook|bluemail|typeapp)
    )(?:[^\n.!?]|\.(?=\S)){0,120}+(?:\.\ (?:простите|извините|please\ excuse)[^\n]{0,60})?[.!]?$""",
    _FLAGS,
)
_NAME = r"""(?:(?:ваша?|твоя|твой)\ \w+\.?\ ?)?(?:(?-i:[A-ZА-ЯЁ«"(])[^\s,]{0,30}+,?\ ?){0,4}+"""
_CLOSING = re.compile(
    rf"""(?:^|,\ |(?<=[.!?)]\ )|(?<=[.!?)])|(?<=\ )(?=(?-i:С)))
    (?: [сc]\ (?:\w+им\ )?(?:уважением|почтением|любовью|приветом|благодарностью|ув\.)
      | [сc]\ (?:наилучшими|лучшими)(?:\ пожеланиями)? | искренне\ ваша? | з\ повагою
      | всего\ (?:доброго|хорошего|наилучшего) | до\ связи
      | (?:best|kind|warm)\ (?:regards|wishes) | regards | sincerely )
    [,.!]?\ ?(?P<name>{_NAME}|[\w-]+\.?)$""",
    _FLAGS,
)
# These close a letter only on a line of their own under the text; «Спасибо, Паша» may be all of it.
_THANKS = re.compile(
    rf"(?:(?:заранее\ )?(?:спасибо|благодарю)|удачи|пока|обнимаю|целую),\ ?(?P<name>{_NAME})", _FLAGS
)
_ONLY_NAME = re.compile(rf"{_NAME}|[\w-]+", _FLAGS)
_BUSINESS_CARD = re.compile(
    r"""\S@\S | https?: | www\. | \bтел[.:е] | \bмоб[.:] | \+\d[\d\ ()-]{8} | \b(?:ооо|зао|оао|пао|ао|ип)\b
      | менеджер | начальни[кц] | руководител | директор | специалист | инженер | бухгалтер
      | \bотдел(?:а|ом|ени\w+)?\b
      | заместител | консультант | администратор | аналитик | юрист | преподавател | секретар | кафедр
      | департамент | \b(?:manager|director|engineer|llc|ltd|inc)\b""",
    _FLAGS,
)
_DISCLAIMER = re.compile(
    r"""(?:это|данное|настоящее)\ (?:электронное\ )?(?:сообщение|письмо).{0,120}(?:конфиденциальн
      |антивирус|вирус)
      | this\ (?:e-?mail|message).{0,120}(?:confidential|virus) | без\ вирусов\. | virus-free""",
    _FLAGS,
)
_DELIMITER = re.compile(r"--|—|–")
_WORD = re.compile(r"[^\W\d_]{2,}")
_PERSONAL = frozenset({"Name", "Surn", "Patr"})


def mark_signatures(voiced: VoicedText, *, letter: bool = False) -> None:
    lines = [part for line in voiced.lines(Voice.OWN) for part in _split_at_postscript(line)]
    if sum(len(line.text) for line in lines) > 2 * MAX_OWN_CHARACTERS:
        return  # Too long with or without a signature.
    index = 0
    while index < len(lines):
        line = lines[index]
        tail = max(0, len(line.text) - _LONGEST_SIGNATURE_LINE)
        start, after = line.start, index + 1
        if _DELIMITER.fullmatch(line.text) and _opens_signature(voiced, lines, index, letter=letter):
            after = _end_of_delimited(voiced, lines, after)
        elif device := _DEVICE.search(line.text, tail):
            start += device.start()
            if device.start() and not line.text[device.start()].isupper():
                index += 1
                continue
        elif closing := _CLOSING.search(line.text, tail) or (index > 0 and _THANKS.fullmatch(line.text)):
            start += closing.start()
            after = _end_of_closing(voiced, lines, after, named=bool(closing["name"]))
        elif letter and index > 0 and _heads_business_card(voiced, lines, index):
            after = _end_of_closing(voiced, lines, after, named=True)
        elif not (letter and _DISCLAIMER.match(line.text)):
            index += 1
            continue
        voiced.give(start, lines[after - 1].end, Voice.OMITTED)
        index = after


def is_card_line(text: str) -> bool:
    """A job, a firm or a contact."""
    return bool(_BUSINESS_CARD.search(text[:_LONGEST_SIGNATURE_LINE]))


def _could_be_a_name(text: str) -> bool:
    """«Старый Ворон» could, while «Охраняю Рому» only has the capitals of one."""
    return bool(_ONLY_NAME.fullmatch(text)) and all(
        not found or any("nomn" in each.tag for each in found) for found in _analyses_by_word(text)
    )


def _is_persons_name(text: str) -> bool:
    return _could_be_a_name(text) and all(
        not found or any(each.tag.grammemes & _PERSONAL for each in found)
        for found in _analyses_by_word(text)
    )


def _analyses_by_word(text: str) -> list[list[Any]]:
    return [analyses(word) for word in _WORD.findall(text.lower())]


def _heads_business_card(voiced: VoicedText, lines: Sequence[Line], index: int) -> bool:
    """A full name over a job or a telephone is a signature even with no «С уважением»."""
    if index + 1 == len(lines) or _gap(voiced, lines, index + 1).strip():
        return False
    text = lines[index].text[:_LONGEST_SIGNATURE_LINE]
    return " " in text and is_card_line(lines[index + 1].text) and _is_persons_name(text)


def _split_at_postscript(line: Line) -> list[Line]:
    if not (space := _BEFORE_POSTSCRIPT.search(line.text)):
        return [line]
    left, right = space.span()
    return [
        Line(line.start, line.start + left, line.text[:left]),
        Line(line.start + right, line.end, line.text[right:]),
    ]


def _opens_signature(voiced: VoicedText, lines: Sequence[Line], index: int, *, letter: bool) -> bool:
    """Dashes that lack the standard's trailing space may be just a rule between two thoughts."""
    if voiced.text.startswith("-- ", lines[index].start) or index + 1 == len(lines):
        return True
    below = lines[index + 1]
    text = below.text[:_LONGEST_SIGNATURE_LINE]
    if _CLOSING.match(text) or _DEVICE.match(text):
        return True
    if not letter:
        return _is_persons_name(text) and index + 2 == len(lines) and not voiced.looks[below.start]
    block = [line.text[:_LONGEST_SIGNATURE_LINE] for line in lines[index + 1 : index + 4]]
    return (
        _is_persons_name(text)
        or is_card_line(text)
        or (_could_be_a_name(text) and any(map(_DEVICE.match, block)))
    )


def _end_of_delimited(voiced: VoicedText, lines: Sequence[Line], index: int) -> int:
    """A signature under dashes lasts until a quote, a postscript, or the app's own last line."""
    while index < len(lines) and not _gap(voiced, lines, index).strip():
        if POSTSCRIPT.match(lines[index].text):
            break
        index += 1
        if _DEVICE.match(lines[index - 1].text):
            break
    return index


def _end_of_closing(voiced: VoicedText, lines: Sequence[Line], index: int, *, named: bool) -> int:
    """«С уважением» takes the name and the business card; any other line may be an afterthought."""
    while index < len(lines):
        text = lines[index].text[:_LONGEST_SIGNATURE_LINE]
        if _gap(voiced, lines, index).strip() or POSTSCRIPT.match(text):
            break
        if not (is_card_line(text) or (not named and _could_be_a_name(text))):
            break
        index, named = index + 1, True
    return index


def _gap(voiced: VoicedText, lines: Sequence[Line], index: int) -> str:
    return voiced.text[lines[index - 1].end : lines[index].start]
