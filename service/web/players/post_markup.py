"""A player's text as data for a template: quotes, emphasis, colours, spoilers and links."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby

from parsers.markup.colours import colour_of

QUOTE_TAG = re.compile(r"(\[/quote\]|\[quote(?:[= ][^\[\]\n]{0,200})?\])", re.IGNORECASE)
QUOTE_MARK = re.compile(r"\s*+(?:>\s?)++")
# The first line of a quote, as the Reply and Quote buttons write it.
CITATION = re.compile(r"([^\n]{1,80}), №([0-9]{1,9})(?:\n|$)")
TOKEN = re.compile(
    r"""
      \[(?P<label>[^\[\]\n]{1,300}+)\]\((?P<target>https?://[^()\s]{1,2000}+)\)
    | \[url="?(?P<url_target>https?://[^\[\]\s"]{1,2000}+)"?\](?P<url_label>[^\[\]\n]{1,300}+)\[/url\]
    | \[url\](?P<url>https?://[^\[\]\s]{1,2000}+)\[/url\]
    | (?P<address>\bhttps?://(?:[^\s<>\[\]*|~"«»]|~(?!~))++)
    | (?P<sign>\*\*?|~~|\|\|)
    | \[(?P<closing>/?)(?P<tag>[bis]|spoiler|спойлер|color)(?:=(?P<value>[^\[\]\n]{0,100}+))?\]
    """,
    re.IGNORECASE | re.VERBOSE,
)
STYLES = {
    **dict.fromkeys(("**", "b"), "bold"),
    **dict.fromkeys(("*", "i"), "italic"),
    **dict.fromkeys(("~~", "s"), "struck"),
    **dict.fromkeys(("||", "spoiler", "спойлер"), "spoiler"),
}


@dataclass(frozen=True)
class Fragment:
    text: str
    styles: frozenset[str]
    link: str | None = None

    @property
    def colour(self) -> str | None:
        return next(iter(self.styles - {*STYLES.values(), "plain"}), None)


@dataclass(frozen=True)
class Passage:
    quoted: bool
    fragments: list[Fragment]
    cites: tuple[str, int] | None = None  # The author and the number of the post that it answers.

    @property
    def text(self) -> str:
        return "".join(fragment.text for fragment in self.fragments)

    @property
    def runs(self) -> list[tuple[bool, list[Fragment]]]:
        """The fragments, grouped by whether they are in a spoiler: one tap opens a whole spoiler."""
        grouped = groupby(self.fragments, key=lambda fragment: "spoiler" in fragment.styles)
        return [(hidden, list(fragments)) for hidden, fragments in grouped]


def passages(text: str) -> list[Passage]:
    found = []
    for in_tags, piece in _split_at_quotes(text):
        for marked, lines in groupby(piece.splitlines(), key=lambda line: bool(QUOTE_MARK.match(line))):
            words = "\n".join(QUOTE_MARK.sub("", line, count=1) if marked else line for line in lines).strip()
            if marked and (cited := CITATION.match(words)):
                found.append(Passage(True, _fragments(words[cited.end() :]), (cited[1], int(cited[2]))))
            elif words:
                found.append(Passage(in_tags or marked, _fragments(words)))
    return found


def _split_at_quotes(text: str) -> Iterator[tuple[bool, str]]:
    """A quote that is never closed is left as typed: nobody can tell where it ends."""
    pieces, depth, start = QUOTE_TAG.split(text), 0, 0
    for index in range(1, len(pieces), 2):
        if not pieces[index].startswith("[/"):
            if not depth:
                yield False, "".join(pieces[start:index])
                start = index
            depth += 1
        elif depth:
            depth -= 1
            if not depth:
                yield True, "\n".join(pieces[start + 1 : index : 2])
                start = index + 1
    yield False, "".join(pieces[start:])


def _fragments(text: str) -> list[Fragment]:
    tokens = list(TOKEN.finditer(text))
    paired = _paired(tokens)
    fragments: list[Fragment] = []
    opened: dict[str, str] = {}
    position = 0

    def add(words: str, link: str | None = None) -> None:
        if words:
            fragments.append(Fragment(words, frozenset(opened.values()), link))

    for token in tokens:
        if token in paired:
            add(text[position : token.start()])
            if opened.pop(_mark(token), None) is None:
                opened[_mark(token)] = STYLES.get(_mark(token)) or colour_of(token["value"] or "") or "plain"
            position = token.end()
        elif not _mark(token):
            add(text[position : token.start()])
            label, target, position = _link(token)
            add(label, target)
    add(text[position:])
    return fragments


def _mark(token: re.Match[str]) -> str:
    """The sign or the tag's name; empty for a link."""
    return (token["sign"] or token["tag"] or "").casefold()


def _link(token: re.Match[str]) -> tuple[str, str, int]:
    """Its words, its address and where it ends."""
    if address := token["address"]:
        # The punctuation after an address belongs to the sentence.
        address = address.rstrip(".,:;!?…" if "(" in address else ".,:;!?…)")
        return address, address, token.start() + len(address)
    target = token["target"] or token["url_target"] or token["url"]
    return token["label"] or token["url_label"] or target, target, token.end()


def _paired(tokens: list[re.Match[str]]) -> set[re.Match[str]]:
    """The marks that have a partner. The others are shown as typed."""
    paired: set[re.Match[str]] = set()
    opened: dict[str, re.Match[str]] = {}
    for token in tokens:
        if not (mark := _mark(token)):
            continue
        if mark in opened and _may_close(token):
            paired |= {opened.pop(mark), token}
        elif _may_open(token):
            opened.setdefault(mark, token)
    return paired


def _may_open(token: re.Match[str]) -> bool:
    before, after = _neighbours(token)
    if token["sign"] in ("*", "**"):  # Stars also multiply, and mask letters.
        return not after.isspace() and not (token["sign"] == "*" and before.isalnum())
    return not token["closing"]


def _may_close(token: re.Match[str]) -> bool:
    before, after = _neighbours(token)
    if token["sign"] == "*":
        return not before.isspace() and not after.isalnum()
    return bool(token["sign"] or token["closing"])


def _neighbours(token: re.Match[str]) -> tuple[str, str]:
    text, (start, end) = token.string, token.span()
    return text[max(start - 1, 0) : start] or " ", text[end : end + 1] or " "
