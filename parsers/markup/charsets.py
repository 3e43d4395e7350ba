"""Bytes to text, for letters, users' files and forum pages alike."""

import codecs
import re
import unicodedata
from contextlib import suppress
from itertools import islice
from typing import NamedTuple

import chardet
from chardet.registry import lookup_encoding

from parsers.russian.morphology import analyses

_UNICODE = ("utf-8", "utf-8-sig", "utf-16", "utf-32")
_WITHOUT_A_LABEL = ("utf-16-le", "utf-16-be", "cp1251", "koi8-r", "cp866", "iso8859-5")
# Excel on a Mac saves in it. No mail client uses it, and in a few words it is easily taken for windows-1251.
_ONLY_IN_FILES = ("mac-cyrillic",)
# Programs write these when they do not know the charset.
_IDLE_LABELS = ("ascii", "iso8859-1")

_SAMPLE_CHARACTERS = 5000
_SAMPLE_WORDS = 60
_ACCENTED = re.compile(r"\w[\u0300-\u036f]{1,3}")
_JUNK = re.compile(r"[\x00-\x08\x0e-\x1f\x7f-\x9f\ufffd]")
_LOST_WORD = re.compile(r"(?<!\S)\?{3}")
# What a gateway leaves when it reads Russian in the wrong charset and writes it out as UTF-8.
_MOJIBAKE = re.compile(r"(?:[ÐÑ][^\x00-\x7f]){3}|(?:[РС][^\x00-\x7fА-яЁё«»—–…]\S?\S?){2}|[À-ÿ]{4}")
_NON_ASCII_WORD = re.compile(r"[^\x00-\x7f\s«»—–…№“”„•·]{3,}")
_CAPITALISED = re.compile(r"(?:[А-ЯЁ][а-яё]+)+")


class Decoded(NamedTuple):
    text: str  # With composed letters and no byte order mark.
    encoding: str
    garbled: bool  # The encoding is wrong, or these bytes are no text.


def decode(data: bytes, declared: str | None = None, *, file: bool = False) -> Decoded:
    """`declared` is the charset that a header names. Only valid Unicode overrides it."""
    label = _charset_named(declared)
    others = (label,) if label else _WITHOUT_A_LABEL + _ONLY_IN_FILES if file else _WITHOUT_A_LABEL
    guess = chardet.detect(
        data,
        include_encodings=(*_UNICODE, *others),
        no_match_encoding=None,
        compat_names=False,
        max_bytes=len(data) + 1,
    )
    encoding = guess["encoding"] or label or "utf-8"
    if label and data.isascii() and encoding == "utf-8" and not label.startswith("utf"):
        encoding = label  # A board with an all-ASCII page still expects its forms in its own charset.
    text = composed(data.decode(encoding, "replace").removeprefix("\ufeff"))
    garbled = _is_mostly_junk(text) or (encoding not in _UNICODE and _has_no_real_words(text))
    return Decoded(text, encoding, garbled)


def composed(text: str) -> str:
    """A Mac writes «й» as two characters. Normalising a whole text is quadratic in a long run of accents."""
    return _ACCENTED.sub(lambda letter: unicodedata.normalize("NFC", letter[0]), text)


def is_damaged(text: str) -> bool:
    """Whether letters were lost or mangled on the way, perhaps before the text came to us."""
    text = text[:_SAMPLE_CHARACTERS]
    lost_words = len(_LOST_WORD.findall(text)) >= 2 and not re.search("[А-я]", text)
    return lost_words or bool(re.search(r"\w\ufffd+\w", text) or _MOJIBAKE.search(text))


def _charset_named(label: str | None) -> str | None:
    with suppress(LookupError, ValueError):
        name = codecs.lookup((label or "").strip("\"' ")).name
        if name not in _IDLE_LABELS and lookup_encoding(name):
            return name
    return None


def _is_mostly_junk(text: str) -> bool:
    sample = text[:_SAMPLE_CHARACTERS]
    return len(_JUNK.findall(sample)) * 20 > len(sample)


def _has_no_real_words(text: str) -> bool:
    """The wrong code page turns «Иду к Нине» into «иДУ Л оЙОЕ», which is neither words nor names."""
    words = [word[0] for word in islice(_NON_ASCII_WORD.finditer(text), _SAMPLE_WORDS)]
    real = sum(len(word) for word in words if _CAPITALISED.fullmatch(word) or analyses(word.lower()))
    return 2 * real < sum(map(len, words))
