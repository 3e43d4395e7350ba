"""The steps that leave only what the sender wrote in this letter."""

import re
from collections.abc import Sequence
from email.message import Message
from html import escape

from parsers.document import Document, Flaw
from parsers.letters.echoes import mark_echoes
from parsers.letters.headers import Headers
from parsers.letters.marks import doubt_around, find_marks, mark_whole_letters
from parsers.letters.mime import Text, body_of
from parsers.letters.wrapping import doubt_spilled_quotes, join_wrapped_lines
from parsers.markup.charsets import is_damaged
from parsers.markup.history import mark_history
from parsers.markup.html import read_html
from parsers.markup.signatures import mark_signatures
from parsers.markup.typed import read_typed
from parsers.markup.voiced_text import Voice, VoicedText
from parsers.markup.writer import within_limit

_TAGS = r"(?:(?:\[[^\[\]]{0,40}\]|\*++\w++\*++) *+){0,3}"  # [SPAM], ***СПАМ***
_COUNTER = r" ?(?:\[\d+\]|\(\d+\)|\^?\d+)? ?:"
_FORWARD_SUBJECT = re.compile(
    rf"{_TAGS}(?:fwd?|wg|tr|rv|enc|пересл\.?|переслано|пер){_COUNTER}", re.IGNORECASE
)
_REPLY_SUBJECT = re.compile(rf"{_TAGS}(?:[rр][eе]|aw|sv|отв\.?|відп\.?){_COUNTER}", re.IGNORECASE)
# A person may begin a fresh subject with these, too.
_WORDY_REPLY_SUBJECT = re.compile(rf"{_TAGS}(?:ответ|[нh][аa]){_COUNTER}", re.IGNORECASE)
_NO_SUBJECT = re.compile(r"\W*(?:без темы|no subject)\W*", re.IGNORECASE)
# What a client writes into the plain part in place of a picture or a link.
_CLIENTS_ADDITION = re.compile(
    r"\[(?:image|cid):[^\[\]\n]{0,200}\]|<(?<=\S<)(?:https?|mailto|tel):[^<>\s]*+>"
)
_SEE_ATTACHED = re.compile(
    r"\b(?:фот[ок]|скрин|картинк|снимк|файл|вложен|прилага|прилож|прикреп|аттач|документ|голосов[оы][ем]\b)",
    re.IGNORECASE,
)
_CYRILLIC = re.compile("[а-я]")
_OPENING = 2000
_MOST_ENCLOSED = 3


def own_subject(headers: Headers) -> str:
    subject = headers.subject
    inherited = (
        _REPLY_SUBJECT.match(subject)
        or _FORWARD_SUBJECT.match(subject)
        or (headers.references and _WORDY_REPLY_SUBJECT.match(subject))
    )
    return "" if inherited or _NO_SUBJECT.fullmatch(subject[:100]) else subject


def own_document(message: Message, headers: Headers, ours: Sequence[str]) -> Document:
    body = body_of(message)
    texts, voiced = body.texts, _voiced(body.texts)
    if _twin_differs(voiced, body.plain_twin):
        texts, voiced = body.plain_twin, _voiced(body.plain_twin)
    for enclosed in body.enclosed[:_MOST_ENCLOSED]:
        _append_forwarded(voiced, _voiced(body_of(enclosed).texts))
    wrapped = all(text.wrapped for text in texts)

    lone_marks = mark_whole_letters(voiced, find_marks(voiced))
    mark_history(voiced, forwarded=bool(_FORWARD_SUBJECT.match(headers.subject)))
    doubt_around(voiced, lone_marks)
    if wrapped:
        doubt_spilled_quotes(voiced)
    mark_signatures(voiced, letter=True)
    mark_echoes(voiced, ours)
    if wrapped:
        join_wrapped_lines(voiced)

    text = voiced.said(Voice.OWN)
    if body.damaged or is_damaged(text or own_subject(headers)):
        voiced.flaws.add(Flaw.UNDECODABLE)
    elif body.has_attachment and (not text or _SEE_ATTACHED.search(text[:_OPENING])):
        voiced.flaws.add(Flaw.ONLY_ATTACHMENT)
    return voiced.document(own_subject(headers))


def _voiced(texts: Sequence[Text]) -> VoicedText:
    """Apple Mail splits one body into several parts around its pictures."""
    if any(text.html for text in texts):
        parts = (text.content if text.html else f"<pre>{escape(text.content)}</pre>" for text in texts)
        return read_html("<br>".join(parts), letter=True)
    return read_typed(_CLIENTS_ADDITION.sub("", within_limit("\n".join(text.content for text in texts))))


def _twin_differs(voiced: VoicedText, twin: Sequence[Text]) -> bool:
    """Whether the plain part is a text in its own right, and neither a copy of the HTML nor a stub."""
    plain = " ".join(text.content[:_OPENING] for text in twin).lower()
    opening = voiced.text[:_OPENING].lower()
    if not plain.strip() or "html" in plain or (_CYRILLIC.search(opening) and not _CYRILLIC.search(plain)):
        return False
    # The plain part may break a word with markup, but keeps most of them whole.
    words = re.findall(r"\w+", opening)[:4]
    return 2 * len(set(words).intersection(re.findall(r"\w+", plain)[:12])) < len(set(words))


def _append_forwarded(voiced: VoicedText, enclosed: VoicedText) -> None:
    enclosed.give(0, len(enclosed.text), Voice.FORWARDED, instead_of=(Voice.OWN, Voice.DOUBTFUL))
    voiced.text += "\n" + enclosed.text
    voiced.voices += bytes([Voice.OWN]) + enclosed.voices
    voiced.looks += bytes(1) + enclosed.looks
