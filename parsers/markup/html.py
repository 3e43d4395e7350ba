"""HTML of a forum post or of a letter."""

import re
from collections import defaultdict
from typing import NamedTuple

from selectolax.lexbor import LexborHTMLParser, LexborNode

from parsers.document import MAX_QUOTE_DEPTH, Flaw
from parsers.markup.colours import colour_of
from parsers.markup.elements import BLOCK_TAGS, STRUCK_TAGS, Kind, kind_of, written_colour
from parsers.markup.typed import write_unrendered
from parsers.markup.voiced_text import OverLimitError, Voice, VoicedText
from parsers.markup.writer import MAX_CHARACTERS, MAX_PIECES, Style, Writer, clean

_TAG = re.compile(r"<!--.*?(?:-->|\Z)|<(/?)([a-z][a-z0-9:]*+)([^<>]*+>?)", re.IGNORECASE | re.DOTALL)
_SPACES = re.compile(r"[ \t\n\f]+")

_VEILS = STRUCK_TAGS | {"blockquote", "code"}
_UNCLOSED = "data-nochnik-unclosed"
_QUOTE_END = "data-nochnik-quote-end"

# An HTML5 parser looks through every open element at each tag, and clones the open formatting
# elements in each new paragraph. These weights keep that work to a fraction of a second.
_FORMATTING = frozenset("a b big code em font i nobr s small strike strong tt u".split())  # noqa: SIM905
_NOT_NESTING = frozenset("br hr img meta link wbr col input p li tr td th dd dt option".split())  # noqa: SIM905
_FORMATTING_WEIGHT = 200
_MAX_PARSER_WORK = 40_000_000


class _Context(NamedTuple):
    voice: Voice = Voice.OWN
    quote_depth: int = 0
    in_blockquote: bool = False
    preformatted: bool = False


def read_html(source: str, *, letter: bool = False) -> VoicedText:
    writer = Writer()
    body = _parsed(source)
    # A stack in place of recursion: nesting is the sender's to choose.
    stack: list[tuple[LexborNode, _Context, Kind | None]] = [(body, _Context(), None)] if body else []
    while stack:
        node, context, left = stack.pop()
        if left is not None:
            _leave(writer, node, context, left)
        elif node.is_text_node:
            _write_text(writer, node.text_content or "", context)
        elif node.is_element_node:
            kind = Kind.UNCLEAR if _UNCLOSED in node.attributes else kind_of(node, letter=letter)
            inner = _enter(writer, node, context, kind)
            stack.append((node, inner, kind))
            if kind is not Kind.OMITTED:
                children = list(node.iter(include_text=True))
                stack.extend((child, inner, None) for child in reversed(children))
    return writer.voiced()


def _parsed(source: str) -> LexborNode | None:
    # Pictures embedded as data may make the source long, so it is the text that is measured.
    if source.count("<") > MAX_CHARACTERS:
        raise OverLimitError(Flaw.TEXT_TOO_LONG)
    body = LexborHTMLParser(_with_breakage_marked(source).encode("utf-8", "replace")).body
    if body and len(source) > MAX_CHARACTERS and len(body.text()) > MAX_CHARACTERS:
        raise OverLimitError(Flaw.TEXT_TOO_LONG)
    return body


def _enter(writer: Writer, node: LexborNode, outer: _Context, kind: Kind) -> _Context:
    voice, depth = outer.voice, outer.quote_depth
    if node.tag == "br":
        writer.write("\n", voice)
    elif node.tag in BLOCK_TAGS or kind is Kind.QUOTE:
        writer.end_line(voice)
    elif node.tag in ("td", "th", "img"):
        writer.write(" ", voice)
    elif _QUOTE_END in node.attributes and not outer.in_blockquote:
        writer.doubt_so_far()

    if colour := written_colour(node):
        writer.open_colour(colour_of(colour))
    if kind is Kind.BOLD:
        writer.open(Style.BOLD)
    elif kind is Kind.QUOTE:
        voice = Voice.QUOTED
    elif kind is Kind.UNCLEAR and voice is Voice.OWN:
        voice = Voice.DOUBTFUL
    # A board that wraps its <blockquote> in a box of its own has still made one quote.
    if kind in (Kind.QUOTE, Kind.UNCLEAR) and node.tag == "blockquote":
        depth += 1
        if depth > MAX_QUOTE_DEPTH:
            raise OverLimitError(Flaw.QUOTES_TOO_DEEP)
    in_blockquote = outer.in_blockquote or node.tag == "blockquote"
    preformatted = (
        outer.preformatted or node.tag == "pre" or "pre-wrap" in (node.attributes.get("style") or "")
    )
    return _Context(voice, depth, in_blockquote, preformatted)


def _leave(writer: Writer, node: LexborNode, context: _Context, kind: Kind) -> None:
    if written_colour(node):
        writer.close_colour()
    if kind is Kind.BOLD:
        writer.close(Style.BOLD)
    if node.tag in BLOCK_TAGS or kind is Kind.QUOTE:
        writer.end_line(context.voice)


def _write_text(writer: Writer, text: str, context: _Context) -> None:
    if not context.preformatted:
        text = _SPACES.sub(" ", text)
        if text == " " and writer.at_line_start:
            return
    text = clean(text)
    if context.voice is Voice.OWN:
        write_unrendered(writer, text)
    else:
        writer.write(text, context.voice)


def _with_breakage_marked(source: str) -> str:
    """The parser mends broken HTML silently, so mark first where a quote or a strike was broken."""
    opened: defaultdict[str, list[int]] = defaultdict(list)
    insertions: list[tuple[int, str]] = []
    weight = work = 0
    for count, tag in enumerate(_TAG.finditer(source)):
        work += weight
        if count > MAX_PIECES or work > _MAX_PARSER_WORK:
            too_deep = len(opened["blockquote"]) > MAX_QUOTE_DEPTH
            raise OverLimitError(Flaw.QUOTES_TOO_DEEP if too_deep else Flaw.TEXT_TOO_LONG)
        name = (tag[2] or "").lower()
        if not name or name in _NOT_NESTING:
            continue
        cost = _FORMATTING_WEIGHT if name in _FORMATTING else 1
        if not tag[1]:
            opened[name].append(tag.end(2))
            weight += cost
        elif name in _VEILS and tag[3].strip() != ">":
            # A torn closing tag would swallow the words after it: make it a harmless one.
            insertions += [(tag.start() + 1, "wbr "), (tag.end(2), ">")]
            if not opened[name]:
                insertions.append((tag.start(), f"<wbr {_QUOTE_END}>"))
        else:
            if name == "blockquote" or (name in STRUCK_TAGS and not opened[name]):
                insertions.append((tag.start(), f"<wbr {_QUOTE_END}>"))
            if opened[name]:
                opened[name].pop()
                weight -= cost
    insertions += [(position, f" {_UNCLOSED} ") for name in _VEILS for position in opened[name]]
    pieces, previous = [], 0
    for position, insertion in sorted(insertions):
        pieces += [source[previous:position], insertion]
        previous = position
    return "".join([*pieces, source[previous:]])
