"""The outcome of the round as things stand: what the master previews is what will go out."""

import hashlib
import json
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from engine.events import EVERYONE, Audience, DecisionWanted, Record
from engine.orders import Act, Sent
from engine.state import State
from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction, phase_title
from service.play.flow.phases import invitation
from service.play.flow.post_text import as_post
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
    decisions: dict[int, DecisionWanted]  # By their places among the events.

    @cached_property
    def blockers(self) -> list[Message]:
        return blockers(self.tx)

    @property
    def undecided(self) -> list[DecisionWanted]:
        return [decision for decision in self.decisions.values() if not decision.decided]

    @cached_property
    def fingerprint(self) -> str:
        """Changes whenever anything that the master saw does."""
        orders = sorted([sent.sender, *sent.order.as_list()] for sent in self.orders)
        doubts = [message.id for message in self.blockers]
        return self._digest(
            self.tx.phase.id, orders, self.events, doubts, self.post_basis, self.post, self.letters
        )

    @property
    def account(self) -> list[tuple[str, DecisionWanted | None]]:
        """Step by step, for the master. A step may be one that he must decide."""
        steps = {
            at: record
            for at, record in enumerate(self._records)
            if record.audience.scope == "master" and record.kind != "letter_collected"  # See `collected`.
        }
        lines = self.tx.narrator.events(list(steps.values()))
        return [(line, self.decisions.get(at)) for at, line in zip(steps, lines, strict=True)]

    @property
    def collected(self) -> dict[str, list[str]]:
        """By sender: the letters that no rule reads, from which the master writes the outcome himself."""
        letters: dict[str, list[str]] = {}
        for sent in self.orders:
            if self.tx.rules.actions[sent.order.action].free_text:
                letters.setdefault(sent.sender, []).extend(sent.order.args)
        return letters

    @cached_property
    def news(self) -> list[str]:
        return told_to(self.tx, self._records, EVERYONE)

    @property
    def post(self) -> str:
        """HTML, as it will go out."""
        own = self.tx.phase.own_post
        return as_post(own, self.drafted_post) if own else self.drafted_post

    @property
    def post_basis(self) -> str:
        return self._digest(self.drafted_post)

    @property
    def post_is_stale(self) -> bool:
        """The master rewrote the post, and what it has to say has changed since."""
        return bool(self.tx.phase.own_post) and self.tx.phase.own_post_basis != self.post_basis

    @cached_property
    def drafted_post(self) -> str:
        """The votes are repeated as they finally stand, since some may have been unsure."""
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

    @cached_property
    def letters(self) -> dict[str, str]:
        """By seat name. Everyone who began the round gets one, so that a letter in itself tells nothing."""
        tx = self.tx
        names = [seat.name for seat in tx.game.seats if tx.may_move(seat) or seat.name in self.state.alive]
        return {name: self._letter(name) for name in names}

    def invites(self, name: str) -> bool:
        """Whether his letter opens the next phase for him."""
        state, rules = self.state, self.tx.rules
        return not state.winner and (name in state.alive or bool(rules.allowed(rules.view(state, name))))

    @cached_property
    def _records(self) -> list[Record]:
        return load_records(self.events)

    def _digest(self, *seen: object) -> str:
        """The service's own address may differ after a restart, and that changes nothing for him."""
        return hashlib.sha256(json.dumps(seen, sort_keys=True).replace(self.tx.url, "").encode()).hexdigest()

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
            dead_may_post=tx.options.dead_may_post,
            last_words=not self.state.winner and name in self.state.last_words,
            invitation=self.invites(name) and invitation(tx, self.state, name, results),
            ending=self.state.winner and render("mail/ending.j2", **ending(tx, self.state)),
        )


def forecast(tx: GameTransaction) -> Forecast:
    tx.require_running()
    if not tx.settles(tx.phase):
        raise PlayError("no_outcome_yet")
    orders = round_orders(tx)
    acts = [act for phase in tx.round for act in load_acts(phase.acts)]
    outcome = tx.rules.resolve(tx.state, orders, acts, seed_of(tx))
    needs_master = any(event.needs_master for event in outcome.events)
    decisions = {at: event for at, event in enumerate(outcome.events) if isinstance(event, DecisionWanted)}
    return Forecast(
        tx,
        orders,
        acts,
        outcome.state,
        dump_events(outcome.events),
        needs_master or bool(outcome.undecided),
        decisions,
    )


def round_orders(tx: GameTransaction) -> list[Sent]:
    return [sent for phase in tx.round for sent in ledger(tx, phase).standing.orders]


def seed_of(tx: GameTransaction) -> int:
    return tx.game.seed + len(tx.game.phases)


def told_to(tx: GameTransaction, records: Sequence[Record], *audiences: Audience) -> list[str]:
    """The one place where events become words for players: a template sees only its audience's."""
    return tx.narrator.events([record for record in records if record.audience in audiences])


def ending(tx: GameTransaction, state: State) -> dict[str, Any]:
    return {
        "winner": tx.narrator.winner(state.winner) if state.winner else None,
        "cards": [(name, tx.narrator.identity(card)) for name, card in state.cards.items()],
    }
