"""The veto on a player who is only spoken to."""

from parsers.candidates.candidate import Binding, Fit, Ground, Tie
from parsers.candidates.message import ParsedMessage
from parsers.clauses.clause import Argument, Clause
from parsers.lexicon.cues import Cue
from parsers.russian.morphology import VerbForm
from parsers.vetoes.case import Case, Objection

_ADDRESSING = frozenset({Cue.GREETING, Cue.CHAT, Cue.SORRY})
_AIMING = ("", "к", "на", "в", "за", "по", "у")


def address(case: Case) -> Objection | None:
    """A name apart from any word for the action counts only if it is no call, cheer or answer."""
    ground = case.candidate.ground
    for binding, argument in case.names:
        if ground is Ground.BARE:
            doubtful = _is_more_than_a_name(case.message, argument, binding.clause)
        elif ground is Ground.BOLD:
            # «День рождения у **Гали**» and «**Егор**, да, всё так» only stress it.
            opens = binding.clause.index + 1 < len(case.message.clauses) and _opens_a_remark(binding)
            doubtful = opens or binding.fit is Fit.RARE or _is_called(argument, binding.clause)
        else:
            weak = ground < Ground.WORD or bool(binding.head and binding.head.clause.names)
            apart = weak and binding.tie is not Tie.CLAUSE and len(case.seats) == 1
            doubtful = apart and _is_called(argument, binding.clause)
        if doubtful:
            return Objection(argument.mention.span)
    return None


def _opens_a_remark(name: Binding) -> bool:
    sentence = name.clause.sentence
    return name.word is sentence.clauses[0].mentions[0] and (
        len(sentence.clauses) > 1 or "!" in sentence.stop
    )


def _is_more_than_a_name(message: ParsedMessage, argument: Argument, clause: Clause) -> bool:
    if message.answers_quote or argument.person.pronoun not in ("", "self"):
        return True
    if message.scope.private:
        # His own name signs the letter, and «Олег)))» only laughs at him.
        idle = argument.is_nominative and (message.sender in argument.seats or "))" in message.text)
        aims = argument.preposition in _AIMING or len(message.arguments) > 1
        return idle or not aims or _is_called(argument, clause)
    start, end = argument.mention.span
    around = message.text[:start].strip(), message.text[end:].partition("\n")[0].strip()
    return len(message.clauses) > 1 or around not in (("", ""), ("", "."))


def _is_called(argument: Argument, clause: Clause) -> bool:
    """«Олег, привет», «спасибо, Олег», «Олег не обижайся», «огонь, Олег!»."""
    if not argument.is_nominative or argument.headed:
        return False
    sentence = clause.sentence.clauses[:6]
    opens = argument.mention is sentence[0].mentions[0]
    if opens and any(each.strays or each.verb for each in sentence):
        return True
    cheers = not opens and argument.mention is sentence[-1].mentions[-1] and "!" in clause.sentence.stop
    return cheers or ((opens or clause.is_fragment) and any(map(_speaks_to_somebody, sentence)))


def _speaks_to_somebody(clause: Clause) -> bool:
    you = any(each.person.pronoun == "you" for each in clause.arguments)
    return you or clause.form in (VerbForm.COMMAND, VerbForm.YOURS) or bool(clause.cues & _ADDRESSING)
