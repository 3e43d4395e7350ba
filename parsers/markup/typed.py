"""Markup that people type by hand: BBCode and Markdown.

Players carry their habits from one board to another, so BBCode tags, **bold** and ~~struck~~
mean the same in plain text as anywhere else. The rest of Markdown counts only in Markdown.
"""

import re

from parsers.document import Flaw
from parsers.markup.colours import colour_of
from parsers.markup.voiced_text import VoicedText
from parsers.markup.writer import Style, Writer, clean, is_like_a_name, within_limit

_QUOTE_TAGS = ("quote", "qoute", "blockquote", "цитата", "q")
_STYLES = {
    **dict.fromkeys(("b", "strong"), Style.BOLD),
    **dict.fromkeys(("s", "strike", "del"), Style.STRUCK),
    **dict.fromkeys(("code", "icode", "php", "html", "pre", "noparse"), Style.CODE),
    **dict.fromkeys(_QUOTE_TAGS, Style.QUOTE),
}
_BLOCK_TAGS = frozenset(
    {"spoiler", "спойлер", "hide", "cut", "details", "offtop", "off", "list", "*", "li", "ul", "ol"}
    | {"center", "left", "right", "align", "justify", "indent", "table", "tr", "hr", "br", "p", "heading"}
)
_INLINE_TAGS = frozenset(
    {"i", "u", "em", "color", "size", "font", "url", "email", "user", "mention", "member", "ispoiler"}
    | {"sub", "sup", "mark", "highlight", "bgcolor", "abbr", "td", "th", "span", "plain"}
)
_ANY_TAG = "|".join(map(re.escape, sorted({*_STYLES, *_BLOCK_TAGS, *_INLINE_TAGS})))

# A quoted value may hold brackets, as a nickname with a clan tag does.
_ARGUMENTS = r"""(?:[=:\ ](?:"[^"\n]{0,200}"|[^\[\]\n]){0,300}+)?"""
_BBCODE = rf"""
    \[(?P<media>img|attach|attachment|video|youtube|media|audio){_ARGUMENTS}\][^\[\]]{{0,2000}}+\[/(?P=media)\]
  | \[\ ?(?P<slash>/?)\ ?(?P<tag>{_ANY_TAG}){_ARGUMENTS}\]
  | \[(?P<torn>/?)quote\b
"""
_EMPHASIS = r"""
    \*\*(?P<stars>\*?)(?P<bold>[^\s*](?:[^*\n]|\*(?!\*)|\n(?!\n)){0,2000}+)\*\*(?P=stars)
  | ~~(?P<struck>(?:[^~]|~(?!~)){1,20000}+)~~
  | (?<![\w~])(?P<tildes>~~)(?=\w)
"""
_MARKDOWN = rf"""
    \\(?P<escaped>[!-/:-=?@\[-`{{-~])
  | (?P<fence>```+|^~~~+)
  | `(?P<code>[^`\n]{{1,2000}}+)`(?!\w)
  | (?<!\w)__(?P<underscored>[^\s_][^_\n]{{0,2000}}+)__(?!\w)
  | !\[[^\[\]\n]{{0,300}}+\]\([^()\n]{{0,2000}}+\)
  | \[(?P<link>[^\[\]\n]{{1,300}}+)\]\((?:https?:|mailto:|/|\#)[^()\n]{{0,2000}}+\)
  | >!(?P<spoiler>[^!\n]{{1,2000}}+!*?)!<
  | <(?P<html_slash>/?)(?P<html_tag>{_ANY_TAG}|summary)(?:\ [^<>\n]{{0,300}}+)?/?>
  | ^\#{{1,6}}\  | \|\|
"""
_FLAGS = re.IGNORECASE | re.MULTILINE | re.VERBOSE
# The look-ahead lets ordinary letters through without trying every alternative on them.
_COMMON_TOKEN = re.compile(rf"(?=\[[^\[]|[*~])(?:{_BBCODE}|{_EMPHASIS})", _FLAGS)
_MARKDOWN_TOKEN = re.compile(rf"(?=[\[*~\\`_!<>\#|])(?:{_MARKDOWN}|{_BBCODE}|{_EMPHASIS})", _FLAGS)
_BBCODE_TOKEN = re.compile(_BBCODE, _FLAGS)


def read_typed(text: str, *, markdown: bool = False) -> VoicedText:
    writer = Writer()
    _write(writer, clean(within_limit(text)), _MARKDOWN_TOKEN if markdown else _COMMON_TOKEN)
    return writer.voiced()


def write_unrendered(writer: Writer, text: str) -> None:
    """Text of a web page, where a board leaves as typed any BBCode that it could not render."""
    position = 0
    for token in _BBCODE_TOKEN.finditer(text) if "[" in text else ():
        style = _STYLES.get((token["tag"] or "").lower())
        if style is Style.QUOTE or token["torn"] is not None:
            writer.write(text[position : token.start()])
            _write_token(writer, token)
            position = token.end()
        elif style is Style.STRUCK and not writer.inside(Style.QUOTE):
            writer.flaws.add(Flaw.BROKEN_MARKUP)
    writer.write(text[position:])


def _write(writer: Writer, text: str, tokens: re.Pattern[str]) -> None:
    position = 0
    for token in tokens.finditer(text):
        writer.write(text[position : token.start()])
        _write_token(writer, token)
        position = token.end()
    writer.write(text[position:])


def _write_token(writer: Writer, token: re.Match[str]) -> None:
    match token.lastgroup:
        case "tag" if token["tag"].lower() == "color":
            if token["slash"]:
                writer.close_colour()
            else:
                writer.open_colour(colour_of(token.string[token.end("tag") + 1 : token.end() - 1]))
        case "tag":
            _write_tag(writer, token["tag"].lower(), closing=bool(token["slash"]))
        case "html_tag":
            _write_tag(writer, token["html_tag"].lower(), closing=bool(token["html_slash"]))
        case "torn" if not token["torn"]:
            writer.open(Style.QUOTE)
        case "torn" if not writer.inside(Style.QUOTE):
            # Inside a quote a torn closing tag closes nothing, which leaves the rest doubtful.
            writer.doubt_so_far()
        case "bold" | "underscored" as group:
            writer.open(Style.BOLD)
            _write(writer, token[group], token.re)
            writer.close(Style.BOLD)
        case "struck":
            writer.open(Style.STRUCK)
            _write(writer, token["struck"], token.re)
            writer.close(Style.STRUCK)
        case "tildes":
            writer.open(Style.STRUCK)
        case "fence":
            (writer.close if writer.inside(Style.CODE) else writer.open)(Style.CODE)
        case "link" | "spoiler" as group:
            _write(writer, token[group], token.re)
        case "code" if is_like_a_name(token["code"]):
            writer.write(token["code"])
        case "escaped":
            writer.write(token["escaped"])


def _write_tag(writer: Writer, tag: str, *, closing: bool) -> None:
    if style := _STYLES.get(tag):
        (writer.close if closing else writer.open)(style)
    elif tag in _BLOCK_TAGS:
        writer.end_line()
    elif tag in ("td", "th"):
        writer.write(" ")
