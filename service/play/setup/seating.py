"""From a sign-up to the table: the accepted get seats, and the rest stay as a reserve."""

import secrets
from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from sqlalchemy import select
from sqlalchemy.orm import Session

from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.outgoing import contacts
from service.play.setup.create import Player, add_game, clean_name
from service.play.setup.signup import enlist, open_signup, planned, require_undealt, with_admission
from service.store.models import Admission, Applicant, Game, Seat, Signup

WAITING = (Admission.RESERVE, Admission.NEW)


def deal_signup(session: Session, signup: Signup, now: datetime, clones: Sequence[str] = ()) -> Game:
    """A draft game of the accepted. With `clones`, each gets one of these names by lot.

    Raises the engine's SetupError too.
    """
    require_undealt(signup)
    accepted = with_admission(signup, Admission.ACCEPTED)
    _require_different_people(accepted)
    plan = planned(signup)
    if clones:
        seated = _by_lot(accepted, clones)
        players = [Player(clone, each.confirmed_email, note=each.name) for clone, each in seated]
        accepted = [each for _, each in seated]
        plan = replace(plan, options=plan.options.model_copy(update={"clones": True}))
    else:
        players = [Player(each.name, each.confirmed_email) for each in accepted]
    signup.game = add_game(session, signup.master, now, replace(plan, players=players))
    for applicant, seat in zip(accepted, signup.game.seats, strict=True):
        applicant.seat_link = seat.link
        # By name alone, since the game's thread may be on a forum where his id is somebody else's.
        seat.account_name = applicant.name if applicant.account_id and not clones else None
    return signup.game


def signup_of(tx: GameTransaction) -> Signup | None:
    return tx.session.scalar(select(Signup).where(Signup.game_id == tx.game.id))


def reserve_of(tx: GameTransaction) -> list[Applicant]:
    """Those who could take over a seat, the reserve proper first."""
    signup = signup_of(tx)
    return [each for admission in WAITING for each in with_admission(signup, admission)] if signup else []


def keep_reserve(tx: GameTransaction, players: Sequence[Player] = ()) -> Signup:
    """A game that was made from a list gets a closed sign-up to hold its reserve."""
    if (signup := signup_of(tx)) is None:
        signup = open_signup(tx.session, tx.game.master, tx.now, planned(Signup(game=tx.game)))
        signup.game, signup.is_open = tx.game, False
    for player in players:
        if not any(each.name == player.name for each in signup.applicants):
            enlist(signup, tx.now, player, Admission.RESERVE)
    return signup


def seat_of(applicant: Applicant) -> Seat | None:
    game = applicant.signup.game
    return next((seat for seat in game.seats if seat.link == applicant.seat_link), None) if game else None


def hand_over_contacts(tx: GameTransaction) -> None:
    """As the cards go out. A link that is not followed yet goes on working, and now leads to the seat."""
    signup = signup_of(tx)
    for applicant in signup.applicants if signup else ():
        contact, seat = applicant.contact, seat_of(applicant)
        if not (contact and seat):
            continue
        applicant.contact = None
        if contact.address:
            try:
                contacts.attach(tx, seat, contact)
            except PlayError as error:
                raise PlayError("applicants_contact", name=applicant.name, cause=str(error)) from None
            tx.session.delete(contact)
        else:
            seat.contacts = [*(own for own in seat.contacts if own.channel != contact.channel), contact]


def _by_lot(accepted: Sequence[Applicant], clones: Sequence[str]) -> list[tuple[str, Applicant]]:
    """In the order of the clones, so that a seat's number says nothing of who signed up when."""
    names = list(dict.fromkeys(map(clean_name, clones)))
    if len(names) < len(accepted):
        raise PlayError("too_few_clones", clones=len(names), players=len(accepted))
    drawn = dict(zip(secrets.SystemRandom().sample(names, len(accepted)), accepted, strict=True))
    return [(name, drawn[name]) for name in names if name in drawn]


def _require_different_people(accepted: Sequence[Applicant]) -> None:
    if not accepted:
        raise PlayError("nobody_accepted")
    if twice := repeated(accepted):
        raise PlayError("applied_twice", name=twice[0].name)


def repeated(applicants: Sequence[Applicant]) -> list[Applicant]:
    """Those whose name or address an earlier one has."""
    first: dict[str, Applicant] = {}
    return [
        each
        for each in applicants
        if {first.setdefault(word.casefold(), each) for word in (each.name, each.email) if word} != {each}
    ]
