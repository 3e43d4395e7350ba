"""Puts each name into each place of an action that its case, preposition or label allows."""

from collections.abc import Iterator, Mapping, Sequence

from parsers.candidates.candidate import Binding, Fit, Ground, Head, Tie
from parsers.candidates.heads import in_form, is_taken
from parsers.candidates.message import ParsedMessage
from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.cues import Cue
from parsers.lexicon.frames import Frame, Part, Place
from parsers.mentions.mention import Mention, Symbol
from parsers.russian.morphology import NOMINATIVE, VerbForm

_MOST_BINDINGS = 12  # For one place.
_EMPTY_VERBS = frozenset({Cue.LIGHT, Cue.WISH, Cue.RECEIVES, Cue.GENERIC, Cue.DECIDED})


def bindings_for(
    message: ParsedMessage, frame: Frame, place: Place, heads: Mapping[Clause, Head], any_form: bool = False
) -> list[Binding]:
    """With `any_form`, even names that nothing puts in this place."""
    found: list[Binding] = []
    head = next((head for head in heads.values() if head.ground >= Ground.HINT), None)
    for clause in message.clauses:
        own = heads.get(clause)
        if own is None and not any_form and is_taken(message, clause, frame):
            head = None  # What follows goes with that other move.
            continue
        # «Результат Олегу» and «нет, к Диме» belong to the action's word before them.
        # But «за Олега» or a bold name needs none from talk of voting in another sentence.
        talk = head and head.clause.moods and head.clause.sentence is not clause.sentence
        if own and (head is None or own.ground >= min(head.ground, Ground.HINT) or (talk and frame.alone)):
            head = own
        if place.param.choices:
            found += _choices(place, clause, head)
            continue
        if own:
            found += _sender(message, frame, place, own)
        tie = Tie.CLAUSE if own else Tie.FRAGMENT if head and _is_about_nothing_else(clause) else Tie.LOOSE
        for argument in clause.arguments:
            binding = _bind(frame, place, clause, argument, head, tie)
            if any_form or _worth_weighing(binding, argument, frame):
                found.append(binding)
    return closest(found, _MOST_BINDINGS)


def closest(bindings: Sequence[Binding], most: int) -> list[Binding]:
    """Those best joined to the action, and of equals the latest; in the text's sequence."""
    ranked = sorted(bindings, key=lambda each: (each.stands, each.tie is not Tie.LOOSE, each.start))
    return sorted(ranked[-most:], key=lambda each: each.start)


def _is_about_nothing_else(clause: Clause) -> bool:
    """«А лучше Диму», «пусть будет Дима»."""
    full = (word for word in clause.mentions if word.verb or word.meaning.acts)
    empty = all(word.cues & _EMPTY_VERBS and not word.meaning.names for word in full)
    return empty and not clause.strays and Cue.CHAT not in clause.cues


def _worth_weighing(binding: Binding, argument: Argument, frame: Frame) -> bool:
    pronoun, clause = argument.person.pronoun, binding.clause
    if pronoun in ("speaker", "me", "you") and binding.fit is not Fit.STATED:
        favour = "dat" in argument.person.cases and clause.verb and Cue.LIGHT not in clause.verb.cues
        if binding.tie is Tie.LOOSE or favour:  # «Проверь мне Олега»
            return False
    return binding.fit > Fit.NONE or (len(frame.places) == 1 and bool(argument.person.seats))


def _bind(
    frame: Frame, place: Place, clause: Clause, argument: Argument, head: Head | None, tie: Tie
) -> Binding:
    by_form, stated = _fit_by_form(argument, place), _stated_parts(frame, clause, argument)
    fit = Fit.STATED if place.part in stated else by_form
    seats = tuple(argument.seats)
    if len(seats) > 1:
        cases = _governed_cases(clause, argument, place, head if tie is Tie.CLAUSE else None)
        seats = tuple(seat for seat in seats if argument.seats[seat] & cases) or seats
    claimed = bool(stated) and place.part not in stated
    return Binding(place, clause, argument.mention, argument, seats, head, tie, fit, by_form, claimed)


def _fit_by_form(argument: Argument, place: Place) -> Fit:
    preposition, cases, owned = argument.preposition, argument.person.cases, argument.owned
    if in_form(argument, place.forms) or (owned and owned.facts.cases & place.cases(preposition)):
        return Fit.USUAL  # The second is «в покои Ибрагима».
    objected = owned and "acc" in cases & place.cases("")  # «Беру под защиту Олега»
    undeclined = "nom" in cases and preposition and place.cases(preposition)  # «Против @Олег»
    return Fit.RARE if in_form(argument, place.also) or objected or undeclined else Fit.NONE


def _governed_cases(clause: Clause, argument: Argument, place: Place, head: Head | None) -> frozenset[str]:
    """What tells «Яну» of Яна from «Яну» of Ян."""
    cases = place.cases(argument.preposition)
    if argument.owned and not argument.label:
        return frozenset({"gen"})
    if argument.owned or argument.preposition or head is None:
        return cases | {"gen", "nom"} if argument.owned else cases
    if head.ground <= Ground.BOLD or argument.headed:
        return NOMINATIVE if head.word is argument.mention or not clause.verb else cases
    verb = head.word if head.word.verb is VerbForm.INFINITIVE else _verb_of(argument, clause)
    if verb and verb.verb is VerbForm.THEIRS:
        subject = place.part is Part.PERFORMER or (verb.meaning.labels and not verb.meaning.names)
        return NOMINATIVE if subject else cases
    has_object = any(word.symbol in (Symbol.NOUN, Symbol.THING) for word in clause.mentions)
    if verb and not (has_object or verb.facts.intransitive or Cue.DATIVE in verb.cues) and verb is head.word:
        return cases & {"acc"}
    sent = any(word.symbol is Symbol.PREPOSITION for word in clause.mentions)  # «Яну на проверку»
    return cases - {"acc"} if (Cue.DATIVE in verb.cues if verb else not sent) else cases


def _verb_of(argument: Argument, clause: Clause) -> Mention | None:
    verbs = [word for word in clause.mentions if word.verb]
    before = [word for word in verbs if word.token.start < argument.start]
    return (before or verbs)[-1] if verbs else None


def _stated_parts(frame: Frame, clause: Clause, argument: Argument) -> set[str]:
    """The parts that the words around a name give it: «стрелок Паша», «Паша стреляет», «уведомьте Пашу»."""
    key, cases = frame.key, argument.person.cases
    verb = _verb_of(argument, clause)
    listed = argument.headed or (cases == NOMINATIVE and not (clause.verb or argument.person.pronoun))
    heading = argument.label or (verb if listed else None)
    alone = [each for each in clause.arguments if each.person.pronoun != "speaker"] in ([argument], [])
    if heading and (alone or key not in heading.meaning.names) and (parts := heading.meaning.labels_for(key)):
        return {
            place.part for place in frame.places if place.part in parts and _suits(argument, heading, place)
        }
    if argument.preposition or argument.owned:
        return set()
    if heading and key in heading.meaning.names and "nom" in cases and alone and not clause.third:
        return {Part.TARGET}  # «Проверка: Олег»
    if verb and _is_subject(argument, clause):
        if labelled := verb.meaning.labels_for(key):
            return labelled
        if frame.subject and (key in verb.meaning.names or Cue.GENERIC in verb.cues):
            return {frame.subject}
    objects = verb.meaning.objects if verb and "acc" in cases else ()
    if parts := {part for action, part in objects if action == key}:
        return parts
    # «Получателем назначаю Катю»
    nouns = [word for word in clause.acting if not word.verb]
    named = any(key in word.meaning.names for word in clause.acting)
    return nouns[0].meaning.labels_for(key) if alone and len(nouns) == 1 and not named else set()


def _suits(argument: Argument, label: Mention, place: Place) -> bool:
    """«Ответ для Юли» is for her, while «ответ про Юлю» and «цвет Юли» are about her."""
    if argument.preposition:
        return bool(argument.owned is label or place.cases(argument.preposition))
    owner = "gen" in argument.person.cases and not argument.person.cases & (place.cases("") | NOMINATIVE)
    return not (owner and place.part is Part.RECIPIENT) or argument.headed


def _is_subject(argument: Argument, clause: Clause) -> bool:
    surely = [other for other in clause.arguments if other.person.cases == NOMINATIVE]
    may_be = clause.third and argument.is_nominative and (argument in surely or not surely)
    return may_be or argument.person.pronoun == "speaker"


def _sender(message: ParsedMessage, frame: Frame, place: Place, head: Head) -> Iterator[Binding]:
    """The sender where he is not named: «стреляю», «отмазываюсь», «свой голос»."""
    clause = head.clause
    for word in clause.mentions:
        speaks = word.verb is VerbForm.MINE and place.part is Part.PERFORMER and head.ground > Ground.LABEL
        reflexive = Cue.REFLEXIVE in word.cues and frame.key in word.meaning.names and not clause.third
        owns = Cue.OWN in clause.cues and (frame.key, place.part) in word.meaning.his
        if speaks or owns or (reflexive and place.part is Part.TARGET):
            yield Binding(place, clause, word, None, (message.sender,), head, Tie.CLAUSE, Fit.STATED)
            return


def _choices(place: Place, clause: Clause, head: Head | None) -> Iterator[Binding]:
    for word in clause.acting:
        if named := tuple(sorted(word.meaning.choices.intersection(place.param.choices or ()))):
            yield Binding(place, clause, word, None, named, head, Tie.CLAUSE, Fit.STATED)
