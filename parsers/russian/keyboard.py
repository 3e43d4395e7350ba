"""Russian typed some other way: on the wrong layout, in Latin letters, or with look-alikes."""

import re
from itertools import islice, product

from parsers.wordlists import WORDS, load

_LATIN_KEYS = "qwertyuiop[]asdfghjkl;'zxcvbnm,.`QWERTYUIOP{}ASDFGHJKL:\"ZXCVBNM<>~/?&^"
_RUSSIAN_KEYS = "йцукенгшщзхъфывапролджэячсмитьбюёЙЦУКЕНГШЩЗХЪФЫВАПРОЛДЖЭЯЧСМИТЬБЮЁ.,?:"
TO_RUSSIAN_LAYOUT = str.maketrans(_LATIN_KEYS, _RUSSIAN_KEYS)
TO_LATIN_LAYOUT = str.maketrans(_RUSSIAN_KEYS, _LATIN_KEYS)

TO_RUSSIAN_LOOKALIKES = str.maketrans("aeopcxykmthbë", "аеорсхукмтнве")
TO_LATIN_LOOKALIKES = str.maketrans("аеорсхукмтнв", "aeopcxykmthb")

_LETTERS = load(WORDS / "transliteration.yaml")
_LETTER = re.compile("|".join(_LETTERS))
_SAME_SOUNDS = str.maketrans("оеэы", "аиии", "ьъ")
_MOST_SPELLINGS = 12
_ROWS = ("йцукенгшщзхъ", "фывапролджэ", "ячсмитьбю")
_KEYS = {letter: (row, column) for row, keys in enumerate(_ROWS) for column, letter in enumerate(keys)}


def transliterations(word: str) -> list[str]:
    """The likeliest Russian spellings of a word in Latin letters."""
    choices = [_LETTERS[letters].split("|") for letters in _LETTER.findall(word)]
    spellings = ["".join(letters) for letters in islice(product(*choices), _MOST_SPELLINGS)]
    return [*spellings, spellings[0] + "ь"]


def by_ear(word: str) -> str:
    """The word without the differences that unstressed vowels and doubled letters hide."""
    return re.sub(r"(.)\1+", r"\1", word.translate(_SAME_SOUNDS))


def may_be_slip(typed: str, meant: str) -> bool:
    """Of two words one edit apart: a finger hits a key next to the right one, so «снифаю» is not «снимаю»."""
    changed = [(a, b) for a, b in zip(typed, meant, strict=False) if a != b]
    if len(typed) != len(meant) or len(changed) != 1 or typed[:-1] == meant[:-1]:
        return True
    (row, column), (other_row, other_column) = (_KEYS.get(letter, (0, 0)) for letter in changed[0])
    return abs(row - other_row) <= 1 and abs(column - other_column) <= 1
