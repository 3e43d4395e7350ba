"""The public sign-up form, and an applicant's page of his own entry. It shows nobody else's."""

from collections.abc import Hashable
from datetime import timedelta

from flask import Blueprint, abort, current_app, make_response, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import select
from sqlalchemy.orm import Session
from werkzeug import Response

from service.play.core.errors import PlayError
from service.play.core.transaction import GameTransaction
from service.play.outgoing.contacts import link_of, open_invitation
from service.play.setup.create import LONGEST_NAME, Player
from service.play.setup.public_rules import public_rules
from service.play.setup.seating import seat_of
from service.play.setup.seats import give_address
from service.play.setup.signup import LONGEST_COMMENT, admit, apply, confirm_address, planned
from service.store.database import lock_game
from service.store.models import Admission, Applicant, GameStatus, Signup
from service.web.context import Attempt, current_world, is_https, site_url
from service.web.setup.words import done, typed

pages = Blueprint("join", __name__)

COOKIE = "entry"
COOKIE_LIFE = timedelta(days=365)
# In a quarter of an hour. Players who share a provider's address must still fit.
FROM_ONE_ADDRESS, FROM_EVERYONE = 15, 100


@pages.get("/join/<signup_slug>")
def show(signup_slug: str) -> str:
    with current_world().db.read() as db:
        signup = _signup(db, signup_slug)
        plan, me, game = planned(signup), _visitor(signup), signup.game
        seat = me and seat_of(me)
        dealt = game if game and game.status != GameStatus.DRAFT else None
        return render_template(
            "web/community/join.html",
            signup=signup,
            plan=plan,
            me=me,
            moved=COOKIE in request.cookies and not me,
            seated=bool(seat),
            entry_link=me and f"{site_url(db)}/e/{me.token}",
            personal_link=seat and dealt and f"/l/{seat.link}",
            telegram_link=link_of(me.contact) if me and me.contact else seat and open_invitation(seat),
            by_mail=bool(signup.master.mailbox),
            rules=public_rules(
                plan.narrator(), plan.calendar, plan.options, len(dealt.seats) if dealt else None
            ),
            longest_name=LONGEST_NAME,
            longest_comment=LONGEST_COMMENT,
        )


@pages.post("/join/<signup_slug>")
def send(signup_slug: str) -> ResponseReturnValue:
    world = current_world()
    with world.db.read() as db:
        me = _visitor(_signup(db, signup_slug))
        if me and me.admission != Admission.WITHDRAWN:  # From a second tab.
            return redirect(f"/join/{signup_slug}")
    limits: dict[Hashable, int] = {
        ("signup from", request.remote_addr): FROM_ONE_ADDRESS,
        ("signup", signup_slug): FROM_EVERYONE,
    }
    admitted = current_app.extensions["attempts"].admit(limits, world.now())
    with Attempt():
        if not admitted:
            raise PlayError("signup_too_often")
        with world.db.write() as db:
            player = Player(typed("name"), typed("email"), note=typed("comment"))
            return _open(apply(db, _signup(db, signup_slug, lock=True), world.now(), player))
    return show(signup_slug), 422 if admitted else 429


@pages.post("/join/<signup_slug>/withdraw")
def withdraw(signup_slug: str) -> ResponseReturnValue:
    with Attempt(), current_world().db.write() as db:
        me = _visitor(_signup(db, signup_slug, lock=True)) or abort(403)
        if me.admission != Admission.DECLINED:
            admit(me, Admission.WITHDRAWN)
            done("entry_withdrawn")
        return redirect(f"/join/{signup_slug}")
    return show(signup_slug), 422


@pages.get("/e/<token>")
def enter(token: str) -> ResponseReturnValue:
    """Confirms nothing by itself: mail scanners come here too."""
    with current_world().db.read() as db:
        applicant = _by_link(db, token)
        if applicant.token == token:
            return _open(applicant)
        title = planned(applicant.signup).title
        return render_template("web/community/confirm.html", applicant=applicant, title=title)


@pages.post("/e/<token>")
def confirm(token: str) -> ResponseReturnValue:
    world = current_world()
    with Attempt(), world.db.write() as db:
        signup = _signup(db, _by_link(db, token).signup.slug, lock=True)
        game = lock_game(db, signup.game_id) if signup.game_id else None
        db.expire_all()  # Until the locks were ours, the master may have been dealing.
        applicant = _by_link(db, token)
        if applicant.email_token == token:
            confirm_address(applicant)
            if game and (seat := seat_of(applicant)) and not seat.email:
                give_address(GameTransaction(db, game, world.now()), seat, applicant.email)
            done("address_confirmed")
        return _open(applicant)
    return make_response(enter(token), 422)


def _signup(db: Session, slug: str, *, lock: bool = False) -> Signup:
    found = select(Signup).where(Signup.slug == slug)
    return db.scalar(found.with_for_update() if lock else found) or abort(404)


def _by_link(db: Session, token: str) -> Applicant:
    his = (Applicant.token == token) | (Applicant.email_token == token)
    return db.scalar(select(Applicant).where(his)) or abort(404)


def _visitor(signup: Signup) -> Applicant | None:
    token = request.cookies.get(COOKIE, "")
    return next((each for each in signup.applicants if each.token == token), None)


def _open(applicant: Applicant) -> Response:
    path = f"/join/{applicant.signup.slug}"
    response = redirect(path)
    response.set_cookie(
        COOKIE,
        applicant.token or "",
        COOKIE_LIFE,
        path=path,
        secure=is_https(),
        httponly=True,
        samesite="Lax",
    )
    return response
