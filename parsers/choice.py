"""What the score decides: which candidates a message is about, and whether they are sure enough."""

from collections.abc import Collection, Sequence

from parsers.candidates.candidate import Binding, Candidate, Fit, Ground, Head
from parsers.candidates.message import ParsedMessage
from parsers.candidates.search import Candidates
from parsers.lexicon.cues import Cue
from parsers.mentions.mention import Mention
from parsers.russian.morphology import VerbForm
from parsers.score.weights import Ranking
from parsers.vetoes.case import Case
from parsers.vetoes.table import objections

WORTH_ASKING = 0.1  # With less chance of an order than this, the message is talk.
WORTH_ASKING_IN_LETTER = 0.05  # Nobody else will notice an order that is missed there.
SURE_ENOUGH = 0.9  # With a lower score than this, an order that met no veto is still asked about.
SURE_OF_LOOSE = 0.93  # The same, for an order with unknown words in it, or a verb that is not his own.
SURE_OF_PLAIN = 0.6  # The same, for a plain order beside talk that names no player and no action.
_SMALL_WORDS = frozenset({Cue.PREPOSITION, Cue.FILLER, Cue.OWN, Cue.GENERIC, Cue.CANCEL, Cue.DECLINE})
_OF_NAMES = ("missing_argument", "unknown_name", "ambiguous_name", "rival_orders", "extra_name")
_MOST_TRIED = 4


def choose(message: ParsedMessage, candidates: Candidates, ranked: Sequence[Ranking]) -> list[Candidate]:
    """One for each move that the message may be about. The likeliest move comes first in `ranked`."""
    chosen: list[Candidate] = []
    least = WORTH_ASKING_IN_LETTER if message.scope.private else WORTH_ASKING
    for ranking in ranked:
        best = [candidate for candidate, _ in ranking.entries[:_MOST_TRIED]]
        free = [each for each in best if not any(_overlap(each, other) for other in chosen)]
        if free[:1] != best[:1] or 1 - ranking.nothing < least:
            free = [each for each in free if _is_too_plain_to_drop(Case(each, message, candidates, chosen))]
        chosen += free[:1]
    return chosen


def score_of(chosen: Sequence[Candidate], ranked: Sequence[Ranking]) -> float:
    """The chance that the least certain of the sender's moves was read right."""
    return min((_chance(ranking, chosen) for ranking in ranked), default=0.0)


def is_sure(message: ParsedMessage, chosen: Collection[Candidate], score: float) -> bool:
    """The score has little to doubt in a plain order that fills a sentence, and nothing if that is all."""
    clauses = [clause for candidate in chosen for clause in candidate.clauses]
    sentences = {clause.sentence for clause in clauses}
    rest = [clause for clause in message.clauses if clause.sentence not in sentences]
    words = [word for each in sentences for clause in each.clauses for word in clause.mentions]
    named = sum(bool(word.person and word.person.pronoun != "speaker") for word in words)
    plain = all(map(_is_outright, chosen)) and named <= sum(bool(c.bindings) for c in chosen)
    if plain and all(map(_is_plain, words)) and not any(each.arguments or each.acting for each in rest):
        return score >= SURE_OF_PLAIN or [clause.form for clause in message.clauses] == [VerbForm.MINE]
    loose = any(clause.strays or clause.form not in (None, VerbForm.MINE) for clause in clauses)
    return score >= (SURE_OF_LOOSE if loose else SURE_ENOUGH)


def _is_outright(candidate: Candidate) -> bool:
    """It is in the action's own word, or is a lone name in a case that calls nobody: «Олега»."""
    if candidate.ground is Ground.BARE and candidate.bindings:
        return not any(each.argument and each.argument.is_nominative for each in candidate.bindings)
    return candidate.ground >= (Ground.GENERAL if candidate.withdraws else Ground.WORD)


def _is_plain(word: Mention) -> bool:
    own = word.person or word.meaning.names or word.meaning.choices or word.cues & _SMALL_WORDS
    return bool(own) and word.verb in (None, VerbForm.MINE)


def _chance(ranking: Ranking, chosen: Sequence[Candidate]) -> float:
    """Whether its words belong to another move is for a veto to say."""
    for candidate, chance in ranking.entries:
        if candidate in chosen:
            return chance
    return 1.0 if any(_overlap(ranking.entries[0][0], other) for other in chosen) else ranking.nothing


def _overlap(one: Candidate, chosen: Candidate) -> bool:
    """One word and one name give one order. «Блокирую и убиваю Олега» has two words."""
    if one.head and chosen.head and one.head.clause.sentence is chosen.head.clause.sentence:
        empty = one.gaps and not one.bindings and one.ground < Ground.HINT  # «Ход» in «отменяю ход».
        if empty or one.head.word is chosen.head.word:
            return True
    worded = one.ground is Ground.WORD and chosen.ground >= Ground.HINT
    return bool(one.words & chosen.words) and not worded


def _is_too_plain_to_drop(case: Case) -> bool:
    """Whatever the score, «охраняю Олега» is never passed over in silence, nor is a line in bold."""
    candidate, head, scope = case.candidate, case.candidate.head, case.message.scope
    names = case.message.only_names and len(case.message.arguments) > 1  # «Олег, Дима»
    timely = scope.private and candidate.move.phase == scope.phase
    if timely and (names or any(map(_has_new_verb, candidate.bindings))):
        return True
    if head is None or head.clause.moods or not all(each.stands for each in candidate.bindings):
        return False
    return _sounds_like_an_order(case, head) and all(veto.doubt in _OF_NAMES for veto, _ in objections(case))


def _sounds_like_an_order(case: Case, head: Head) -> bool:
    clause, private, sentence = head.clause, case.message.scope.private, head.clause.sentence
    if head.ground is Ground.BOLD:
        # It is all its sentence, or closes a thought: «ну всё, время: **Олег**».
        closes = head.word is clause.mentions[-1] and head.word is not sentence.clauses[0].mentions[0]
        return (closes and "?" not in sentence.stop) or (clause.is_fragment and len(sentence.clauses) == 1)
    if case.others and private and head.ground >= Ground.HINT and not clause.verb:
        # Beside one order, «и выстрел тоже» speaks of a second.
        return not sentence.clauses[-1].cues.isdisjoint({Cue.SAME, Cue.EMPHASIS})
    # «Я за Олега. Дима, а ты за кого?» A line with no stop may be a row of a count.
    whole = len(sentence.clauses) == 1 and sentence.stop.strip() and all(map(_is_plain, clause.mentions))
    if whole and case.candidate.bindings and head.ground >= Ground.PHRASE:
        return True
    ordering = head.word.verb is VerbForm.MINE or (head.word.verb is VerbForm.COMMAND and private)
    # «Иду к Коле» by itself, or «иду туда же, куда вчера».
    alone = private and (len(case.message.clauses) == 1 or Cue.SAME in clause.cues) and not clause.strays
    return ordering and (head.ground is Ground.WORD or alone)


def _has_new_verb(binding: Binding) -> bool:
    """«Докторю Олега»: the sender does something to a player, and the parser has no word for it."""
    clause, argument = binding.clause, binding.argument
    acts = list(clause.strays) == [clause.verb] and clause.form in (VerbForm.MINE, VerbForm.OURS)
    return acts and not clause.moods and bool(argument and argument.is_name) and binding.fit >= Fit.USUAL
