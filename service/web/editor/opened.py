"""What every page of the editor starts from: one of the master's rulebooks, to show or to change."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from flask import abort, url_for
from sqlalchemy.orm import Session

from engine.rulebook.format import Rulebook
from engine.rules import AnyRules, SetupError
from service.play.setup.own_rulebooks import change_rulebook
from service.rulebooks.editing import Written
from service.rulebooks.ready import rules_for
from service.store.models import OwnRulebook
from service.texts.narrator import Narrator
from service.web.context import Refused, current_master, current_world
from service.web.editor.words import placed


@dataclass(frozen=True)
class OpenRulebook:
    """Templates know it as `own`."""

    id: int
    written: Written
    seats: int

    @cached_property
    def rules(self) -> AnyRules:
        return rules_for(self.written, {})

    @property
    def book(self) -> Rulebook:
        assert self.rules.book
        return self.rules.book

    @cached_property
    def say(self) -> Narrator:
        return Narrator(self.rules)

    def ability_title(self, key: str) -> str:
        """With its holders where another ability has the same name, as two shots often do."""
        book, name = self.book, self.book.abilities[key].name
        holders = [
            *(side.name for side in book.sides.values() if key in side.abilities),
            *(role.name for role in book.roles.values() if key in role.abilities),
        ]
        namesakes = sum(it.name.casefold() == name.casefold() for it in book.abilities.values())
        return f"{name} ({', '.join(holders)})" if holders and namesakes > 1 else name

    def url(self, endpoint: str, **values: Any) -> str:
        return url_for(f"editor.{endpoint}", rulebook_id=self.id, **values)


def opened(rulebook_id: int) -> OpenRulebook:
    with current_world().db.read() as db:
        row = _row(db, rulebook_id)
        return OpenRulebook(row.id, row.written, row.seats)


@contextmanager
def locked(rulebook_id: int) -> Iterator[tuple[Session, OwnRulebook]]:
    with current_world().db.write() as db:
        yield db, _row(db, rulebook_id)


def edit(rulebook_id: int, change: Callable[[Written], Written]) -> None:
    """`change` must not alter what it is given. Raises Refused, in the form's own words."""
    with locked(rulebook_id) as (_, row):
        written = change(row.written)
        try:
            change_rulebook(row, written, current_world().now())
        except SetupError as error:
            raise Refused("\n".join(placed(written, fault) for fault in (error, *error.others))) from None


def _row(db: Session, rulebook_id: int) -> OwnRulebook:
    """Another master's looks exactly like none at all."""
    row = db.get(OwnRulebook, rulebook_id)
    return row if row and row.master_id == current_master().id else abort(404)
