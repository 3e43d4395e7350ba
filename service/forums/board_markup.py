"""Our posts in each board's markup. Names and the master's words must stay text, whatever they hold."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from html import escape
from urllib.parse import quote

from selectolax.lexbor import LexborNode

from service.forums import dom
from service.forums.profile import Dialect

_MARKDOWN_SIGNS = re.compile(r"[\\`*_\[\]]|^[#+-]|(?<=\d)[.)](?= )")


def _without_tags(text: str) -> str:
    """BBCode has no escape that all boards know, so the signs give way to ones that look alike."""
    text = text.replace("[", "(").replace("]", ")").replace("&#", "& #")
    return re.sub(r"<(?=[A-Za-z/!?])", "‹", text)


def _xenforo_text(text: str) -> str:
    """XenForo also acts on Markdown, @mentions and :smilies:, except inside [plain]."""
    text = _without_tags(text)
    return f"[plain]{text}[/plain]" if re.search(r"[*_~`@]|^[#>]|[:;][\w()]", text) else text


def _markdown_text(text: str) -> str:
    text = _MARKDOWN_SIGNS.sub(lambda sign: "\\" + sign[0], escape(text, quote=False))
    return re.sub(r"^=|~", lambda sign: f"&#{ord(sign[0])};", text)


@dataclass(frozen=True, slots=True)
class _Spelling:
    text: Callable[[str], str]
    bold: str
    link: str
    line_break: str = "\n"
    paragraph: str = "{}\n\n"


_BBCODE_LINK = "[url={url}]{text}[/url]"
_SPELLINGS: dict[Dialect, _Spelling] = {
    "bbcode": _Spelling(_without_tags, "[b]{}[/b]", _BBCODE_LINK),
    "xenforo": _Spelling(_xenforo_text, "[b]{}[/b]", _BBCODE_LINK),
    "markdown": _Spelling(_markdown_text, "**{}**", "[{text}]({url})", "  \n"),
    # Invision can be set to read BBCode inside HTML.
    "html": _Spelling(
        lambda text: escape(_without_tags(text), quote=False),
        "<strong>{}</strong>",
        '<a href="{escaped_url}">{text}</a>',
        "<br>",
        "<p>{}</p>",
    ),
    "plain": _Spelling(_without_tags, "{}", "{text} ({url})"),
}


def spell(html: str, dialect: Dialect) -> str:
    spelling = _SPELLINGS[dialect]
    text = _spell_children(dom.parse(html), spelling)
    # Markdown takes an indented line for code.
    return re.sub(r"\n{3,}", "\n\n", re.sub(r"(?m)^ +", "", text)).strip()


def _spell_children(node: LexborNode, spelling: _Spelling) -> str:
    return "".join(_spell(child, spelling) for child in node.iter(include_text=True))


def _spell(node: LexborNode, spelling: _Spelling) -> str:
    if node.is_text_node:
        return _around_spaces(re.sub(r"[^\S\xa0]+", " ", node.text_content or ""), spelling.text)
    if node.tag == "br":
        return spelling.line_break
    inner = _spell_children(node, spelling)
    if node.tag == "p":
        return spelling.paragraph.format(inner.strip())
    if node.tag == "b":
        return _around_spaces(inner, spelling.bold.format)
    href = (node.attributes.get("href") or "") if node.tag == "a" else ""
    if re.match(r"https?://", href, re.I):
        url = quote(href, safe="%/:?#&=+,;@")
        return _around_spaces(
            inner, lambda text: spelling.link.format(text=text, url=url, escaped_url=escape(url))
        )
    return inner


def _around_spaces(text: str, change: Callable[[str], str]) -> str:
    core = text.strip()
    return text.replace(core, change(core), 1) if core else text
