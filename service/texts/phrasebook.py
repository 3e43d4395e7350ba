"""The words of one game: the blocks of its folders under templates/rules/."""

from functools import cache
from typing import Any

from service.texts.render import environment, phrase


class Phrasebook:
    """Blocks are found by name alone, so a new template needs no registering.

    A game's own block replaces one of `rulebook/`, which words any rulebook, and that one of `common/`.
    """

    def __init__(self, ruleset: str, has_rulebook: bool) -> None:
        self._own = _blocks(ruleset)
        self._catalogues = _blocks("common") | (_blocks("rulebook") if has_rulebook else {}) | self._own

    def __contains__(self, code: str) -> bool:
        return code in self._catalogues

    def has_own(self, code: str) -> bool:
        """Is it written for this very game? Only such a block may be looked up by a key of the master's."""
        return code in self._own

    def say(self, code: str, /, **facts: Any) -> str:
        return phrase(self._catalogues[code], code, **facts)


@cache
def phrasebook(ruleset: str, has_rulebook: bool) -> Phrasebook:
    return Phrasebook(ruleset, has_rulebook)


def _blocks(folder: str) -> dict[str, str]:
    """The catalogue that holds each block."""
    env = environment()
    return {
        block: name.removesuffix(".j2")
        for name in env.list_templates(extensions=["j2"])
        if name.startswith(f"rules/{folder}/")
        for block in env.get_template(name).blocks
    }
