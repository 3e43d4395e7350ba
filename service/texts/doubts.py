"""Why a reading is unsure, and what to ask the player, in Russian."""

from engine.orders import Order
from parsers.reading import Doubt, Reading
from service.texts.narrator import Narrator
from service.texts.render import phrase, render

_LONGEST_QUOTE = 80


def explain(reading: Reading, narrator: Narrator) -> list[str]:
    """A sentence for each reason. The master and the player read the same ones."""
    return list(dict.fromkeys(_reason(doubt, narrator) for doubt in reading.doubts))


def question(reading: Reading, narrator: Narrator) -> str:
    """Candidates are numbered from 1, as `Reader.complete` expects."""
    gap = next((doubt for doubt in reading.doubts if doubt.param and not doubt.names), None)
    return render(
        "reading/question.j2",
        conditional=reading.conditional,
        candidates=[[narrator.order(order) for order in orders] for orders in reading.candidates],
        gap=_subject(gap, narrator) if gap else None,
    )


def trace_lines(reading: Reading, narrator: Narrator) -> list[str]:
    """The candidates, the score and what decided, for the master."""
    trace = reading.trace
    if trace is None:
        return []
    lines = render(
        "reading/trace.j2",
        status=reading.status,
        candidates=[(_sketch(each.order, narrator), each.chance) for each in trace.candidates],
        score=trace.score,
        vetoes=[phrase("reading/vetoes", name) for name in trace.vetoes],
    )
    return lines.splitlines()


def _sketch(order: Order, narrator: Narrator) -> str:
    if all(order.args):
        return narrator.order(order)
    return f"{narrator.action(order.action)}: {', '.join(name or '?' for name in order.args)}"


def _reason(doubt: Doubt, narrator: Narrator) -> str:
    words = " ".join(doubt.words.split())
    return phrase(
        "reading/doubts",
        doubt.code,
        words=words if len(words) <= _LONGEST_QUOTE else f"{words[:_LONGEST_QUOTE]}…",
        names=doubt.names,
        **_subject(doubt, narrator),
    )


def _subject(doubt: Doubt, narrator: Narrator) -> dict[str, str]:
    """The action and the argument that a doubt is about, in words; empty where it is about neither."""
    if doubt.action is None:
        return {"action": "", "param": ""}
    param = narrator.param(doubt.action, doubt.param) if doubt.param else ""
    return {"action": narrator.action(doubt.action), "param": param}
