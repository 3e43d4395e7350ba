"""The parser's front door: a Document in, a Reading out."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from engine.orders import Order
from engine.rules import AnyRules
from parsers.answers import LONGEST_ANSWER, is_courtesy
from parsers.candidates.message import ParsedMessage
from parsers.candidates.search import find_candidates
from parsers.clauses.pronouns import Referents
from parsers.clauses.splitting import find_clauses
from parsers.completion import complete
from parsers.document import MAX_OWN_CHARACTERS, Document, Flaw
from parsers.lexicon.scope import Scope, scope_for
from parsers.lexicon.vocabulary import vocabulary_for
from parsers.mentions.finder import find_mentions
from parsers.mentions.limits import TangledError
from parsers.mentions.mention import Span
from parsers.names import Roster
from parsers.reading import Context, Doubt, Reading
from parsers.score.weights import rank
from parsers.verdict import verdict

# Flaws that matter only if there is something like an order behind them.
_MILD_FLAWS = (Flaw.BROKEN_MARKUP, Flaw.FORWARDED)
_LONGEST_SUBJECT = 300


class Reader:
    """Reads one game's messages. It keeps nothing between them, so threads may share it."""

    def __init__(self, rules: AnyRules, players: Sequence[str], aliases: Mapping[str, Sequence[str]]) -> None:
        self._rules = rules
        self._roster = Roster(players, aliases)
        self._vocabulary = vocabulary_for(rules.key, tuple(rules.actions.values()))

    def read(self, document: Document, context: Context) -> Reading:
        grave = [flaw for flaw in document.flaws if flaw not in _MILD_FLAWS]
        if len(document.text) > MAX_OWN_CHARACTERS or Flaw.TEXT_TOO_LONG in grave:
            return Reading("unsure", doubts=(Doubt(Flaw.TEXT_TOO_LONG.value),), text=document.text)
        reading = self._with_subject(document, context)
        if document.flaws == (Flaw.FORWARDED,) and reading.status == "clear" and reading.explicit:
            return reading  # His own words give a whole order, whatever he encloses.
        if document.flaws and reading.status == "none" and document.doubtful:
            doubtful = self._read_text(document.doubtful[:MAX_OWN_CHARACTERS], (), context)
            reading = reading if doubtful.status == "none" else doubtful
        if grave == [Flaw.ONLY_ATTACHMENT] and reading.status != "none":
            return reading
        flaws = grave if reading.status == "none" else document.flaws
        return _doubted(reading, [Doubt(flaw.value) for flaw in flaws]) if flaws else reading

    def as_it_is(self, document: Document, context: Context) -> Reading | None:
        """Where the rules take a letter unread, its whole text is the order."""
        actions = self._rules.repertoire(context.card) if context.private else ()
        action = next((each for each in actions if each.free_text and context.phase in each.phases), None)
        if not action or not document.text or document.flaws or is_courtesy(document.text):
            return None
        whole = f"{document.subject}\n{document.text}".strip()
        return Reading("clear", (Order(action.key, (whole,)),), about=(action.key,), text=whole)

    def complete(self, pending: Reading, answer: Document, context: Context) -> Reading | None:
        """The reading after a short answer to our question about it; None if the text is no such answer."""
        short = len(answer.text) <= LONGEST_ANSWER and not answer.flaws
        if pending.status != "unsure" or pending.conditional or not short:
            return None
        named = frozenset(order.action for each in (*pending.sketches, *pending.candidates) for order in each)
        return complete(pending, self.message(answer.text, (), replace(context, asked_about=named), False))

    def _with_subject(self, document: Document, context: Context) -> Reading:
        """The subject counts where the text alone gives no whole order."""
        reading = self._read_text(document.text, document.bold, context, document.asked)
        subject = document.subject[:_LONGEST_SUBJECT]
        if not subject:
            return reading
        alone = self._read_text(subject, (), context)
        if reading.status == "clear" and not (alone.status == "clear" and alone.explicit):
            return reading
        shift = len(subject) + 1
        bold = [(start + shift, end + shift) for start, end in document.bold]
        both = self._read_text(f"{subject}\n{document.text}".rstrip(), bold, context)
        return reading if both.status == "none" else both

    def _read_text(self, text: str, bold: Sequence[Span], context: Context, asked: bool = False) -> Reading:
        try:
            message = self.message(text, bold, context, asked)
        except TangledError:
            return Reading("unsure", doubts=(Doubt("too_tangled"),), text=text)
        candidates = find_candidates(message)
        return verdict(message, candidates, rank(message, candidates))

    def message(self, text: str, bold: Sequence[Span], context: Context, asked: bool) -> ParsedMessage:
        """The text as clauses. Raises TangledError."""
        scope = self._scope(context)
        mentions = find_mentions(text, self._roster, scope)
        clauses = find_clauses(text, mentions, bold, Referents(context.sender, self._roster.genders))
        return ParsedMessage(text, clauses, scope, context.sender, bold, asked)

    def _scope(self, context: Context) -> Scope:
        if context.private:
            actions = self._rules.repertoire(context.card)
        else:
            actions = tuple(action for action in self._rules.actions.values() if action.in_thread)
        vocabulary = self._vocabulary
        if context.private and not context.open_lineup:
            keys = context.asked_about | {action.key for action in actions}
            known = (it for it in self._rules.actions.values() if it.key in keys or not it.effects)
            vocabulary = vocabulary_for(self._rules.key, tuple(known))
        return scope_for(vocabulary, tuple(action.key for action in actions), context.phase, context.private)


def _doubted(reading: Reading, doubts: Sequence[Doubt]) -> Reading:
    if reading.status == "clear":
        reading = replace(reading, candidates=(reading.orders,), sketches=(reading.orders,))
    return replace(reading, status="unsure", doubts=(*doubts, *reading.doubts))
