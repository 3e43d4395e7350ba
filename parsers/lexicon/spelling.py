"""Which word of an order an unknown word is a slip for, or is coined from."""

from collections import defaultdict

from rapidfuzz import process
from rapidfuzz.distance import OSA

from parsers.lexicon.cues import Cue
from parsers.lexicon.terms import Terms
from parsers.russian.keyboard import by_ear, may_be_slip
from parsers.russian.morphology import VerbForm, facts

_WORTH_RESPELLING = frozenset({Cue.CANCEL, Cue.DECLINE, Cue.PREPOSITION, Cue.RETRACT, Cue.INSTEAD})
_SHORTEST_TYPO = 5
_VERB_PREFIXES = ("по", "за", "про", "от", "при", "под")


class Speller:
    def __init__(self, terms: Terms) -> None:
        self._terms = terms
        self._by_letter: dict[str, list[str]] = defaultdict(list)
        self._by_sound: dict[str, str] = {}
        self._by_beginning: dict[tuple[str, VerbForm | None], str] = {}
        for (word, *rest), term in terms.items():
            fields = {sense.field for sense in term.senses}
            if not rest and (fields & {"words", "labels"} or term.cues & _WORTH_RESPELLING):
                self._by_letter[word[0]].append(word)
                self._by_sound.setdefault(by_ear(word), word)
            if not rest and "words" in fields and (term.verb or "nom" in term.cases):
                # Four letters say too little about a noun, or about a word with a prefix.
                shortest = 4 if term.verb and not word.startswith(_VERB_PREFIXES) else 5
                for length in range(shortest, 7):
                    self._by_beginning.setdefault((word[:length], term.verb), word)

    def slip_for(self, word: str) -> str | None:
        if len(word) < _SHORTEST_TYPO:
            return None
        spellings = self._by_letter.get(word[0], [])
        near = process.extract(word, spellings, scorer=OSA.distance, score_cutoff=1, limit=None)
        slips = [known for known, _, _ in near if may_be_slip(word, known)]
        # A slip in the ending hides the person, and most orders are in the first.
        slips.sort(key=lambda known: self._terms[known,].verb is not VerbForm.MINE)
        small = (known for known, _, _ in near if Cue.PREPOSITION in self._terms[known,].cues)
        return self._by_sound.get(by_ear(word)) or next(iter((*small, *slips)), None)

    def coined_from(self, word: str) -> str | None:
        """Slang is made of known roots: «добивашка», «отголосую», «маркаю»."""
        form = facts(word).verb
        bare = [word, *(word.removeprefix(prefix) for prefix in _VERB_PREFIXES)]
        found = (self._by_beginning.get((each[:n], form)) for n in (6, 5, 4) for each in bare)
        return next(filter(None, found), None) if len(word) >= _SHORTEST_TYPO else None
