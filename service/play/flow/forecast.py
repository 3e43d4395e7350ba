"""The outcome of the round as things stand: what the master previews is what will go out."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.events import EVERYONE, Audience, Record
from engine.orders import Act, Sent
from engine.state import State
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.phases import invitation
from service.play.flow.tally import tally
from service.play.orders.held import blockers
from service.play.orders.ledger import ledger
from service.store.json_columns import dump_events, load_acts, load_records
from service.store.models import Message
from service.texts.render import render


@dataclass(frozen=True)
class Forecast:
    tx: GameTransaction
    orders: list[Sent]
    acts: list[Act]
    state: State  # After the outcome.
    events: list[Any]  # As they will be stored.
    needs_master: bool  # The rules leave some result to him.

    @cached_property
    def blockers(self) -> list[Message]:
        return blockers(self.tx)

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever anything that the master saw does."""
        orders = sorted([sent.sender, *sent.order.as_list()] for sent in self.orders)
        seen = (
            self.tx.phase.id,
            orders,
            self.events,
            self.tx.phase.story,
            [m.id for m in self.blockers],
        )
        return hashlib.sha256(json.dumps((seen, self.state.winner), sort_keys=True).encode()).hexdigest()

    @property
    def account(self) -> list[str]:
        """Step by step, for the master."""
        return self.tx.narrator.events(
            [record for record in self._records if record.audience.scope == "master"]
        )

    @cached_property
    def news(self) -> list[str]:
        return told_to(self.tx, self._records, EVERYONE)

    @property
    def post(self) -> str:
        """HTML. The votes are repeated as they finally stand, since some may have been unsure."""
        tx = self.tx
        return render(
            "forum/outcome.html",
            title=phase_title(tx.phase),
            story=tx.phase.story,
            news=self.news,
            tallies=[count for phase in tx.round if (count := tally(tx, phase))],
            alive=self.state.alive,
            next=None if self.state.winner else phase_title(self.state.phase),
        )

    @property
    def letters(self) -> dict[str, str]:
        """By seat name. Everyone who began the round gets one, so that a letter in itself tells nothing."""
        tx = self.tx
        names = [seat.name for seat in tx.game.seats if seat.name in (*tx.state.alive, *self.state.alive)]
        return {name: self._letter(name) for name in names}

    @cached_property
    def _records(self) -> list[Record]:
        return load_records(self.events)

    def _letter(self, name: str) -> str:
        tx, alive = self.tx, name in self.state.alive
        audiences = [
            Audience("seat", name),
            *([Audience("team", self.state.cards[name].side)] if alive else []),
        ]
        results = told_to(tx, self._records, *audiences)
        return render(
            "mail/outcome.j2",
            title=phase_title(tx.phase),
            story=tx.phase.story,
            news=self.news,
            results=results,
            alive=alive,
            invitation=alive and not self.state.winner and invitation(tx, self.state, name, results),
            ending=self.state.winner and render("mail/ending.j2", **ending(tx, self.state)),
        )


def forecast(tx: GameTransaction) -> Forecast:
    tx.require_running()
    if not tx.settles(tx.phase):
        raise PlayError("no_outcome_yet")
    orders = [sent for phase in tx.round for sent in ledger(tx, phase).standing.orders]
    acts = [act for phase in tx.round for act in load_acts(phase.acts)]
    outcome = tx.rules.resolve(tx.state, orders, acts, seed=tx.game.seed + len(tx.game.phases))
    needs_master = any(event.needs_master for event in outcome.events)
    return Forecast(tx, orders, acts, outcome.state, dump_events(outcome.events), needs_master)


def told_to(tx: GameTransaction, records: Sequence[Record], *audiences: Audience) -> list[str]:
    """The one place where events become words for players: a template sees only its audience's."""
    return tx.narrator.events([record for record in records if record.audience in audiences])


def ending(tx: GameTransaction, state: State) -> dict[str, Any]:
    return {
        "winner": tx.narrator.winner(state.winner) if state.winner else None,
        "cards": [(name, tx.narrator.identity(card)) for name, card in state.cards.items()],
    }
