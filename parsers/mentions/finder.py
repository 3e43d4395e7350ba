"""Goes through a text once, taking the longest name or set phrase at each word."""

from collections.abc import Sequence

from parsers.lexicon.cues import SECOND_THOUGHT, Cue
from parsers.lexicon.frames import Strength
from parsers.lexicon.scope import NO_MEANING, Meaning, Scope
from parsers.lexicon.terms import LONGEST_PHRASE, Phrase
from parsers.mentions import limits, people
from parsers.mentions.mention import NO_FACTS, Mention, Symbol, symbol_for
from parsers.mentions.people import Person
from parsers.mentions.retyping import read_tokens
from parsers.names.given import is_given_name
from parsers.names.roster import Likeness, NameMatch, Roster
from parsers.russian.morphology import NOMINATIVE, facts
from parsers.tokens import Token

_WORDLIKE = ("word", "number")
_END = Token("stop", "", 0, 0)
_MARKS = {"stop": Symbol.STOP, "bullet": Symbol.STOP, "pause": Symbol.PAUSE, "quote": Symbol.QUOTE}
_SIGNS = {"+": "и", "&": "и", "/": "или", "№": "номер", "#": "номер"}
_ARROW = Meaning(frozenset({Cue.PREPOSITION}))
_PLACES = {"1": "первый", "2": "второй"}
_AIMING = ("за", "против", "в", "на", "к", "у", "с", "для", "себе", "себя")
_BEFORE_A_TARGET = SECOND_THOUGHT | {Cue.LIGHT, Cue.SORRY, Cue.LET}
_POSSESSIVES = ("его", "ее")


def find_mentions(text: str, roster: Roster, scope: Scope) -> list[Mention]:
    """Raises TangledError."""
    mentions = _Finder(read_tokens(text, scope.vocabulary, roster), roster, scope).mentions
    limits.check(sum(bool(mention.person) for mention in mentions), limits.MOST_PLAYERS_NAMED)
    limits.check(sum(mention.meaning.acts for mention in mentions), limits.MOST_ACTION_WORDS)
    return mentions


def _is_aside(word: Mention) -> bool:
    return word.symbol in (Symbol.PAUSE, Symbol.COLON) or word.cues - {Cue.NIGHT, Cue.TODAY} == {Cue.FILLER}


class _Finder:
    def __init__(self, tokens: Sequence[Token], roster: Roster, scope: Scope) -> None:
        self._tokens, self._roster, self._scope = tokens, roster, scope
        self._capitalises = any(token.capital and roster.knows(token.text) for token in tokens)
        self._stars = sum(token.text == "*" for token in tokens)
        self.mentions: list[Mention] = []
        self._add = self.mentions.append
        index = 0
        while index < len(tokens):
            index += self._take_words(index) if tokens[index].kind in _WORDLIKE else self._take_sign(index)

    def _at(self, index: int) -> Token:
        return self._tokens[index] if index < len(self._tokens) else _END

    def _cues_of(self, token: Token) -> frozenset[Cue]:
        return self._scope.meaning((token.text,)).cues

    @property
    def _last(self) -> Mention:
        return self.mentions[-1] if self.mentions else Mention(Symbol.STOP, _END)

    def _add_as(self, word: str, token: Token) -> None:
        meaning = self._scope.meaning((word,))
        self._add(Mention(symbol_for(meaning, NO_FACTS), token, meaning))

    @property
    def _opens_sentence(self) -> bool:
        return self._last.symbol is Symbol.STOP

    def _take_sign(self, index: int) -> int:
        """Adds the mention that starts at this token, and tells how many tokens it used."""
        token, following = self._tokens[index], self._at(index + 1)
        if token.kind in _MARKS:
            colon = token.kind == "pause" and token.text[0] in ":=-–—"
            self._add(Mention(Symbol.COLON if colon else _MARKS[token.kind], token))
        elif token.kind == "glue":
            titled = self._last.symbol is Symbol.PERSON and self._last.token.capital and not following.capital
            return 2 if titled or following.text == "с" else 1  # «Ибрагима-паши», «проверим-с»
        elif token.text == "*" and self._stars == 1:
            self._add_as("вернее", token)  # A lone star corrects a slip; two enclose a stage direction.
        elif token.text == "*":
            self._add(Mention(Symbol.STOP, token))
        elif token.text == "+" and following.kind == "number":
            self._add_as("плюсую" if following.text == "1" else "хп", following)
            return 2
        elif token.kind == "arrow" and not self._opens_sentence:
            self._add(Mention(Symbol.PREPOSITION, token._replace(text="->"), _ARROW))
        elif token.text == "/" and not (self._last.person and self._roster.knows(following.text)):
            self._add(Mention(Symbol.PAUSE, token))  # «Олег / получатель Юля»
        elif token.text in _SIGNS or token.kind == "both":
            self._add_as(_SIGNS.get(token.text, "и"), token)
        elif token.kind == "other":
            self._add(Mention(Symbol.WORD, token))
        return 1

    def _take_words(self, index: int) -> int:
        phrase, length = self._phrase(index)
        following = self._at(index + 1)
        if phrase == ("не",) and (following.kind in _MARKS or self._cues_of(following) & SECOND_THOUGHT):
            phrase = ("нет",)  # «Хотя не, к Диме»
        meaning = self._scope.meaning(phrase)
        name = self._roster.find(self._tokens, index)
        if name and self._name_wins(name, index, meaning, length):
            opens = self._opens_sentence and following.kind in _WORDLIKE
            person: Person | None = people.named(name, self._tokens[index], opens, self._capitalises)
            length, meaning = name.length, NO_MEANING
        else:
            person = people.PRONOUNS.get(phrase) or self._unnamed_person(index, meaning)
        token = self._tokens[index]
        if length > 1:
            token = token._replace(text=" ".join(phrase), end=self._tokens[index + length - 1].end)
        known = facts(token.text) if length == 1 and token.kind == "word" else NO_FACTS
        if person and not self._describes(person, token, self._at(index + length)):
            self._add_person(person, token, meaning)
        elif person:
            self._add(Mention(Symbol.MODIFIER, token, meaning, known))
        elif Cue.ONESELF in meaning.cues and (own := [w for w in self.mentions[-2:] if Cue.OWN in w.cues]):
            del self.mentions[-1 if own[-1] is self._last else -2 :]  # «Свою бедную шкуру»
            token = token._replace(start=own[-1].token.start)
            self._add(Mention(Symbol.PERSON, token, person=Person(meaning.cases, pronoun="self", sure=False)))
        elif token.text in _PLACES and self._last.meaning.labels:
            self.mentions.pop()  # «Цель 2: Олег»
            self._add_as(_PLACES[token.text], token)
        elif token.kind == "word" or Cue.COUNTER not in self._last.cues:
            self._add(Mention(symbol_for(meaning, known), token, meaning, known))
        return length

    def _phrase(self, index: int) -> tuple[Phrase, int]:
        """The longest phrase here that means something, and its length in tokens."""
        phrase: Phrase = (self._tokens[index].text,)
        longest, vocabulary = (phrase, 1), self._scope.vocabulary
        if vocabulary.opens_phrase(phrase[0]) or phrase[0] in people.PRONOUN_OPENERS:
            for length, token in enumerate(self._tokens[index + 1 : index + LONGEST_PHRASE + 1], 2):
                if token.kind == "word" and not (token.capital and self._roster.knows(token.text)):
                    phrase = (*phrase, token.text)
                    listed = vocabulary.get(phrase) and self._scope.meaning(phrase) is not NO_MEANING
                    longest = (phrase, length) if listed or phrase in people.PRONOUNS else longest
                elif token.kind != "glue" and not (token.text == "." and len(phrase[-1]) == 1):
                    break  # But it goes on in «из-за» and «т. е.».
        return longest

    def _name_wins(self, name: NameMatch, index: int, meaning: Meaning, length: int) -> bool:
        """«Свет на Свету»: a word that is both a name and a term is whichever it is used as."""
        token, last, following = self._tokens[index], self._last, self._at(index + 1)
        exact = name.likeness is Likeness.EXACT
        if name.length != length:
            return name.length > length
        if not exact and (token.text,) in people.PRONOUNS:
            return False
        if not meaning.acts and meaning.cues <= ({Cue.VEHICLE} if token.capital else set()):
            return True
        after_word = last.meaning.strength >= Strength.HINT or Cue.PREPOSITION in last.cues
        aims = Cue.PREPOSITION in self._cues_of(following) or meaning.cases == {"ins"}
        if meaning.strength >= Strength.WORD and aims and not after_word:
            return False  # «Волну на Тучу», with a player called Волна.
        if token.capital and not self._opens_sentence:
            return exact or "nom" not in meaning.cases
        # «Тима стреляет» is not the team.
        subject = token.capital and not (meaning.names or meaning.verb)
        return exact and (subject or after_word or bool(meaning.cases and not meaning.cases & {"nom", "ins"}))

    def _unnamed_person(self, index: int, meaning: Meaning) -> Person | None:
        """A seat's number, or somebody who is not playing."""
        token, following = self._tokens[index], self._at(index + 1)
        if token.kind == "word" and token.text not in people.numerals():
            misread = token.capital and meaning.verb and is_given_name(token.text)  # «Стреляю в Колю»
            if meaning is not NO_MEANING and not misread:
                return None
            aimed = people.may_be_nick(token.text) and self._aims(index)
            return people.stranger(token, self._opens_sentence, aimed)
        heading = token.kind == "number" and following.text in ":—–-" and self._last.symbol is Symbol.NOUN
        announced = Cue.SEAT in self._last.cues or Cue.SEAT in self._cues_of(following)
        if Cue.COUNTER in self._last.cues or (heading and following.text):
            return None  # «Ночь 2», «цель 1: Олег»
        if not announced and (meaning.acts or meaning.expects):
            return None  # «Вторым — Олега»
        while announced and Cue.SEAT in self._last.cues:
            self.mentions.pop()
        return people.numbered(token, self._roster.players, announced)

    def _aims(self, index: int) -> bool:
        """Is this where a target would stand? In «за нашего героя Олега» the noun is only his title."""
        last = next((word for word in reversed(self.mentions[-4:]) if not _is_aside(word)), self._last)
        following = self._at(index + 2 if self._at(index + 1).text == ":" else index + 1)
        after = last.meaning.acts or last.token.text in _AIMING or last.cues & _BEFORE_A_TARGET
        before = self._opens_sentence and self._scope.meaning((following.text,)).acts
        return bool(after or before) and not self._roster.knows(following.text)

    def _describes(self, person: Person, token: Token, following: Token) -> bool:
        """«Его соседа», «третий раз» and «тихий вечер» name no player."""
        if person.sure or following.kind != "word" or self._roster.knows(following.text):
            return False
        part, meaning = facts(following.text).part, self._scope.meaning((following.text,))
        adjective = person.numbered or token.text in _POSSESSIVES or facts(token.text).part == "ADJF"
        own = meaning.labels if person.numbered else meaning.acts or meaning.cues
        return adjective and part == "NOUN" and not own

    def _add_person(self, person: Person, token: Token, meaning: Meaning) -> None:
        last = self._last
        if last.person and people.same_player(last.person, person):
            last.token = last.token._replace(end=token.end)  # «Роксолану Хюррем»
        elif last.person and not last.person.pronoun and person.stranger and facts(token.text).ordinary:
            self._add(Mention(Symbol.WORD, token))  # A title, as in «Хандан Султан», but no surname.
        else:
            symbol = Symbol.SUBJECT if person.cases == NOMINATIVE else Symbol.PERSON
            expected = Meaning(expects=meaning.expects) if meaning.expects else NO_MEANING
            self._add(Mention(symbol, token, expected, person=person))
