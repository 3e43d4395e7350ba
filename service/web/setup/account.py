"""A master's own account, and the admin's list of masters."""

from flask import Blueprint, abort, redirect, render_template, request
from flask.typing import ResponseReturnValue
from sqlalchemy import delete, select

from service.play.setup.invitations import LIFE, invite_master, open_invitations
from service.play.setup.masters import SHORTEST_PASSWORD, authenticate, set_email, set_password
from service.store.models import Invitation, Master
from service.web.context import Attempt, current_master, current_world, log_in, site_url
from service.web.setup.words import done, refuse, typed

pages = Blueprint("account", __name__)


@pages.get("/account")
def show() -> str:
    with current_world().db.read() as db:
        master = db.get_one(Master, current_master().id)
        return render_template("web/setup/account.html", master=master, least=SHORTEST_PASSWORD)


@pages.post("/account/email")
def change_email() -> ResponseReturnValue:
    with Attempt(), current_world().db.write() as db:
        set_email(db, db.get_one(Master, current_master().id), typed("email"))
        done("email_changed")
        return redirect("/account")
    return show(), 422


@pages.post("/account/password")
def change_password() -> ResponseReturnValue:
    password = request.form.get("password", "")
    with current_world().db.read() as db:
        known = authenticate(db, current_master().login, request.form.get("current", ""))
    if not known:
        refuse("wrong_password")
    elif password.strip() != typed("again"):
        refuse("passwords_differ")
    else:
        with Attempt(), current_world().db.write() as db:
            master = db.get_one(Master, known.id)
            set_password(master, password)
            log_in(master)
            done("password_changed")
            return redirect("/account")
    return show(), 422


@pages.get("/masters")
def masters() -> str:
    _require_admin()
    world = current_world()
    with world.db.read() as db:
        return render_template(
            "web/setup/masters.html",
            masters=db.scalars(select(Master).order_by(Master.id)).all(),
            invitations=open_invitations(db, world.now()),
            url=site_url(db),
            days=LIFE.days,
        )


@pages.post("/masters/invitations")
def invite() -> ResponseReturnValue:
    _require_admin()
    world = current_world()
    with world.db.write() as db:
        invite_master(db, world.now(), typed("note"))
    done("invited")
    return redirect("/masters")


@pages.post("/masters/invitations/revoke")
def revoke() -> ResponseReturnValue:
    _require_admin()
    with current_world().db.write() as db:
        db.execute(delete(Invitation).where(Invitation.token == typed("token")))
    done("invitation_revoked")
    return redirect("/masters")


def _require_admin() -> None:
    if not current_master().admin:
        abort(404)
