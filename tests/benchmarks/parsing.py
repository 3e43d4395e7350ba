"""Messages a second on one core, and what a game's Reader costs: `python -m tests.benchmarks.parsing`."""

import random
import tracemalloc
from time import process_time

from engine.state import Card
from parsers.clauses import grammar
from parsers.document import MAX_OWN_CHARACTERS, Document
from parsers.markup import read_markup
from parsers.reader import Reader
from parsers.reading import Context
from parsers.russian.morphology import facts
from parsers.russian.roots import roots
from service.cli.parse import ParseInput, prepare
from service.rulebooks.ready import rules_for
from tools.parser.corpus import PHRASES, load

REPEATS = 1
GAMES = 200


def messages_a_second(cases) -> tuple[float, float]:
    """On first sight, when the dictionary has to be asked about every word, and afterwards."""
    prepared = [(*prepare(ParseInput.model_validate(case)), case) for case in cases]
    for cache in (facts, roots, grammar.parse):  # Building a Reader has used them.
        cache.cache_clear()
    rates = []
    for _ in range(1 + REPEATS):
        start = process_time()
        for reader, _, context, case in prepared:
            reader.read(read_markup(case["text"], case.get("markup", "plain")), context)
        rates.append(len(prepared) / (process_time() - start))
    return rates[0], max(rates[1:])


def cost_of_games(names) -> tuple[float, float]:
    """Seconds and megabytes for the Readers of many games, each with its own roster."""
    rules, chance = rules_for("century", {}), random.Random(0)
    rosters = [chance.sample(names, 11) for _ in range(GAMES)]
    start = process_time()
    readers = [Reader(rules, roster, {}) for roster in rosters]
    seconds = process_time() - start
    tracemalloc.start()
    readers[:] = [Reader(rules, roster, {}) for roster in rosters]
    size, _ = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    return seconds, size / 2**20


def slowest_long_text(cases) -> float:
    """Seconds for the worst of several texts of the greatest length that is read."""
    players, chance = cases[0]["players"], random.Random(0)
    words = [word for case in cases for word in case["text"].split()]
    letters = "абвгдежзиклмнопрстуфхя"
    texts = [
        " ".join(case["text"] for case in cases),
        " ".join(chance.choices(words, k=5000)),
        # These two stay just within the parser's limits, so they are read to the end.
        "Проверяю Юлю, нет, Олега, день был долгий. " * 500,
        "Олег вчера голосовал за Юлю, а Паша молчал. " * 500,
        " ".join("".join(chance.choices(letters, k=4)).title() for _ in range(4000)),
        *(unit * MAX_OWN_CHARACTERS for unit in ("Иду к Юле. ", "Юля, ", "я ", "цель: ", "если не ")),
    ]
    reader = Reader(rules_for("century", {}), players, {})
    context = Context(players[-1], Card("mafia", "vizier"), "night", private=True)
    times = []
    for text in texts:
        start = process_time()
        reader.read(Document(text[:MAX_OWN_CHARACTERS]), context)
        times.append(process_time() - start)
    return max(times)


def main() -> None:
    cases = [case for part in ("train", "dev", "sealed") for case in load(PHRASES / part)]
    first, later = messages_a_second(cases)
    print(f"{len(cases)} labelled messages: {first:,.0f} a second from empty caches, then {later:,.0f}")
    seconds, megabytes = cost_of_games(sorted({name for case in cases for name in case["players"]}))
    print(f"Readers for {GAMES} games: {seconds:.1f} s, {megabytes:.0f} MB")
    print(f"The slowest text of {MAX_OWN_CHARACTERS:,} characters: {slowest_long_text(cases):.2f} s")


if __name__ == "__main__":
    main()
