"""Every reason not to take a candidate at once. The score cannot lift any of them."""

from collections.abc import Callable
from typing import NamedTuple

from parsers.vetoes import actions, calls, earnest, names, rivals
from parsers.vetoes.case import Case, Objection


class Veto(NamedTuple):
    check: Callable[[Case], Objection | None]
    doubt: str  # The code of the reason that the player and the master are given.
    effect: str  # The example is a letter from the holder of an ability with this effect.
    example: str

    @property
    def name(self) -> str:
        return self.check.__name__


VETOES = (
    # Is it meant as an order?
    Veto(earnest.quotation, "unlikely", "protect", "Паша пишет: охраняю Олега"),
    Veto(earnest.condition, "conditional", "protect", "Если Диму повесят, охраняю Олега"),
    Veto(earnest.negation, "only_denial", "protect", "Охраняю не Олега"),
    Veto(earnest.question, "hesitant", "protect", "Охраняю Олега?"),
    Veto(earnest.wish_or_plan, "hesitant", "protect", "Может быть, охраняю Олега"),
    Veto(earnest.past, "unlikely", "protect", "Охранял Олега"),
    Veto(earnest.joke, "unlikely", "kill", "Я Олега прибью))"),
    Veto(earnest.others_deed, "unlikely", "protect", "Паша охраняет Олега"),
    Veto(earnest.retraction, "retracted", "protect", "Охраняю Олега. Хотя нет"),
    # Which action?
    Veto(actions.foreign_action, "foreign_action", "protect", "Блокирую Олега"),
    Veto(actions.ambiguous_action, "ambiguous_action", "block, kill", "Иду к Олегу"),
    Veto(actions.no_word, "unknown_words", "protect", "Займусь Олегом"),
    Veto(actions.other_business, "unlikely", "protect", "Иду на именины к Олегу"),
    Veto(calls.address, "bare_name", "protect", "Спасибо, Олег"),
    Veto(rivals.rival_order, "rival_orders", "protect", "Охраняю Олега или Диму"),
    # Who?
    Veto(names.missing_argument, "missing_argument", "redirect", "Перенаправляю Олега"),
    Veto(names.unknown_name, "unknown_name", "protect", "Охраняю Колю"),
    Veto(names.ambiguous_name, "ambiguous_name", "protect", "Охраняю Сашу"),
    Veto(names.unclear_pronoun, "unclear_pronoun", "protect", "Олег спорил с Димой. Охраняю его"),
    Veto(names.doubtful_number, "unlikely", "kill", "Стреляю в 5"),
    Veto(names.unbound_name, "unlikely", "protect", "Охраняю из-за Олега"),
    Veto(names.indirect_name, "unlikely", "protect", "Охраняю соседа Олега"),
    Veto(names.interchangeable_names, "unclear_sequence", "redirect", "Перенаправляю Nord и Lena77"),
    Veto(rivals.unexplained_name, "extra_name", "protect", "Охраняю Олега про Диму"),
)


def objections(case: Case) -> list[tuple[Veto, Objection]]:
    return [(veto, objection) for veto in VETOES if (objection := veto.check(case))]
