"""What the elements of forums' and mail clients' HTML mean."""

import re
from enum import Enum, auto

from selectolax.lexbor import LexborNode

from parsers.markup.signatures import POSTSCRIPT
from parsers.markup.writer import is_like_a_name


class Kind(Enum):
    ORDINARY = auto()
    BOLD = auto()
    QUOTE = auto()
    UNCLEAR = auto()  # Perhaps a quote, perhaps the author's words.
    OMITTED = auto()


def _names(text: str) -> frozenset[str]:
    return frozenset(text.lower().split())


BLOCK_TAGS = _names("""
    address article aside blockquote caption center dd details div dl dt fieldset figure footer form
    h1 h2 h3 h4 h5 h6 header hr li main nav ol p pre section summary table tr ul
""")
STRUCK_TAGS = _names("s strike del")
_OMITTED_TAGS = STRUCK_TAGS | _names("""
    code head title script style noscript template svg iframe object video audio
    button select textarea summary
""")

_QUOTE_CLASSES = _names(
    "quote quotetitle quotecontent"  # phpBB, Discourse
    " quote-box answer-box"  # mybb.ru
    " bbCodeBlock--quote bbCodeQuote"  # XenForo
    " bbcode_quote quote_container"  # vBulletin
    " ipsQuote ipsBlockquote citation quotetop quotemain"  # Invision
    " quoteheader bbQuoteBlock"  # SMF, uCoz
    " yahoo_quoted"
)
_OMITTED_CLASSES = _names(
    "codebox codetitle codecontent code-box bbCodeBlock--code bbCodeCode bbcode_code bbcode_description"
    " ipsCode"
    " signature message-signature post-sig signaturecontainer post-signature"
    " lastedit lastedited message-lastEdit bbCodeBlock--unfurl inline-attachment"
    " bbCodeSpoiler-button ipsSpoiler_header spoiler-title spoiler_title spoiler-head spoilertitle sp-head"
)
_MAIL_SIGNATURE_CLASSES = _names("gmail_signature moz-signature protonmail_signature_block")
# mybb.ru builds spoilers from a quote's parts, and vBulletin wraps a whole post in <blockquote>.
_SPOILER_BOXES = _names("spoiler-box hide-box")
_NOT_QUOTES = _SPOILER_BOXES | _names("postcontent messageText spoiler")

_STRUCK_STYLE = re.compile(r"text-decoration[^;]{0,60}line-through")
_BOLD_STYLE = re.compile(r"font-weight:(?:bold|[6-9]00)")
_COLOUR_STYLE = re.compile(r"(?<![\w-])color ?:([^;]{1,60})", re.IGNORECASE)
_PICTURE_FONT = re.compile(r"font-family:[\"']?(?:wing|web)dings")
_LONGEST_PICTURE = 3


def kind_of(node: LexborNode, *, letter: bool) -> Kind:
    tag, attributes = node.tag, node.attributes
    classes = _classes(node)
    style = (attributes.get("style") or "").lower().replace(" ", "")
    omitted = tag in _OMITTED_TAGS and not (tag == "code" and is_like_a_name(node.text()))
    if omitted or classes & _OMITTED_CLASSES or "bbs" in classes or _STRUCK_STYLE.search(style):
        return Kind.OMITTED
    if special := (_kind_in_letter if letter else _kind_in_post)(node, classes, style):
        return special
    if (tag in ("blockquote", "q") or classes & _QUOTE_CLASSES) and not classes & _NOT_QUOTES:
        return Kind.QUOTE
    if _BOLD_STYLE.search(style) or (tag in ("b", "strong") and "font-weight" not in style):
        return Kind.BOLD
    return Kind.ORDINARY


def written_colour(node: LexborNode) -> str | None:
    styled = _COLOUR_STYLE.search(node.attributes.get("style") or "")
    return styled[1] if styled else node.attributes.get("color") if node.tag == "font" else None


def _classes(node: LexborNode) -> frozenset[str]:
    return _names(node.attributes.get("class") or "")


def _kind_in_post(node: LexborNode, classes: frozenset[str], style: str) -> Kind | None:
    if node.tag == "pre":
        return Kind.OMITTED
    if node.parent is not None and _classes(node.parent) & _SPOILER_BOXES:
        return Kind.ORDINARY if node.tag == "blockquote" else Kind.OMITTED
    # vBulletin 3 has no class for a quote: it is a sunken cell under a small caption.
    if "alt2" in classes and "inset" in style:
        return Kind.QUOTE
    if "smallfont" in classes and node.text().strip() in ("Цитата:", "Quote:"):
        return Kind.OMITTED
    return None


def _kind_in_letter(node: LexborNode, classes: frozenset[str], style: str) -> Kind | None:
    if "display:none" in style:
        return Kind.OMITTED
    # Outlook draws a smiley or an arrow as a letter of such a font: «J», «à».
    if _PICTURE_FONT.search(style) and len(node.text(deep=False).strip()) in range(1, _LONGEST_PICTURE + 1):
        return Kind.OMITTED
    if classes & _MAIL_SIGNATURE_CLASSES:
        return None if POSTSCRIPT.search(node.text(separator="\n")) else Kind.OMITTED
    if node.tag == "blockquote":
        # Gmail's «indent» button makes a borderless <blockquote>.
        indent = "border:none" in style and "border-left" not in style
        return Kind.UNCLEAR if indent and not classes and "type" not in node.attributes else None
    # With a <blockquote> in it, this wrapper also holds the answers written between quoted lines.
    if "gmail_quote" in classes and node.css_first("blockquote") is None and "-----" not in node.text():
        return Kind.QUOTE
    return None
