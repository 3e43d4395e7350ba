"""The master's side of a sign-up: the entries, the thread that some come from, and the deal."""

import re
from collections.abc import Iterator
from contextlib import closing, contextmanager
from datetime import date, datetime, time, timedelta
from urllib.parse import urlsplit

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy.orm import Session

from engine.rules import SetupError
from service.forums.client import without_session
from service.forums.faults import explain
from service.forums.outside import open_forum
from service.forums.ports import ForumError, ThreadAddress
from service.mail.connection import is_loopback
from service.play.setup.create import Player
from service.play.setup.seating import deal_signup, repeated, seat_of
from service.play.setup.signup import admit, enlist, planned, require_undealt, with_admission
from service.play.setup.signup_thread import take_from_thread
from service.store.models import Admission, Signup
from service.web.context import Attempt, Refused, current_master, current_world, show_refusal, site_url
from service.web.setup.rules_form import edited_since, rules_refusal
from service.web.setup.words import done, say, typed

pages = Blueprint("signup", __name__, url_prefix="/signups/<int:signup_id>")

THREAD_HEAD_START = timedelta(days=7)  # The thread is often opened before the game is set up here.
CHOICES = (Admission.ACCEPTED, Admission.RESERVE, Admission.DECLINED)


@contextmanager
def look_at_signup(signup_id: int) -> Iterator[tuple[Session, Signup]]:
    with current_world().db.read() as db:
        yield db, _hosted(db.get(Signup, signup_id))


@contextmanager
def change_signup(signup_id: int) -> Iterator[tuple[Session, Signup]]:
    with current_world().db.write() as db:
        yield db, _hosted(db.get(Signup, signup_id, with_for_update=True))


@pages.get("")
def show(signup_id: int) -> str:
    with look_at_signup(signup_id) as (db, signup):
        plan = planned(signup)
        return render_template(
            "web/setup/signup.html",
            signup=signup,
            plan=plan,
            say=plan.narrator(),
            link=f"{site_url(db)}/join/{signup.slug}",
            on_loopback=is_loopback(urlsplit(site_url(db)).hostname or ""),
            edited=None if signup.game else edited_since(db, signup),
            seats={each.id: seat_of(each) for each in signup.applicants},
            repeated=repeated(with_admission(signup, Admission.NEW, Admission.ACCEPTED, Admission.RESERVE)),
            since=(signup.created_at - THREAD_HEAD_START).date(),
        )


@pages.post("/entries/<int:applicant_id>")
def decide(signup_id: int, applicant_id: int) -> ResponseReturnValue:
    with Attempt(), change_signup(signup_id) as (_, signup):
        applicant = next((each for each in signup.applicants if each.id == applicant_id), None) or abort(404)
        admit(applicant, next((each for each in CHOICES if each == typed("admission")), None) or abort(400))
        return redirect(f"/signups/{signup_id}#entries")
    return show(signup_id), 422


@pages.post("/entries")
def add(signup_id: int) -> ResponseReturnValue:
    with Attempt(), change_signup(signup_id) as (_, signup):
        admission = Admission.RESERVE if signup.game else Admission.ACCEPTED
        applicant = enlist(signup, current_world().now(), Player(typed("name"), typed("email")), admission)
        return _back(signup_id, "entry_added", name=applicant.name, reserve=bool(signup.game))
    return show(signup_id), 422


@pages.post("/accept")
def accept_all(signup_id: int) -> ResponseReturnValue:
    """Only the entries that his page showed."""
    with Attempt(), change_signup(signup_id) as (_, signup):
        shown = set(request.form.getlist("entry"))
        for applicant in with_admission(signup, Admission.NEW):
            if str(applicant.id) in shown:
                admit(applicant, Admission.ACCEPTED)
        return redirect(f"/signups/{signup_id}#deal")
    return show(signup_id), 422


@pages.post("/door")
def open_or_close(signup_id: int) -> ResponseReturnValue:
    with change_signup(signup_id) as (_, signup):
        signup.is_open = bool(typed("open"))
        return _back(signup_id, "signup_opened" if signup.is_open else "signup_closed")


@pages.post("/thread")
def read_thread(signup_id: int) -> ResponseReturnValue:
    with look_at_signup(signup_id) as (_, signup):
        zone = planned(signup).calendar.zone
    url = without_session(typed("url"))
    address = ThreadAddress(url if "://" in url else f"https://{url}", timezone=zone.key)
    with Attempt():
        since = datetime.combine(_typed_date("since"), time(), zone)
        try:
            with closing(open_forum(address)) as forum:
                posts = [post for post in forum.read_since(since).posts if post.posted_at >= since]
        except ForumError as error:
            raise Refused(explain(error)) from None
        with change_signup(signup_id) as (_, signup):
            signup.thread_url = address.url
            changed = take_from_thread(signup, current_world().now(), posts)
            return _back(signup_id, "signup_thread_read", posts=len(posts), changed=changed)
    return show(signup_id), 422


@pages.post("/deal")
def deal(signup_id: int) -> ResponseReturnValue:
    clones = [name for name in re.split(r"[,;\n]", typed("clones")) if name.strip()]
    with Attempt():
        try:
            with change_signup(signup_id) as (db, signup):
                narrator = planned(signup).narrator()
                return redirect(f"/games/{deal_signup(db, signup, current_world().now(), clones).id}/deal")
        except SetupError as error:
            show_refusal(rules_refusal(error, narrator))
    return show(signup_id), 422


@pages.post("/delete")
def delete(signup_id: int) -> ResponseReturnValue:
    with Attempt(), change_signup(signup_id) as (db, signup):
        require_undealt(signup)
        db.delete(signup)
        done("signup_deleted")
        return redirect("/")
    return show(signup_id), 422


def _hosted(signup: Signup | None) -> Signup:
    """Another master's sign-up looks exactly like none at all."""
    hosts = [] if signup is None else signup.game.hosts if signup.game else [signup.master]
    if signup is None or current_master().id not in (host.id for host in hosts):
        abort(404)
    return signup


def _typed_date(name: str) -> date:
    try:
        return max(date.fromisoformat(typed(name)), date(2000, 1, 1))
    except ValueError:
        raise Refused(say("bad_date")) from None


def _back(signup_id: int, code: str, **facts: object) -> ResponseReturnValue:
    done(code, **facts)
    return redirect(f"/signups/{signup_id}")
