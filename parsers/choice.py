"""What the score decides: which candidates a message is about, and whether they are sure enough."""

from collections.abc import Sequence

from parsers.candidates.candidate import Binding, Candidate, Ground, Tie
from parsers.candidates.message import ParsedMessage
from parsers.candidates.search import Candidates
from parsers.clauses.clause import Sentence
from parsers.lexicon.cues import Cue
from parsers.mentions.mention import Mention
from parsers.russian.morphology import VerbForm
from parsers.score.weights import Ranking
from parsers.vetoes.case import Case
from parsers.vetoes.table import objections

WORTH_ASKING = 0.15  # With less chance of an order than this, the message is talk.
SURE_ENOUGH = 0.85  # With a lower score than this, an order that met no veto is still asked about.
SURE_OF_PLAIN = 0.6  # The same, for a plain order beside talk that names no player and no action.
_SMALL_WORDS = frozenset({Cue.PREPOSITION, Cue.FILLER, Cue.LET, Cue.AND, Cue.TEAM, Cue.OWN})
_MOST_TRIED = 4


def choose(message: ParsedMessage, candidates: Candidates, ranked: Sequence[Ranking]) -> list[Candidate]:
    """One for each move that the message may be about. The likeliest move comes first in `ranked`."""
    chosen: list[Candidate] = []
    for ranking in ranked:
        best = [candidate for candidate, _ in ranking.entries[:_MOST_TRIED]]
        free = [each for each in best if not any(_overlap(each, other) for other in chosen)]
        if free[:1] != best[:1] or 1 - ranking.nothing < WORTH_ASKING:
            free = [each for each in free if _is_too_plain_to_drop(Case(each, message, candidates, chosen))]
        chosen += free[:1]
    return chosen


def score_of(chosen: Sequence[Candidate], ranked: Sequence[Ranking]) -> float:
    """The chance that the least certain of the sender's moves was read right."""
    return min((_chance(ranking, chosen) for ranking in ranked), default=0.0)


def is_sure(message: ParsedMessage, chosen: Sequence[Candidate], score: float) -> bool:
    """The score has little to doubt in an order that has a sentence to itself, and nothing if that is all."""
    sentences = {clause.sentence for candidate in chosen for clause in candidate.clauses}
    rest = [clause for clause in message.clauses if clause.sentence not in sentences]
    if not _is_nothing_else(message, chosen, sentences) or any(
        each.arguments or each.acting for each in rest
    ):
        return score >= SURE_ENOUGH
    return not rest or score >= SURE_OF_PLAIN


def _chance(ranking: Ranking, chosen: Sequence[Candidate]) -> float:
    """Whether its words belong to another move is for a veto to say."""
    for candidate, chance in ranking.entries:
        if candidate in chosen:
            return chance
    return 1.0 if any(_overlap(ranking.entries[0][0], other) for other in chosen) else ranking.nothing


def _overlap(one: Candidate, chosen: Candidate) -> bool:
    """One word and one name give one order. «Блокирую и убиваю Олега» has two words."""
    if one.head and chosen.head and one.head.word is chosen.head.word:
        return True
    shared = {binding.word for binding in one.bindings} & {binding.word for binding in chosen.bindings}
    own_word = one.head and one.ground is Ground.WORD and chosen.frame.key not in one.head.word.meaning.names
    return bool(shared) and not (own_word and chosen.ground >= Ground.HINT)


def _is_too_plain_to_drop(case: Case) -> bool:
    """Whatever the score, «охраняю Олега» is never passed over in silence, nor is a letter's second order."""
    candidate, head, message = case.candidate, case.candidate.head, case.message
    if message.scope.private and candidate.move.phase == message.scope.phase and _may_be_in_other_words(case):
        return True
    if head is None or not all(each.stands for each in candidate.bindings):
        return False
    if case.others and head.ground >= Ground.GENERAL:
        apart = all(head.clause not in other.clauses for other in case.others)
        named = case.seats - {message.sender} and all(each.tie is Tie.CLAUSE for each in candidate.bindings)
        if apart and named and candidate.move.phase == message.scope.phase:
            return _at_most_unfinished(case)
    if head.ground in (Ground.BOLD, Ground.PHRASE):
        return (
            not (case.others or objections(case))
            and head.clause.is_fragment
            and len(head.clause.sentence.clauses) == 1
        )
    ordering = head.word.verb is VerbForm.MINE or (
        head.word.verb is VerbForm.COMMAND and message.scope.private
    )
    alone = message.scope.private and len(message.clauses) == 1 and not head.clause.strays
    return (
        ordering
        and (head.ground is Ground.WORD or (alone and head.ground >= Ground.GENERAL))
        and _at_most_unfinished(case)
    )


def _may_be_in_other_words(case: Case) -> bool:
    """«Докторю Олега» by itself, or «а за борт кидаем Веру» beside another order."""
    taken = {clause for other in case.others for clause in other.clauses}
    seats = {seat for other in case.others for binding in other.bindings for seat in binding.seats}

    def stands_out(binding: Binding) -> bool:
        if case.others:
            return binding.clause not in taken and seats.isdisjoint(binding.seats)
        return list(binding.clause.strays) == [binding.clause.verb] and len(case.message.clauses) <= 2

    return any(binding.is_object and stands_out(binding) for binding in case.candidate.bindings)


def _at_most_unfinished(case: Case) -> bool:
    return all(veto.doubt in ("missing_argument", "unknown_name") for veto, _ in objections(case))


def _is_nothing_else(message: ParsedMessage, chosen: Sequence[Candidate], sentences: set[Sentence]) -> bool:
    """The sentences hold only the orders in their own words, or the whole message is one name."""
    bound = {binding.word for candidate in chosen for binding in candidate.bindings}
    words = [
        word for each in sentences for clause in each.clauses for word in clause.mentions if word not in bound
    ]
    if not words:
        return len(message.clauses) == 1
    keys = {candidate.frame.key for candidate in chosen}
    worded = all(each.ground is Ground.WORD and all(b.stands for b in each.bindings) for each in chosen)
    if len(chosen) == 1 and (head := chosen[0].head) and chosen[0].frame.action.withdraws:
        # «Снимаю голос», «отменяем выстрел»
        keys |= {frame.key for frame in message.scope.moves[chosen[0].move]}
        worded = worded or (head.ground is Ground.HINT and head.word.verb in (VerbForm.MINE, VerbForm.OURS))
        words = [word for word in words if word is not head.word]
    urged = not message.scope.private and any(w.verb not in (None, VerbForm.MINE) for w in words)
    return worded and not urged and all(_is_part(word, keys) for word in words)


def _is_part(word: Mention, keys: set[str]) -> bool:
    meaning = word.meaning
    own = meaning.names.keys() & keys or any(key in keys for key, _ in meaning.labels)
    applies = Cue.GENERIC in meaning.cues and word.verb is VerbForm.MINE
    return bool(
        own or applies or meaning.cues & _SMALL_WORDS or (word.person and word.person.pronoun == "speaker")
    )
