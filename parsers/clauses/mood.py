"""Whether a clause is quoted, denied, asked, only wished for, put off or past. No action is known here."""

from collections.abc import Callable
from itertools import zip_longest

from parsers.clauses.clause import Clause, Mood
from parsers.lexicon.cues import Cue
from parsers.mentions.mention import Mention, Symbol
from parsers.russian.morphology import VerbForm

_UNREAL = frozenset({Cue.WOULD, Cue.SUPPOSE, Cue.MAYBE, Cue.INTEND, Cue.REGRET})
_CARRIERS = frozenset({Cue.WISH, Cue.DECIDED, Cue.LIGHT, Cue.GENERIC, Cue.CANCEL, Cue.DECLINE, Cue.LET})
_DENYING = frozenset({Cue.NOT, Cue.INSTEAD, Cue.WITHOUT, Cue.NOBODY})
_ASKING = frozenset({Cue.ASKS, Cue.WHETHER, Cue.IF})
_TURNS = frozenset({Cue.BUT, Cue.TODAY, Cue.AMEND})
_NEARBY = 6  # Clauses of a sentence that are looked through.


def moods_of(clause: Clause, previous: Clause | None) -> dict[Mood, Mention]:
    lead = previous if previous and previous.sentence is clause.sentence else None
    moods = {mood: word for mood, shown_by in _SIGNS.items() if (word := shown_by(clause, lead))}
    if lead and _goes_on(clause, lead):
        moods = {mood: word for mood, word in lead.moods.items() if mood is not Mood.NEGATED} | moods
    if lead and clause.is_fragment and Cue.EMPHASIS in clause.mentions[-1].cues:
        moods = {**lead.moods, **moods}  # «Олега не охраняю, Диму тоже»
    if Cue.TODAY in clause.cues:
        moods.pop(Mood.POSTPONED, None)
    if previous and _heads_a_post(previous) and not lead:
        moods[Mood.QUOTED] = previous.mentions[0]
    return moods


def _goes_on(clause: Clause, lead: Clause) -> bool:
    """«Может, пойду к Юле» and «вчера лечил Юлю и Олега»: the mood of the one is that of the other."""
    if clause.cues & _TURNS:
        return False
    if Cue.THAT in clause.cues and Cue.SUPPOSE in lead.cues:
        return True  # «Я против того, чтобы вешать Олега»
    parenthesis = lead.is_fragment and not lead.arguments and Cue.REGRET not in lead.cues
    return parenthesis or (clause.mark != "," and not clause.verb)


def _heads_a_post(clause: Clause) -> bool:
    """«Олег, 20:15», «#12 Олег» or «Олег написал» on a line of its own stands over a pasted post."""
    line = clause.sentence.clauses[:_NEARBY]
    words = [word for each in line for word in each.mentions]
    numbered = len(words) == 2 and any(word.token.kind == "number" and word.person for word in words[:1])
    stamped = numbered or any(word.token.kind == "other" and word.token.text[0].isdigit() for word in words)
    says = any(Cue.SAYS in word.cues and word.verb is VerbForm.PAST for word in words[1:2])
    signed = words[0].symbol in (Symbol.SUBJECT, Symbol.PERSON) and not words[0].meaning.acts
    short = len(words) <= (5 if stamped else 3)
    return clause.sentence.stop == "\n" and signed and short and (stamped or says)


def _quoted(clause: Clause, lead: Clause | None) -> Mention | None:
    if clause.in_quotes:
        return clause.mentions[0]
    if lead and Mood.QUOTED in lead.moods and not (lead.in_quotes or clause.cues & _TURNS) and lead.mark:
        return lead.moods[Mood.QUOTED]  # Reported words run on: «он учит: страж, иди к Зое».
    if lead is None or not (clause.mark == ":" or Cue.THAT in clause.cues or lead.mentions[-1].verb):
        return None
    says = lead.having({Cue.SAYS})
    # «Олег уверен, что страж пойдёт к Диме» needs no verb of saying.
    thinker = lead.names and lead.names[0].is_nominative and (lead.third or lead.strays)
    if thinker and ((Cue.THAT in clause.cues and clause.third) or clause.form is VerbForm.COMMAND):
        return lead.names[0].mention
    reported = says and says.verb in (VerbForm.THEIRS, VerbForm.PAST, VerbForm.YOURS)
    return says if reported and Cue.BUT not in clause.cues else None


def _negated(clause: Clause, lead: Clause | None) -> Mention | None:
    """«Не» counts unless it is about one name or a word of no consequence: «не Олега», «не сразу»."""
    if clause.cues.isdisjoint(_DENYING) or Cue.WHETHER in clause.cues:  # «Не комиссар ли Олег»
        return None
    words = [word for word in clause.mentions if word.symbol is not Symbol.CUE or Cue.WITHOUT in word.cues]
    denials = [word for word, following in zip_longest(words, words[1:]) if _denies(word, following)]
    refusals = sum(argument.refused for argument in clause.arguments)
    return denials[-1] if len(denials) > refusals else clause.having({Cue.NOBODY})


def _denies(word: Mention, following: Mention | None) -> bool:
    if Cue.WITHOUT in word.cues:
        return following is not None and following.meaning.acts
    trifle = following is not None and following.symbol in (Symbol.WORD, Symbol.MODIFIER, Symbol.THING)
    return word.symbol is Symbol.NOT and not trifle


def _asked(clause: Clause, lead: Clause | None) -> Mention | None:
    """In «голосую за Олега, кто со мной?» the question is another clause's."""
    sentence = clause.sentence
    last = sentence.clauses[-1]
    if "?" not in sentence.stop or Cue.TAG in last.mentions[-1].cues:
        return None
    opening = (each for each in sentence.clauses[:_NEARBY] if each.span <= clause.span)
    asks = next(filter(None, (each.having(_ASKING) for each in opening)), None)
    return asks or (clause.mentions[0] if clause is last else None)


def _wished(clause: Clause, lead: Clause | None) -> Mention | None:
    """An infinitive is an order only after a verb that carries it: «хочу проверить», but «боюсь стрелять»."""
    verb = clause.verb
    governs = any(word.verb is VerbForm.INFINITIVE for word in clause.mentions)
    if verb and governs and not (verb.cues & _CARRIERS or verb.meaning.acts):
        return verb
    if governs and not (verb or lead) and Cue.THAT in clause.cues:
        return clause.mentions[0]  # «Чтобы его проверить, …»
    return next((w for w in clause.mentions if w.cues & _UNREAL and not (w.verb and w.meaning.names)), None)


def _past(clause: Clause, lead: Clause | None) -> Mention | None:
    """But «решил проверить», «чтобы он голосовал» and «какая роль досталась» are about now."""
    if clause.form is VerbForm.PAST and clause.cues.isdisjoint({Cue.DECIDED, Cue.LET, Cue.ASKS}):
        return clause.verb
    return clause.having({Cue.EARLIER})


_SIGNS: dict[Mood, Callable[[Clause, Clause | None], Mention | None]] = {
    Mood.QUOTED: _quoted,
    Mood.NEGATED: _negated,
    Mood.ASKED: _asked,
    Mood.WISHED: _wished,
    Mood.POSTPONED: lambda clause, _: clause.having({Cue.LATER}),
    Mood.PAST: _past,
}
