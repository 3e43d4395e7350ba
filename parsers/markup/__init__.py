"""From a post or a pasted text to its author's own words.

A reader for each markup writes a `VoicedText`; later steps give passages of it to other voices
(quoted history, the signature); what is left in the author's voice becomes the `Document`.
"""

from parsers.document import Document, Markup
from parsers.markup.history import mark_history
from parsers.markup.html import read_html
from parsers.markup.signatures import mark_signatures
from parsers.markup.typed import read_typed
from parsers.markup.voiced_text import OverLimitError

__all__ = ["read_markup"]


def read_markup(text: str, markup: Markup) -> Document:
    try:
        voiced = read_html(text) if markup == "html" else read_typed(text, markdown=markup == "markdown")
    except OverLimitError as error:
        return error.document(text)
    mark_history(voiced)
    mark_signatures(voiced)
    return voiced.document()
