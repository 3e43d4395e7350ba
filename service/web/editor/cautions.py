"""The warnings that the editor shows beside what they are about."""

from service.rulebooks.review import quick_warnings
from service.web.editor.opened import OpenRulebook
from service.web.editor.words import sentence


def cautions(own: OpenRulebook, *about: tuple[str, str]) -> list[str]:
    """Those whose path begins with one of `about`, or all."""
    found = (it for it in quick_warnings(own.rules) if not about or it.path[:2] in about)
    return list(dict.fromkeys(map(sentence, found)))
