"""Whether two words are of one root, as «арест» and «арестовываю» are."""

import re
from functools import lru_cache

from parsers.russian.morphology import facts
from parsers.wordlists import ENDINGS, entries

_PREFIXES = entries(ENDINGS["prefixes"])
_ENDING = re.compile(r"(?:[аяиеу]?ть(?:ся)?|[аяе]ни[ея]|[иь]е|[аяу]?[юе]м?|[иыо]й|[ая]я|[аяоеыиуьй])$")
_SUFFIX = re.compile(
    r"(?:ир|[оеыи]в|ств|тель|[нщч]иц|[нщч]ик|ист|[ео]р|[ео]к|ец|ыш|ят|ин|аци|ь?[нк]|(?<=[бвмп])л)$"
)
# Sounds that take turns within a root: «подбросить», «подбрасываю», «подброшу».
_TURNS = (("ст", "т"), ("ск", "т"), ("жд", "д"))
_LAST_SOUNDS = str.maketrans("чщкцжзгшх", "ттттдддсс")
_SHORTEST = 3
_MOST_SUFFIXES = 3


@lru_cache(maxsize=50_000)
def roots(word: str) -> frozenset[str]:
    """All that may be left of the word without its prefix, suffixes and ending."""
    stems = [_ENDING.sub("", (facts(word).lemma or word)[:30])]
    for _ in range(_MOST_SUFFIXES):
        stems.append(_SUFFIX.sub("", stems[-1]))
    bare = [stem.removeprefix(each) for stem in set(stems) for each in _PREFIXES if stem.startswith(each)]
    return frozenset(_levelled(stem) for stem in {*stems, *bare} if len(stem) >= _SHORTEST)


def _levelled(stem: str) -> str:
    for sounds, level in _TURNS:
        if stem.endswith(sounds):
            stem = stem.removesuffix(sounds) + level
    return stem[:-1].replace("о", "а") + stem[-1].translate(_LAST_SOUNDS)
