"""The warnings that the editor shows beside what they are about."""

from engine.rulebook.warnings import warnings
from service.web.editor.opened import OpenRulebook
from service.web.editor.words import sentence


def cautions(own: OpenRulebook, *about: tuple[str, str]) -> list[str]:
    """Those whose path begins with one of `about`, or all."""
    found = (it for it in warnings(own.book) if not about or it.path[:2] in about)
    return list(dict.fromkeys(map(sentence, found)))
