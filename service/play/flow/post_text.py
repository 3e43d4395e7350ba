"""A post as plain text for the master to edit, and his text as a post again."""

import html
import re

PARAGRAPH = re.compile(r"<p>(.*?)</p>", re.DOTALL)
TAG = re.compile(r"<[^<>]*>")


def as_text(post: str) -> str:
    return "\n\n".join("\n".join(map(_plain, lines)) for lines in _paragraphs(post)).strip()


def as_post(text: str, original: str) -> str:
    """A line that he left as it was keeps its bold names and its links."""
    marked_up = {_plain(line): line for lines in _paragraphs(original) for line in lines}
    lines = (" ".join(line.split()) for line in text.splitlines())
    body = "\n".join(line and marked_up.get(line, html.escape(line)) for line in lines)
    paragraphs = filter(None, (paragraph.strip() for paragraph in body.split("\n\n")))
    return "\n".join("<p>{}</p>".format(paragraph.replace("\n", "<br>")) for paragraph in paragraphs)


def _paragraphs(post: str) -> list[list[str]]:
    """Our own templates make a post of <p>, <br>, <b> and <a> alone."""
    return [" ".join(paragraph.split()).split("<br>") for paragraph in PARAGRAPH.findall(post)]


def _plain(line: str) -> str:
    return html.unescape(TAG.sub("", line)).strip()
