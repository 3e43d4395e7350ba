"""A word by its kind, as the score sees it when it weighs one action."""

from functools import lru_cache

from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Strength
from parsers.lexicon.scope import Meaning
from parsers.mentions.mention import Mention, Symbol

Keys = frozenset[str]  # The action, or for a withdrawal all the actions of its move.

FILLER = "filler"
_FILLING = frozenset({Cue.FILLER, Cue.TODAY, Cue.NIGHT, Cue.DAY, Cue.COUNTER})


def tag(word: Mention, keys: Keys) -> str:
    """«Проверяю» is `WORD-mine` for a check and `OTHER-mine` for a shot; «Олега» is `n-name`."""
    if person := word.person:
        kind = person.pronoun or ("number" if person.numbered else "name" if person.seats else "stranger")
        return f"{word.symbol}-{kind}{'' if person.sure or person.pronoun else '?'}"
    if word.symbol is Symbol.PREPOSITION:
        return word.token.text
    meant = _by_meaning(word.meaning, keys)
    if verb := word.verb:
        return f"{meant or 'verb'}-{verb}"
    return meant or word.facts.part or word.token.kind


@lru_cache(maxsize=50_000)
def _by_meaning(meaning: Meaning, keys: Keys) -> str:
    own = max((strength for key, strength in meaning.names.items() if key in keys), default=Strength.NONE)
    label = min((part for key, part in meaning.labels if key in keys), default="")
    if own:
        return ("WORD" if own >= Strength.WORD else "HINT") + "?" * (meaning.strength > own) + label
    if meaning.names:
        return "OTHER" if meaning.strength >= Strength.WORD else "other"
    if label:
        return f"LABEL{label}"
    if meaning.holder or meaning.choices:
        return "HOLDER"
    if Cue.FILLER in meaning.cues and meaning.cues <= _FILLING:
        return FILLER
    return "FOREIGN" if meaning.foreign else "+".join(sorted(meaning.cues - {Cue.FILLER})[:2])
