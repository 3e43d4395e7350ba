"""Other people's words in a post: as the Quote button writes them, and as they are pasted from the page."""

import re
from collections.abc import Callable, Iterable, Iterator
from textwrap import shorten

from parsers.markup import read_markup
from service.play.delivery.envelope import without_mark
from service.store.models import BoardPost
from service.texts.render import phrase
from service.web.players.post_markup import Fragment, passages

LONGEST_QUOTE = 600
# Players do type the same short vote as each other. This many words in a row are a copy.
WORDS_OF_A_COPY = 10
WORD = re.compile(r"\S+")
# The end of a post's heading, as the page shows it.
HEADING = re.compile(r"\d\d\.\d\d, \d\d:\d\d:\d\d · №([0-9]{1,9})")
# What the page shows under a post's words: its vote, and its buttons.
FOOTER = re.compile(r"(?:\s*+[✓↩][^\n]*+)*+")
# Markup in a quote could reach beyond its end.
LOOK_ALIKES = str.maketrans("[]~`*<|", "()∼'∗‹¦")


def author_of(post: BoardPost) -> str:
    return post.seat.name if post.seat else phrase("common", "host")


def reply_to(post: BoardPost) -> str:
    """A quote with no words. A name outside a quote could be read as a vote."""
    return _as_quote(f"{author_of(post)}, №{post.number}")


def quote_of(post: BoardPost) -> str:
    """The author's own words, without what he struck out or hid."""
    own = (passage for passage in passages(post.body) if not passage.quoted)
    words = _host_words(post) or " ".join("".join(map(_in_the_open, each.fragments)) for each in own)
    return f"{reply_to(post)}\n{_as_quote(shorten(words, LONGEST_QUOTE, placeholder=' …'))}".strip()


def with_pasted_posts_quoted(
    text: str, by_others: Iterable[BoardPost], numbered: Callable[[int], BoardPost | None]
) -> str:
    """A post copied from the page is known by its heading, or by its length."""
    pieces, position = [], 0
    for start, end in _copies(text, by_others, numbered):
        pieces += [text[position:start].strip(), _as_quote(text[start:end])]
        position = end
    quoted = "\n\n".join(filter(None, (*pieces, text[position:].strip())))
    # A copy that he had put in a quote himself stays as he typed it.
    return text if _own_words(quoted) == _own_words(text) else quoted


def _in_the_open(fragment: Fragment) -> str:
    return fragment.text if fragment.styles.isdisjoint(("struck", "spoiler")) else "…"


def _copies(
    text: str, by_others: Iterable[BoardPost], numbered: Callable[[int], BoardPost | None]
) -> Iterator[tuple[int, int]]:
    tokens = list(WORD.finditer(text))
    words = [token[0] for token in tokens]
    headings = {heading.end(): int(heading[1]) for heading in HEADING.finditer(text)}
    long_posts = map(_shown_words, by_others) if len(words) >= WORDS_OF_A_COPY else ()
    openings = {tuple(post[:WORDS_OF_A_COPY]): post for post in long_posts if len(post) >= WORDS_OF_A_COPY}
    cited: dict[int, tuple[str, list[str]]] = {}
    index = done = 0
    while index < len(words):
        number = headings.get(tokens[index].end())
        if number and number not in cited and (post := numbered(number)):
            cited[number] = author_of(post), _shown_words(post)
        if number in cited:
            author, source = cited[number]
            start, first = _start_of_heading(text, done, tokens[index].start(), author), index + 1
        elif source := openings.get(tuple(words[index : index + WORDS_OF_A_COPY]), []):
            start, first = tokens[index].start(), index
        else:
            index += 1
            continue
        index = first + _shared_length(words, first, source)
        footer = FOOTER.match(text, tokens[index - 1].end())
        assert footer is not None  # It may be empty.
        done = footer.end()
        yield start, done
        while index < len(words) and tokens[index].start() < done:
            index += 1


def _start_of_heading(text: str, earliest: int, number_at: int, author: str) -> int:
    """Where the author's initial, his name or the time begins: a selection may start at any of them."""
    heading = re.compile(
        rf"(?:(?:(?<!\S){re.escape(author[0].upper())}\s+)?{re.escape(author)}\s*)?\S{{6}} \S{{8}} · $"
    )
    found = heading.search(text, max(earliest, number_at - len(author) - 40), number_at)
    return found.start() if found else number_at


def _shared_length(words: list[str], start: int, source: list[str]) -> int:
    length = 0
    while length < len(source) and start + length < len(words) and words[start + length] == source[length]:
        length += 1
    return length


def _shown_words(post: BoardPost) -> list[str]:
    if not post.seat_id:
        return _host_words(post).split()
    lines = (
        f"{passage.cites[0]}, №{passage.cites[1]} {passage.text}" if passage.cites else passage.text
        for passage in passages(post.body)
    )
    return " ".join(lines).split()


def _host_words(post: BoardPost) -> str:
    return "" if post.seat_id else read_markup(without_mark(post.body), "html").text


def _own_words(text: str) -> list[str]:
    return " ".join(passage.text for passage in passages(text) if not passage.quoted).split()


def _as_quote(text: str) -> str:
    return "\n".join(f"> {line.strip()}" for line in text.translate(LOOK_ALIKES).splitlines() if line.strip())
