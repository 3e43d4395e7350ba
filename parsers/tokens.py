"""Text to words, numbers and punctuation, each with its place."""

import re
from typing import Literal, NamedTuple, cast
from unicodedata import normalize

from parsers.russian.morphology import plain

TokenKind = Literal[
    "word", "number", "bullet", "arrow", "both", "glue", "stop", "pause", "quote", "sign", "other"
]

_LETTER = r"(?:[^\W\d_][\u0301\u0306\u0308\u00ad\u200b]?)"
_ENDING = r"(?:ого|ому|ой|ом|ем|ей|ым|го|му|ый|ая|ую|[аяуюеыийм])(?![^\W\d_])"
_TOKEN = re.compile(
    rf"""
      (?! (?<=.)\  )                                                           # a space starts nothing
  (?: (?P<lettered> ^[абвг]\)(?=\ ?[^\W\d]) )                                  # «б)» in a list
    | (?P<russian> [а-яё]++ (?![\w\u0301\u0306\u0308\u00ad\u200b]) )                       # the usual case
    | (?P<other> https?://\S+ | \d{{1,2}}(?:[:.]\d\d){{1,2}}(?!\d) | \d+% )     # a link, a time, a share
    | (?P<bullet> ^[ \t]{{0,8}} (?: \d{{1,2}}[.)](?=[ \t]?[^\s\d]) | [-–—•*](?=[ \t]) )
                | (?<=\s)\d\)(?=\ [^\W\d]) )
    | (?: (?P<latin> [a-z]+ (?:'[a-z]{{3,}} | (?<=[lt])'[a-z]{{2}})? ) | (?P<number> \d+ ) )
      (?: [-'’`]?(?P<ending>{_ENDING}) | [-'’`](?P<latin_ending>om|em|[aeuy])\b | (?![^\W\d_]) )
    | (?P<digits> \d+ )
    | (?P<word> {_LETTER}+ )
    | (?P<both> <[-–—=]{{0,3}}> | [↔⇄⇆⇔] )
    | (?P<arrow> [-–—=]{{1,3}}> | [→⇒➡➔>] )
    | (?P<glue> (?<=\w)[-_'’](?=\w) )
    | (?P<stop> [.!?…]+ | \n
              | :[a-z_]{{2,20}}: | [:;=]-?[)(]+ | [:;][3DPРЗ](?!\w) | \^_?\^ | \){{2,}}  # a smiley
              | [\U0001F300-\U0001FAFF\u2600-\u27bf]+ )
    | (?P<sign> [№\#@/+&*] )
    | (?P<pause> [,;:()\[\]|=] | [-–—]+ )
    | (?P<quote> [«»"“”„] ) )
    """,
    re.VERBOSE | re.IGNORECASE | re.MULTILINE,
)
_LATIN_ENDINGS = str.maketrans("aeuyom", "аеууом")
_INVISIBLE = str.maketrans("", "", "\u0301\u00ad\u200b")
_KINDS = {"digits": "number", "lettered": "bullet"}  # The other groups are named as their kinds.


class Token(NamedTuple):
    kind: TokenKind
    text: str  # In lower case, with «е» for «ё».
    start: int
    end: int
    capital: bool = False
    shouted: bool = False  # All in capitals.
    ending: str = ""  # A Russian ending on a Latin word or a number: «Nord-у», «5-го».


def tokenize(text: str) -> list[Token]:
    tokens = []
    for found in _TOKEN.finditer(text):
        if word := found["russian"]:
            tokens.append(Token("word", plain(word), *found.span(), word[0].isupper(), word.isupper()))
            continue
        stem = found["latin"] or found["number"]
        written = stem or found[0]
        group = ("word" if found["latin"] else "number") if stem else found.lastgroup or "other"
        kind = cast(TokenKind, _KINDS.get(group, group))
        spelling = plain(written if written.isalnum() else normalize("NFC", written.translate(_INVISIBLE)))
        ending = stem and (found["ending"] or found["latin_ending"])
        ending = plain(ending).translate(_LATIN_ENDINGS) if ending else ""
        tokens.append(Token(kind, spelling, *found.span(), written[0].isupper(), written.isupper(), ending))
    return tokens


def words_of(text: str) -> tuple[str, ...]:
    return tuple(token.text + token.ending for token in tokenize(text) if token.kind in ("word", "number"))
